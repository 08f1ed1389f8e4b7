//! A study's outcomes as CSV, one row for each decision.

use std::ops::Range;

use engine::{Choice, GROUPS, fixed};
use llm::live::Talk;
use study::{Results, Status};

use crate::{
    memories::free_text::Matches,
    runs::Probabilities,
    shared::files::{Writer, fact_numbers},
};

pub const SIMULATED: &str = "simulated";

pub const HEADER: &str = "template,layout,policy,budget,basis,tags,seed,decider,budget_tokens,used_tokens,kept,\
    kept_support,kept_decoy,kept_irrelevant,kept_private,kept_shared,total_private,total_shared,margin,p_correct,\
    p_decoy,answer,status,disclosure,discussion,group_vote,private_quoted,private_stated,unmatched_lines\r\n";

/// The columns that only some studies have, after those of [`HEADER`].
#[derive(Clone, Copy, Default)]
pub struct Additions<'a> {
    /// For a model that gives each option a probability.
    pub probabilities: Option<&'a Probabilities>,
    /// For a study with a memory that is free text.
    pub matches: Option<&'a Matches>,
}

pub fn header(additions: Additions) -> String {
    let probabilities = additions.probabilities.map_or("", |_| ",model_p_correct,model_p_decoy,model_p_options");
    let matches = additions.matches.map_or("", |_| ",kept_from,kept_possible,margin_low,margin_high");
    [HEADER.trim_end(), probabilities, matches, "\r\n"].concat()
}

/// The rows of some trials, so that a large study can be written a piece at a time.
pub fn rows(
    Results { plan, outcomes }: Results,
    Additions { probabilities, matches }: Additions,
    trials: Range<usize>,
    decider: &str,
    talk: Talk,
) -> String {
    let mut csv = Writer::default();
    for number in trials {
        let trial = plan.trial(number);
        let outcome = &outcomes[number];
        let case = &plan.cases[trial.template];
        let condition = plan.conditions[trial.condition];
        let settings = plan.settings(trial);
        let kept = outcome.kept.as_ref();
        let live = outcome.live;
        let option = |option: Option<u8>| option.map_or("", |option| &case.template.options[usize::from(option)]);
        let chance = |chance: f64| {
            fixed(chance, if outcome.answer.is_some() || outcome.status == Status::Invalid { 0 } else { 6 })
        };

        csv.text(&plan.names[trial.template]).text(plan.design.layouts[trial.layout].id()).text(condition.policy.id());
        csv.number(condition.budget)
            .text(condition.budget.map_or("", |_| settings.basis.id()))
            .text(condition.tags.id());
        let matched = matches.and_then(|all| all.get(&number));
        let has_own_answer = matched.is_some_and(|matched| matched.has_own_answer);
        csv.number(Some(settings.seed)).text(if has_own_answer { condition.policy.id() } else { decider });
        csv.number(outcome.spending.and_then(|(_, budget)| budget)).number(outcome.spending.map(|(used, _)| used));
        csv.number(kept.map(|kept| fact_numbers(kept.facts.iter().map(|&fact| fact.into()))));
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
        csv.number(live.and_then(|live| live.uncounted));
        if let Some(shares) = probabilities.map(|all| all.get(&number)) {
            let shares: Option<Vec<String>> =
                shares.map(|shares| shares.iter().map(|&share| fixed(share, 4)).collect());
            for option in [case.template.correct, case.rival] {
                csv.number(shares.as_ref().map(|shares| &shares[option]));
            }
            csv.number(shares.map(|shares| shares.join(" ")));
        }
        if matches.is_some() {
            csv.text(kept.map_or("", |_| if matched.is_some() { "text" } else { "exact" }));
            csv.number(matched.map(|matched| fact_numbers(matched.possible.iter().copied())));
            for end in 0..2 {
                csv.number(matched.and_then(|matched| Some(matched.margins?[end])));
            }
        }
        csv.end_row();
    }
    csv.finish()
}
