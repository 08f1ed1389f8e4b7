//! Ways to move many facts at once.

use std::sync::Arc;

use engine::{Action, GROUPS, Goal, Holders, Layout, Pattern, Scenario, Spread, TemplateEdit, spread_of};

use super::board_result::BoardResult;
use crate::{
    shared::{report::funnel::pick, text::Sentence},
    t,
};

/// How each of [`GROUPS`] is spread, if it is spread evenly.
pub fn spreads(board_result: &BoardResult) -> [Option<Spread>; 3] {
    let roles = &board_result.case.roles;
    let agents = board_result.case.template.agents;
    match standard(&board_result.scenario.layout) {
        Some(named) => named.map(Some),
        None => GROUPS.map(|role| spread_of(role, roles, &board_result.holders, agents)),
    }
}

/// From a standard layout this gives another. From any other, only the facts of this group move.
pub fn spread_group(board_result: &BoardResult, group: usize, spread: Spread) -> Layout {
    let template = &board_result.case.template;
    let current = spreads(board_result);
    if current[group] == Some(spread) {
        return board_result.scenario.layout.clone();
    }
    let mut wanted = current.map(|spread| spread.unwrap_or(Spread::Private));
    wanted[group] = spread;
    let pattern = Pattern::with_spreads(wanted);
    if standard(&board_result.scenario.layout).is_some() {
        return Layout::Pattern(pattern);
    }
    let mut holders = pattern.deal(template, &board_result.draws);
    for fact in (0..holders.len()).filter(|&fact| board_result.case.roles[fact] != GROUPS[group]) {
        holders[fact] = board_result.holders[fact];
    }
    Layout::recognised(holders, template, &board_result.draws)
}

/// Support and decoys trade places. Where there is nothing to trade, support becomes shared and decoys private.
pub fn swapped(board_result: &BoardResult) -> Layout {
    Layout::Pattern(match spreads(board_result) {
        [Some(support), Some(decoys), irrelevant] if support != decoys => {
            Pattern::with_spreads([decoys, support, irrelevant.unwrap_or(Spread::Private)])
        }
        _ => Pattern::Spp,
    })
}

/// Says whether the board is a hidden profile.
pub fn diagnosis(board_result: &BoardResult) -> String {
    let Some(profile) = &board_result.profile else { return t!("board.unlabelled") };
    let correct = board_result.case.template.correct;
    let together = pick(&profile.pooled.best(), &board_result.names);
    let right_alone = profile.alone.iter().filter(|picks| picks.contains(&correct)).count();
    if profile.is_hidden(correct) {
        t!("board.hidden", correct = board_result.names[correct])
    } else {
        t!("board.not-hidden", count = right_alone, correct = board_result.names[correct], together = together)
    }
}

/// A tie is no flip, so the goal is a wholly wrong pick or a wholly right one.
/// None where a search would need labels or a model.
pub fn flip_goal(board_result: &BoardResult) -> Option<Goal> {
    let leader = board_result.judgement.as_ref().and_then(|judgement| judgement.leanings.leader());
    let goal = if leader == Some(board_result.case.template.correct) { Goal::CorrectLoses } else { Goal::CorrectLeads };
    (board_result.case.unlabelled == 0 && !board_result.scenario.settings.policy.needs_model()).then_some(goal)
}

/// The facts that only the leavers hold, when the team shrinks to this many agents.
pub fn stranded(holders: &[Holders], agents: usize) -> Vec<usize> {
    let is_stranded = |fact: &usize| holders[*fact].agents().next().is_some_and(|first| first >= agents);
    (0..holders.len()).filter(is_stranded).collect()
}

/// Changes the number of agents. A leaver's own facts go to whoever holds the fewest, so that none is lost.
pub fn with_agents(scenario: &Scenario, agents: usize) -> Result<Scenario, String> {
    let mut next = scenario.apply(Action::Edit(TemplateEdit::Agents(agents))).map_err(|problem| problem.sentence())?;
    let given = |scenario: &Scenario| -> Vec<Holders> {
        scenario.template.facts.iter().map(|fact| fact.holders.unwrap_or_default()).collect()
    };
    let authors = handed_on(&given(scenario), given(&next), agents);
    let holders = handed_on(&scenario.holders(), next.holders(), agents);
    for (fact, held) in Arc::make_mut(&mut next.template).facts.iter_mut().zip(authors) {
        fact.holders = fact.holders.map(|_| held);
    }
    next.layout = scenario.layout.clone();
    if next.holders() != holders {
        next.layout = Layout::recognised(holders, &next.template, &next.draws());
    }
    Ok(next)
}

fn handed_on(before: &[Holders], mut after: Vec<Holders>, agents: usize) -> Vec<Holders> {
    for fact in stranded(before, agents) {
        let load = |agent: &usize| after.iter().filter(|held| held.contains(*agent)).count();
        after[fact] = Holders::only((0..agents).min_by_key(load).unwrap_or(0));
    }
    after
}

fn standard(layout: &Layout) -> Option<[Spread; 3]> {
    if let Layout::Pattern(pattern) = layout { pattern.spreads() } else { None }
}
