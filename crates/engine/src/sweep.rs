//! One scenario varied along an axis and averaged over seeds: every policy by layout, and every policy by budget.

use crate::{
    choice::Choice,
    draws::Draws,
    layout::{Layout, Pattern},
    pace::Pace,
    policy::Policy,
    trial::{Case, Meeting, Settings},
};

/// Seeds 1 to this. A cell's standard error is then about two points at worst.
pub const MATRIX_SEEDS: u32 = 128;
pub const CURVE_SEEDS: u32 = 32;
pub const CURVE_BUDGETS: [u8; 11] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];

/// One policy's mean at each point of an axis.
#[derive(Clone, Debug, PartialEq)]
pub struct PolicyMeans {
    pub policy: Policy,
    pub means: Vec<f64>,
}

/// The policies that choose among claims under a budget, and need no model.
pub fn compressing_policies() -> impl Iterator<Item = Policy> {
    Policy::ALL.iter().copied().filter(|policy| {
        policy.has_budget && !policy.needs_model() && ![Policy::LAST, Policy::BALANCED_SHUFFLED].contains(policy)
    })
}

/// The simulated chance of the correct answer in each standard layout. None without labels.
pub async fn matrix(case: &Case, settings: Settings, policies: &[Policy], pace: &dyn Pace) -> Option<Vec<PolicyMeans>> {
    let mut rows = empty_rows(policies.iter().copied(), Pattern::standard().len());
    for seed in 1..=MATRIX_SEEDS {
        let draws = Draws::new(&case.template, seed);
        for (column, pattern) in Pattern::standard().iter().enumerate() {
            let holders = pattern.deal(&case.template, &draws);
            let meeting = Meeting::hold(case, &draws, &holders, settings.disclosure);
            for row in &mut rows {
                let settings = Settings { policy: row.policy, ..settings };
                let judgement = meeting.judge(&meeting.remember(&settings).ok()?, &settings)?;
                row.means[column] += judgement.probabilities[case.template.correct] / f64::from(MATRIX_SEEDS);
            }
        }
        pace.yield_now(f64::from(seed) / f64::from(MATRIX_SEEDS)).await;
    }
    Some(rows)
}

/// The margin in one layout at each of [`CURVE_BUDGETS`]. None without labels.
pub async fn budget_curves(
    case: &Case,
    layout: &Layout,
    settings: Settings,
    pace: &dyn Pace,
) -> Option<Vec<PolicyMeans>> {
    let mut rows = empty_rows(compressing_policies(), CURVE_BUDGETS.len());
    for seed in 1..=CURVE_SEEDS {
        let draws = Draws::new(&case.template, seed);
        let holders = layout.holders(&case.template, &draws);
        let meeting = Meeting::hold(case, &draws, &holders, settings.disclosure);
        for row in &mut rows {
            for (mean, budget) in row.means.iter_mut().zip(CURVE_BUDGETS) {
                let memory = meeting.remember(&Settings { policy: row.policy, budget, ..settings }).ok()?;
                let margin = case.margin(&meeting.scores(&memory)?);
                *mean += f64::from(margin) / f64::from(CURVE_SEEDS);
            }
        }
        pace.yield_now(f64::from(seed) / f64::from(CURVE_SEEDS)).await;
    }
    Some(rows)
}

fn empty_rows(policies: impl Iterator<Item = Policy>, columns: usize) -> Vec<PolicyMeans> {
    policies.map(|policy| PolicyMeans { policy, means: vec![0.0; columns] }).collect()
}
