//! What a study would take on the small model, and what in it the model cannot do.

use std::sync::Arc;

use engine::{Needs, Pace, tokens};
use llm::{Call, Memories, Method, live::Talk};
use study::Plan;

use super::{run_state::RunState, setup::new_run, spending::Limits};
use crate::{
    shared::{
        storage::Stamp,
        text::{Named, list, number::grouped},
    },
    t,
};

/// For a machine that has not yet shown its own speed. `docs/benchmarks.md` has the measurement.
const USUAL_SECONDS_PER_TOKEN: f64 = 0.012;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The different prompts that it can read, and their estimated tokens.
    pub prompts: usize,
    pub tokens: u64,
    pub foreign_prompts: usize,
    /// One to time the machine with.
    pub sample: Option<Call>,
}

impl Forecast {
    pub async fn of(plan: Arc<Plan>, memories: &Memories, pace: &dyn Pace) -> Self {
        let stamp = Stamp { random: 0, time: 0.0 };
        let draft = new_run(plan, Talk::Scripted, Method::local("", ""), Limits::default(), Default::default(), stamp)
            .with_memories(memories);
        let mut forecast = Self::default();
        let mut count = |call: Call| {
            forecast.prompts += 1;
            forecast.tokens += u64::from(tokens::estimate(&call.prompt));
            forecast.sample.get_or_insert(call);
        };
        let mut run_state = RunState::of(&draft);
        run_state.settle_all(pace, &mut count).await;
        forecast.foreign_prompts = run_state.missing_calls().len();
        forecast
    }

    pub fn duration(&self, seconds_per_token: Option<f64>) -> String {
        duration(self.tokens as f64 * seconds_per_token.unwrap_or(USUAL_SECONDS_PER_TOKEN))
    }
}

/// Why the model cannot decide this plan at all.
pub fn obstacle(plan: &Plan) -> Option<String> {
    let written =
        plan.design.policies.iter().filter(|policy| matches!(policy.needs, Needs::ModelFilter | Needs::ModelSummary));
    let names: Vec<String> = written.map(|policy| t!("overview.quoted", policy = policy.name())).collect();
    (!names.is_empty()).then(|| t!("local.cannot-write", policies = list(&names)))
}

/// "40 seconds", "12 minutes" or "5 hours", rounded up.
pub fn duration(seconds: f64) -> String {
    let count = |unit: f64| grouped((seconds / unit).ceil() as usize);
    match seconds {
        ..90.0 => t!("duration.seconds", count = count(1.0)),
        ..10_800.0 => t!("duration.minutes", count = count(60.0)),
        _ => t!("duration.hours", count = count(3600.0)),
    }
}
