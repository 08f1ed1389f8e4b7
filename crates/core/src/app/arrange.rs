//! Ways to move many facts at once.

use std::sync::Arc;

use super::outlook::Outlook;
use crate::{
    engine::{
        flip::Goal,
        layout::{GROUPS, Holders, Layout, Pattern, Spread, spread_of},
        scenario::{Action, Edit, Scenario},
    },
    report::funnel::pick,
    t,
};

/// How each of [`GROUPS`] is spread, if it is spread evenly.
pub fn spreads(outlook: &Outlook) -> [Option<Spread>; 3] {
    let (roles, agents) = (&outlook.case.roles, outlook.case.template.agents);
    match standard(&outlook.scenario.layout) {
        Some(named) => named.map(Some),
        None => GROUPS.map(|role| spread_of(role, roles, &outlook.holders, agents)),
    }
}

/// From a standard layout this gives another. From any other, only the facts of this group move.
pub fn spread_group(outlook: &Outlook, group: usize, spread: Spread) -> Layout {
    let (template, current) = (&outlook.case.template, spreads(outlook));
    if current[group] == Some(spread) {
        return outlook.scenario.layout.clone();
    }
    let mut wanted = current.map(|spread| spread.unwrap_or(Spread::Private));
    wanted[group] = spread;
    let pattern = Pattern::with_spreads(wanted);
    if standard(&outlook.scenario.layout).is_some() {
        return Layout::Pattern(pattern);
    }
    let mut holders = pattern.deal(template, &outlook.draws);
    for fact in (0..holders.len()).filter(|&fact| outlook.case.roles[fact] != GROUPS[group]) {
        holders[fact] = outlook.holders[fact];
    }
    Layout::recognised(holders, template, &outlook.draws)
}

/// Support and decoys trade places. Where there is nothing to trade, support becomes shared and decoys private.
pub fn swapped(outlook: &Outlook) -> Layout {
    Layout::Pattern(match spreads(outlook) {
        [Some(support), Some(decoys), irrelevant] if support != decoys => {
            Pattern::with_spreads([decoys, support, irrelevant.unwrap_or(Spread::Private)])
        }
        _ => Pattern::Spp,
    })
}

/// Says whether the board is a hidden profile.
pub fn diagnosis(outlook: &Outlook) -> String {
    let Some(profile) = &outlook.profile else { return t!("board.unlabelled") };
    let (correct, together) = (outlook.case.template.correct, pick(&profile.pooled.best(), &outlook.names));
    let right_alone = profile.alone.iter().filter(|picks| picks.contains(&correct)).count();
    match profile.is_hidden(correct) {
        true => t!("board.hidden", correct = outlook.names[correct]),
        false => t!("board.not-hidden", count = right_alone, correct = outlook.names[correct], together = together),
    }
}

/// A tie is no flip, so the goal is always that another option leads. None where a search would need labels or a model.
pub fn flip_goal(outlook: &Outlook) -> Option<Goal> {
    let leader = outlook.judgement.as_ref().and_then(|judgement| judgement.scores.leader());
    let goal = if leader == Some(outlook.case.template.correct) { Goal::DecoyLeads } else { Goal::CorrectLeads };
    (outlook.case.unlabelled == 0 && !outlook.scenario.settings.policy.needs_model()).then_some(goal)
}

/// The facts that only the leavers hold, when the table shrinks to this many agents.
pub fn stranded(holders: &[Holders], agents: usize) -> Vec<usize> {
    let is_stranded = |fact: &usize| holders[*fact].agents().next().is_some_and(|first| first >= agents);
    (0..holders.len()).filter(is_stranded).collect()
}

/// Changes the number of agents. A leaver's own facts go to whoever holds the fewest, so that none is lost.
pub fn with_agents(scenario: &Scenario, agents: usize) -> Result<Scenario, String> {
    let mut next = scenario.apply(Action::Edit(Edit::Agents(agents)))?;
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
