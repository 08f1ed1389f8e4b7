//! What a run is likely to spend, worked out before it starts.

use engine::{Pace, tokens};
use llm::{
    Call,
    live::{ROUNDS, Talk},
};
use study::Status;

use super::{run_state::RunState, spending::Spending};

/// Five sentences and a decision line. A model that thinks first writes many times more.
pub const TOKENS_PER_REPLY: u64 = 120;

/// What a run's pending trials will take. The calls that can be written now are counted exactly, repeats once. Those
/// that depend on a reply are taken to be all different and of the same mean length. Reminders and merges are not counted.
pub async fn forecast(mut run_state: RunState, pace: &dyn Pace) -> Spending {
    let system = tokens::estimate(run_state.run.method.system());
    let mut known = Spending::default();
    let mut count = |call: Call| {
        let tokens_in = system + tokens::estimate(&call.prompt);
        known = known.plus(Spending::new(1, tokens_in.into(), 0));
    };
    run_state.settle_all(pace, &mut count).await;

    let outcomes = run_state.results().outcomes.iter();
    let lacking_memory = outcomes.filter(|outcome| outcome.status == Status::Pending && outcome.spending.is_none());
    // Each needs a decision once it has its memory, and perhaps a judge.
    let mut calls = known.calls + lacking_memory.count() * if run_state.run.method.judge.is_some() { 2 } else { 1 };
    if run_state.run.talk != Talk::Scripted {
        let plan = &run_state.run.plan;
        let agents: usize = plan.cases.iter().map(|case| case.template.agents).sum();
        let model_made = plan.conditions.iter().filter(|condition| condition.policy.needs_model()).count();
        // Each agent's messages, the claims in each, and its final vote.
        calls += plan.meetings() / plan.cases.len() * agents * (2 * ROUNDS + 1) + plan.meetings() * model_made;
    }
    let tokens_in = (known.tokens_in * calls as u64).checked_div(known.calls as u64).unwrap_or(0);
    Spending::new(calls, tokens_in, calls as u64 * TOKENS_PER_REPLY)
}
