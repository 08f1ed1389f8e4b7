//! A study's outcomes as CSV, one row for each decision.

use std::ops::Range;

use super::csv::Writer;
use crate::{
    engine::layout::GROUPS,
    llm::live::Talk,
    runner::ledger::Probabilities,
    study::{analysis::Results, outcome::Status},
    text::{Choice, number::fixed},
};

pub const SIMULATED: &str = "simulated";

pub const HEADER: &str = "template,layout,policy,budget,basis,tags,seed,decider,budget_tokens,used_tokens,kept,\
    kept_support,kept_decoy,kept_irrelevant,kept_private,kept_shared,total_private,total_shared,margin,p_correct,\
    p_decoy,answer,status,disclosure,discussion,group_vote,private_quoted,private_stated,unmatched_lines\r\n";

/// The rows of some trials, so that a large study can be written a piece at a time.
pub fn rows(results: Results, trials: Range<usize>, decider: &str, talk: Talk) -> String {
    rows_with(results, None, trials, decider, talk)
}

/// A model that gives probabilities has three more columns.
pub fn header_with(probabilities: Option<&Probabilities>) -> String {
    let more = if probabilities.is_some() { ",model_p_correct,model_p_decoy,model_p_options" } else { "" };
    [HEADER.trim_end(), more, "\r\n"].concat()
}

pub fn rows_with(
    Results { plan, outcomes }: Results,
    probabilities: Option<&Probabilities>,
    trials: Range<usize>,
    decider: &str,
    talk: Talk,
) -> String {
    let mut csv = Writer::default();
    for number in trials {
        let (trial, outcome) = (plan.trial(number), &outcomes[number]);
        let (case, condition, settings) =
            (&plan.cases[trial.template], plan.conditions[trial.condition], plan.settings(trial));
        let (kept, live) = (outcome.kept.as_ref(), outcome.live);
        let option = |option: Option<u8>| option.map_or("", |option| &case.template.options[usize::from(option)]);
        let chance = |chance: f64| {
            fixed(chance, if outcome.answer.is_some() || outcome.status == Status::Invalid { 0 } else { 6 })
        };

        csv.text(&plan.names[trial.template]).text(plan.design.layouts[trial.layout].id()).text(condition.policy.id());
        csv.number(condition.budget)
            .text(condition.budget.map_or("", |_| settings.basis.id()))
            .text(condition.tags.id());
        csv.number(Some(settings.seed)).text(decider);
        csv.number(outcome.spending.and_then(|(_, budget)| budget)).number(outcome.spending.map(|(used, _)| used));
        csv.number(kept.map(|kept| kept.facts.iter().map(|fact| (fact + 1).to_string()).collect::<Vec<_>>().join(" ")));
        for role in GROUPS {
            csv.number(kept.and_then(|kept| kept.count(case, role)));
        }
        csv.number(kept.map(|kept| kept.spread[0])).number(kept.map(|kept| kept.spread[1]));
        csv.number(Some(outcome.held[0])).number(Some(outcome.held[1])).number(outcome.margin());
        csv.number(outcome.accuracy().map(chance)).number(outcome.chances.map(|[_, decoy]| chance(decoy)));
        let status =
            if matches!(outcome.status, Status::Ok | Status::Invalid) { outcome.status } else { Status::Missing };
        csv.text(option(outcome.answer)).text(status.id());
        csv.number((talk == Talk::Scripted).then_some(settings.disclosure)).text(talk.id());
        csv.text(option(live.and_then(|live| live.group_vote)));
        csv.number(live.map(|live| live.disclosed[0])).number(live.map(|live| live.disclosed[1]));
        csv.number(live.map(|live| live.uncounted));
        if let Some(shares) = probabilities.map(|all| all.get(&number)) {
            let shares: Option<Vec<String>> =
                shares.map(|shares| shares.iter().map(|&share| fixed(share, 4)).collect());
            for option in [case.template.correct, case.rival] {
                csv.number(shares.as_ref().map(|shares| &shares[option]));
            }
            csv.number(shares.map(|shares| shares.join(" ")));
        }
        csv.end_row();
    }
    csv.finish()
}
