//! A funnel as tables: how much is left at each stage, and where each fact was lost.

use engine::{Case, Choice, Funnel, Holders, Role, Stage, Trail, signed};

use super::{
    figures::points,
    table::{Cell, Table},
};
use crate::{
    shared::text::{Named, list},
    t,
};

pub fn stages(funnel: &Funnel, case: &Case) -> Table {
    stages_with_claims(funnel, case, &[])
}

/// `unclaimed` are the facts that were said in a live discussion, and lost before any policy saw them.
pub fn stages_with_claims(funnel: &Funnel, case: &Case, unclaimed: &[usize]) -> Table {
    let mut table = Table::new(t!("funnel.title"), vec![t!("funnel.stage"), t!("funnel.facts")]);
    if case.has_any_label() {
        table.header.extend(
            [Role::Support.name(), Role::Decoy.name(), t!("decision.margin"), t!("funnel.favours")].map(Cell::new),
        );
    }
    for &stage in Stage::ALL {
        let Some(mut facts) = funnel.facts_at(stage) else { continue };
        table.add(stage_row(stage.name(), &facts, case));
        if stage == Stage::Said && !unclaimed.is_empty() {
            facts.retain(|fact| !unclaimed.contains(fact));
            table.add(stage_row(t!("funnel.claimed"), &facts, case));
        }
    }
    table
}

fn stage_row(name: String, facts: &[usize], case: &Case) -> Vec<String> {
    let mut row = vec![name, facts.len().to_string()];
    if case.has_any_label() {
        let scores = case.scores(&mut facts.iter().copied());
        for role in [Role::Support, Role::Decoy] {
            row.push(facts.iter().filter(|&&fact| case.roles[fact] == role).count().to_string());
        }
        row.push(scores.map_or_else(|| points(None), |scores| signed(case.margin(&scores))));
        row.push(scores.map_or_else(|| points(None), |scores| pick(&scores.best(), &case.template.options)));
    }
    row
}

/// One option's name, or the tie among several.
pub fn pick(best: &[usize], names: &[String]) -> String {
    let tied: Vec<String> = best.iter().map(|&option| names[option].clone()).collect();
    match tied.as_slice() {
        [only] => only.clone(),
        all if all.len() == names.len() => t!("funnel.all-tied"),
        _ => t!("funnel.tie", options = list(&tied)),
    }
}

pub fn facts(funnel: &Funnel, case: &Case, unclaimed: &[usize]) -> Table {
    let header =
        vec![t!("funnel.fact"), t!("funnel.held-by"), t!("funnel.said-by"), t!("funnel.fate"), t!("funnel.effect")];
    let mut table = Table::new(t!("funnel.each"), header);
    let agents = |holders: Holders| if holders == Holders::NOBODY { points(None) } else { holders.tag_text() };
    for (fact, trail) in funnel.0.iter().enumerate() {
        let counts = trail.kept == Some(true) && case.labels[fact].is_known();
        let effect = if counts { signed(case.effect(fact)) } else { points(None) };
        table.add(vec![
            case.template.facts[fact].text.clone(),
            agents(trail.holders),
            agents(trail.said_by),
            if unclaimed.contains(&fact) { t!("funnel.unclaimed") } else { fate(*trail) },
            effect,
        ]);
    }
    table
}

pub fn fate(trail: Trail) -> String {
    match trail.kept {
        Some(true) => t!("funnel.survived"),
        Some(false) | None if trail.said_by == Holders::NOBODY => t!("funnel.never-said"),
        Some(false) => t!("funnel.dropped"),
        None => Stage::Said.name(),
    }
}
