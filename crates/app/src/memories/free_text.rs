//! Scoring a memory that is free text: the user's own, or the built-in summary.

use std::collections::HashMap;

use engine::{Case, Choice, Holders, Impression, Meeting, Settings, memory::Line, same_name, tokens};
use llm::{Given, Memories, decider_input::DeciderInput, reading};
use matcher::FactMatcher;
use study::{Chances, Kept, MemorySize, Outcome, Plan, Status, Trial};

use super::cases::OwnCase;

/// What matching adds to an outcome, whose own facts and margin are the confident matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matched {
    pub possible: Vec<usize>,
    /// The lowest and the highest margin that the possible matches allow. None without labels.
    pub margins: Option<[i32; 2]>,
    /// The decision is the pipeline's own answer.
    pub has_own_answer: bool,
}

/// By trial.
pub type Matches = HashMap<usize, Matched>;

pub fn given<'a>(memories: &'a Memories, plan: &Plan, trial: Trial, meeting: &Meeting) -> Option<&'a Given> {
    let Settings { policy, budget, .. } = plan.settings(trial);
    memories.get(policy.id())?.get(&OwnCase::of(plan, trial, meeting, budget).id)
}

/// It is never cut: one over budget is read whole.
pub fn decider_input(given: &Given, meeting: &Meeting, settings: &Settings) -> DeciderInput {
    let text = given.memory.trim().to_owned();
    DeciderInput::Summary { used: tokens::estimate(&text), text, budget: meeting.text_budget(settings) }
}

pub fn read(matcher: &FactMatcher, dealt: &Meeting, text: &str) -> (Kept, Matched) {
    let (confident, possible): (Vec<_>, Vec<_>) =
        matcher.matches(text).into_iter().partition(|found| found.is_confident);
    let possible: Vec<usize> = possible.iter().map(|found| found.fact).collect();
    let kept = Kept::of(dealt, confident.iter().map(|found| found.fact));
    let margins = kept.margin.and_then(|margin| range(dealt.case, margin.into(), &possible));
    (kept, Matched { possible, margins, has_own_answer: false })
}

fn range(case: &Case, margin: i32, possible: &[usize]) -> Option<[i32; 2]> {
    let moved =
        |side: fn(i32, i32) -> i32| margin + possible.iter().map(|&fact| side(case.effect(fact), 0)).sum::<i32>();
    possible.iter().all(|&fact| case.labels[fact].is_known()).then(|| [moved(i32::min), moved(i32::max)])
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
                decided.push(simulate(matcher, given, meeting, &settings));
            } else {
                decided.push((Outcome::unmade(meeting, Status::Missing), None));
            }
        }
    });
    decided
}

fn simulate(
    matcher: &FactMatcher,
    given: &Given,
    meeting: &Meeting,
    settings: &Settings,
) -> (Outcome, Option<Matched>) {
    let (kept, matched) = read(matcher, meeting, &given.memory);
    let case = meeting.case;
    let options = &case.template.options;
    let mut outcome = Outcome::unmade(meeting, Status::Ok);
    if let Some(answer) = &given.answer {
        let named = options.iter().position(|option| same_name(option, answer));
        outcome.record(case, named.or_else(|| reading::decision(answer, options)));
    } else if kept.margin.is_some() {
        let line = |&fact: &u8| Line { fact: fact.into(), tags: Holders::NOBODY, cost: 0 };
        let lines: Vec<Line> = kept.facts.iter().map(line).collect();
        let chances =
            Impression::of(&lines, &case.labels, options.len(), case.template.agents).probabilities(settings.weights);
        outcome.chances = Some(Chances::of(case, &chances));
    }
    outcome.kept = Some(kept);
    let (used, budget) = decider_input(given, meeting, settings).spending();
    outcome.spending = Some(MemorySize { used, budget });
    (outcome, Some(Matched { has_own_answer: given.answer.is_some(), ..matched }))
}
