//! A funnel as tables: how much is left at each stage, and where each fact was lost.

use super::{Cell, Table, points};
use crate::{
    engine::{
        funnel::{Funnel, Stage, Trail},
        layout::Holders,
        template::Role,
        trial::Case,
    },
    t,
    text::{Choice, list, number::signed},
};

pub fn stages(funnel: &Funnel, case: &Case) -> Table {
    let mut table = Table::new(t!("funnel.title"), vec![t!("funnel.stage"), t!("funnel.facts")]);
    let is_labelled = case.has_any_label();
    if is_labelled {
        table.header.extend(
            [Role::Support.name(), Role::Decoy.name(), t!("decision.margin"), t!("funnel.favours")].map(Cell::new),
        );
    }
    for &stage in Stage::ALL {
        let Some(facts) = funnel.facts_at(stage) else { continue };
        let mut row = vec![stage.name(), facts.len().to_string()];
        if is_labelled {
            let scores = funnel.scores_at(stage, case);
            row.extend(
                [Role::Support, Role::Decoy]
                    .map(|role| facts.iter().filter(|&&fact| case.roles[fact] == role).count().to_string()),
            );
            row.push(scores.map_or_else(|| points(None), |scores| signed(case.margin(&scores))));
            row.push(scores.map_or_else(|| points(None), |scores| pick(&scores.best(), &case.template.options)));
        }
        table.add(row);
    }
    table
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

pub fn facts(funnel: &Funnel, case: &Case) -> Table {
    let header =
        vec![t!("funnel.fact"), t!("funnel.held-by"), t!("funnel.said-by"), t!("funnel.fate"), t!("funnel.effect")];
    let mut table = Table::new(t!("funnel.each"), header);
    let agents = |holders: Holders| if holders == Holders::NOBODY { points(None) } else { holders.tag_text() };
    for (fact, trail) in funnel.0.iter().enumerate() {
        let counts = trail.kept == Some(true) && case.labels[fact].is_known();
        let effect = if counts { signed(case.roles[fact].weight()) } else { points(None) };
        table.add(vec![
            case.template.facts[fact].text.clone(),
            agents(trail.holders),
            agents(trail.said_by),
            fate(*trail),
            effect,
        ]);
    }
    table
}

pub fn fate(trail: Trail) -> String {
    match trail.kept {
        Some(true) => t!("funnel.survived"),
        _ if trail.said_by == Holders::NOBODY => t!("funnel.never-said"),
        Some(false) => t!("funnel.dropped"),
        None => Stage::Said.name(),
    }
}
