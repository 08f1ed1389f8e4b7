//! A memory that the user's code made, as a trial: its text, and its decision with no real model.

use engine::{Choice, Meeting, Settings, same_name, tokens};
use llm::{Given, Memories, decider_input::DeciderInput, reading, thinking};
use matcher::FactMatcher;
use study::{MemorySize, Outcome, Plan, Status, Trial};

use super::{
    cases::OwnCase,
    matched::{DecidedBy, Matched},
};

pub fn given<'a>(memories: &'a Memories, plan: &Plan, trial: Trial, meeting: &Meeting) -> Option<&'a Given> {
    let Settings { policy, budget, .. } = plan.settings(trial);
    memories.get(policy.id())?.get(&OwnCase::of(plan, trial, meeting, budget).id)
}

/// The fact in each of the messages that a memory says it kept.
pub fn kept_facts(given: &Given, meeting: &Meeting) -> Option<Vec<usize>> {
    let discussion = &meeting.discussion;
    let statements = given.kept.as_ref()?.iter().filter_map(|&position| discussion.statements.get(position));
    Some(statements.map(|said| discussion.claims[said.claim].fact).collect())
}

/// What is read and scored: the memory without its thinking, or else the messages that it kept.
pub fn text(given: &Given, meeting: &Meeting) -> String {
    match kept_facts(given, meeting).filter(|_| given.memory.is_empty()) {
        Some(facts) => Vec::from_iter(facts.iter().map(|&fact| &*meeting.case.template.facts[fact].text)).join("\n"),
        None => thinking::without_thought(&given.memory).trim().to_owned(),
    }
}

/// It is never cut: one over budget is read whole.
pub fn decider_input(given: &Given, meeting: &Meeting, settings: &Settings) -> DeciderInput {
    let text = text(given, meeting);
    DeciderInput::Summary { used: tokens::estimate(&text), text, budget: meeting.text_budget(settings) }
}

/// One meeting's trials with no real model. The user's memories are decided by their own answers, where they have any.
pub fn simulate_meeting(plan: &Plan, memories: &Memories, number: usize) -> Vec<(Outcome, Option<Matched>)> {
    let first = plan.trial(number * plan.conditions.len());
    let mut decided = Vec::new();
    let mut matcher = None;
    plan.with_meeting(first, &mut |meeting| {
        for trial in (0..plan.conditions.len()).map(|condition| Trial { condition, ..first }) {
            let settings = plan.settings(trial);
            if !settings.policy.is_own() {
                decided.push((Outcome::simulated(meeting, &settings), None));
            } else if let Some(given) = given(memories, plan, trial, meeting) {
                let matcher = matcher.get_or_insert_with(|| FactMatcher::new(&meeting.case.template));
                let (outcome, matched) = simulate(matcher, given, meeting, &settings);
                decided.push((outcome, Some(matched)));
            } else {
                decided.push((Outcome::unmade(meeting, Status::Missing), None));
            }
        }
    });
    decided
}

pub fn simulate(matcher: &FactMatcher, given: &Given, meeting: &Meeting, settings: &Settings) -> (Outcome, Matched) {
    let mut outcome = Outcome::unmade(meeting, Status::Ok);
    let mut decided_by = DecidedBy::Simulation;
    if let Some(answer) = &given.answer {
        let options = &meeting.case.template.options;
        let named = options.iter().position(|option| same_name(option, answer));
        outcome.record(meeting.case, named.or_else(|| reading::decision(answer, options)));
        decided_by = DecidedBy::Pipeline;
    }
    let (used, budget) = decider_input(given, meeting, settings).spending();
    outcome.spending = Some(MemorySize { used, budget });

    let mut matched = Matched::by_matcher(matcher, &text(given, meeting), decided_by);
    if let Some(facts) = kept_facts(given, meeting) {
        matched = matched.keeping(meeting, &facts);
    }
    matched.score(meeting, settings, &mut outcome);
    (outcome, matched)
}
