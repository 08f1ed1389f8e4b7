//! What a run is likely to spend, worked out before it starts.

use super::{
    experiment::Experiment,
    ledger::Ledger,
    run::{Run, Spending},
};
use crate::{
    engine::{pace::Pace, tokens},
    llm::live::{ROUNDS, Talk},
    study::outcome::Status,
};

/// Five sentences and a decision line. A model that thinks first writes many times more.
pub const TOKENS_PER_REPLY: u64 = 120;

/// The calls that can be written now are counted exactly, repeats once. Those that depend on a reply are taken to be
/// all different and of the same mean length. Format retries and merges are not counted.
pub async fn forecast(run: &Run, pace: &dyn Pace) -> Spending {
    forecast_of(&Experiment::first(run.clone()), pace).await
}

/// [`forecast`], with the experiment's own prompts.
pub async fn forecast_of(experiment: &Experiment, pace: &dyn Pace) -> Spending {
    let (run, mut ledger) = (&experiment.run, Ledger::of(experiment));
    let system = u64::from(tokens::estimate(experiment.method.system()));
    let (mut known, mut tokens_in) = (0, 0);
    ledger
        .settle_all(pace, &mut |call| {
            known += 1;
            tokens_in += system + u64::from(tokens::estimate(&call.prompt));
        })
        .await;

    let (plan, outcomes) = (&run.plan, ledger.results().outcomes);
    let mut calls = known
        + outcomes.iter().filter(|outcome| outcome.status == Status::Pending && outcome.spending.is_none()).count();
    if run.talk != Talk::Scripted {
        let agents: usize = plan.cases.iter().map(|case| case.template.agents).sum();
        let model_made = plan.conditions.iter().filter(|condition| condition.policy.needs_model()).count();
        // Each agent's messages, the claims in each, and its final vote.
        calls += plan.meetings() / plan.cases.len() * agents * (2 * ROUNDS + 1) + plan.meetings() * model_made;
    }
    let tokens_in = (tokens_in * calls as u64).checked_div(known as u64).unwrap_or(0);
    Spending { calls, tokens: [tokens_in, calls as u64 * TOKENS_PER_REPLY] }
}
