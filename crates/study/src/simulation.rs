//! A whole plan, decided by the simulated decider.

use engine::{Meeting, Pace, draws::Draws};

use crate::{
    outcome::Outcome,
    plan::{Plan, Trial},
};

/// The outcomes are in trial order.
pub async fn simulate(plan: &Plan, pace: &dyn Pace) -> Vec<Outcome> {
    let mut outcomes = vec![Outcome::default(); plan.trials()];
    let mut done = 0;
    for (template, case) in plan.cases.iter().enumerate() {
        for seed in 0..plan.design.seeds.len() {
            // Every layout has the same draws.
            let draws = Draws::new(&case.template, plan.design.seeds[seed]);
            for layout in 0..plan.design.layouts.len() {
                decide_meeting(plan, Trial { template, layout, seed, condition: 0 }, &draws, &mut outcomes);
                done += 1;
                pace.yield_now(f64::from(done) / plan.meetings() as f64).await;
            }
        }
    }
    outcomes
}

/// Fills in the outcomes of the trials that share a meeting with this one.
fn decide_meeting(plan: &Plan, first: Trial, draws: &Draws, outcomes: &mut [Outcome]) {
    let case = &plan.cases[first.template];
    let holders = plan.design.layouts[first.layout].deal(&case.template, draws);
    let meeting = Meeting::hold(case, draws, &holders, plan.design.shared.disclosure);
    for condition in 0..plan.conditions.len() {
        let trial = Trial { condition, ..first };
        outcomes[plan.number(trial)] = Outcome::simulated(&meeting, &plan.settings(trial));
    }
}
