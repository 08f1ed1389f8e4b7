//! What the user's code gave back, as a trial: its texts, and its decision with no real model.

use engine::{Choice, Meeting, Settings, same_name, tokens};
use llm::{Given, Memories, decider_input::DeciderInput, reading, thinking};
use matcher::FactMatcher;
use study::{MemorySize, Outcome, Plan, Status, Trial};

use super::{
    briefings::Briefing,
    cases::OwnCase,
    matched::{DecidedBy, Matched, Texts},
};

pub fn given<'a>(memories: &'a Memories, plan: &Plan, trial: Trial, meeting: &Meeting) -> Option<&'a Given> {
    let Settings { policy, budget, .. } = plan.settings(trial);
    let set = memories.get(policy.id())?;
    if policy.is_pipeline() {
        return set.get(&Briefing::of(plan, trial, meeting).id);
    }
    set.get(&OwnCase::of(plan, trial, meeting, budget).id)
}

/// The fact in each of the messages that a memory says it kept.
pub fn kept_facts(given: &Given, meeting: &Meeting) -> Option<Vec<usize>> {
    let discussion = &meeting.discussion;
    let statements = given.kept.as_ref()?.iter().filter_map(|&position| discussion.statements.get(position));
    Some(statements.map(|said| discussion.claims[said.claim].fact).collect())
}

/// What is read and scored: the memory without its thinking, or else the messages that it kept.
pub fn text(given: &Given, meeting: &Meeting) -> String {
    let memory = given.memory.as_deref().unwrap_or_default();
    match kept_facts(given, meeting).filter(|_| memory.is_empty()) {
        Some(facts) => Vec::from_iter(facts.iter().map(|&fact| &*meeting.case.template.facts[fact].text)).join("\n"),
        None => thinking::without_thought(memory).trim().to_owned(),
    }
}

/// It is never cut: one over budget is read whole.
pub fn decider_input(given: &Given, meeting: &Meeting, settings: &Settings) -> DeciderInput {
    let text = text(given, meeting);
    DeciderInput::Summary { used: tokens::estimate(&text), text, budget: meeting.text_budget(settings) }
}

/// One meeting's trials with no real model. The user's memories are decided by their own answers, where they have any.
pub fn simulate_meeting(plan: &Plan, memories: &Memories, number: usize) -> Vec<(Outcome, Texts)> {
    let first = plan.trial(number * plan.conditions.len());
    let mut decided = Vec::new();
    let mut matcher = None;
    plan.with_meeting(first, &mut |meeting| {
        for trial in (0..plan.conditions.len()).map(|condition| Trial { condition, ..first }) {
            let settings = plan.settings(trial);
            if !settings.policy.is_own() {
                decided.push((Outcome::simulated(meeting, &settings), Texts::default()));
            } else if let Some(given) = given(memories, plan, trial, meeting) {
                let matcher = matcher.get_or_insert_with(|| FactMatcher::new(&meeting.case.template));
                decided.push(simulate(matcher, given, meeting, &settings));
            } else {
                decided.push((Outcome::unmade(meeting, Status::Missing), Texts::default()));
            }
        }
    });
    decided
}

pub fn simulate(matcher: &FactMatcher, given: &Given, meeting: &Meeting, settings: &Settings) -> (Outcome, Texts) {
    let mut outcome = Outcome::unmade(meeting, Status::Ok);
    let mut decided_by = DecidedBy::Simulation;
    if let Some(answer) = &given.answer {
        let options = &meeting.case.template.options;
        let named = options.iter().position(|option| same_name(option, answer));
        outcome.record(meeting.case, named.or_else(|| reading::decision(answer, options)));
        decided_by = DecidedBy::Pipeline;
    }

    let mut texts = Texts { unread: given.unread.clone(), ..Texts::default() };
    if let Some(messages) = given.messages.as_ref().filter(|_| settings.policy.is_pipeline()) {
        let said: Vec<String> = messages.iter().map(|message| thinking::without_thought(&message.content)).collect();
        texts.talk = Some(Matched::of_talk(matcher, &said.join("\n\n")));
    }
    if given.memory.is_some() || given.kept.is_some() {
        let (used, budget) = decider_input(given, meeting, settings).spending();
        outcome.spending = Some(MemorySize { used, budget: budget.filter(|_| settings.policy.has_budget) });
        let mut matched = Matched::by_matcher(matcher, &text(given, meeting), decided_by);
        if let Some(facts) = kept_facts(given, meeting) {
            matched = matched.keeping(meeting, &facts);
        }
        matched.score(meeting, settings, &mut outcome);
        texts.memory = Some(matched);
    }
    (outcome, texts)
}
