//! Fits the simulated decider's two weights to the paper's cells, by least squares. `examples/fit.rs` prints it.

use std::sync::Arc;

use engine::{Choice, Impression, Pattern, Policy, Template, Weights};

use crate::{
    paper,
    plan::{Design, Plan, PlanProblem, Trial},
};

pub struct PaperCell {
    pub policy: Policy,
    pub layout: Pattern,
    /// The mean of Qwen and Llama, in points.
    pub published: f64,
    /// What the decider saw in each trial, and the correct option.
    trials: Vec<(Impression, usize)>,
}

impl PaperCell {
    pub fn simulated(&self, weights: Weights) -> f64 {
        let total: f64 = self.trials.iter().map(|(seen, correct)| seen.probabilities(weights)[*correct]).sum();
        100.0 * total / self.trials.len() as f64
    }

    pub fn error(&self, weights: Weights) -> f64 {
        self.simulated(weights) - self.published
    }
}

/// The cells that the paper gives for both models, run on these templates with its seeds.
pub fn cells(templates: Vec<Arc<Template>>) -> Result<Vec<PaperCell>, PlanProblem> {
    let policies = vec![Policy::RAREST, Policy::FIRST, Policy::RANDOM, Policy::EVERYTHING];
    let plan = Plan::new(Design { policies, budgets: vec![paper::BUDGET.into()], ..Design::default() }, templates)?;
    let mut cells = Vec::new();
    for (condition, &policy) in plan.design.policies.iter().enumerate() {
        for (layout, &pattern) in plan.design.layouts.iter().enumerate() {
            let Some([Some(qwen), Some(llama), _]) = paper::accuracy(policy, pattern.id()) else { continue };
            let mut trials = Vec::new();
            let in_cell = |trial: &Trial| (trial.layout, trial.condition) == (layout, condition);
            for trial in (0..plan.trials()).map(|number| plan.trial(number)).filter(in_cell) {
                let settings = plan.settings(trial);
                plan.with_meeting(trial, &mut |meeting| {
                    let seen = meeting.remember(&settings).map(|memory| meeting.impression(&memory, &settings));
                    trials.extend(seen.map(|seen| (seen, meeting.case.template.correct)));
                });
            }
            cells.push(PaperCell { policy, layout: pattern, published: (qwen + llama) / 2.0, trials });
        }
    }
    Ok(cells)
}

/// The best weights in hundredths: a coarse grid over the whole range, then a fine one round its best point.
pub fn least_squares(cells: &[PaperCell]) -> Weights {
    let best_of = |evidence: &[u16], social_proof: &[u16]| {
        let grid = evidence
            .iter()
            .flat_map(|&evidence| social_proof.iter().map(move |&social_proof| Weights { evidence, social_proof }));
        let scored = grid.map(|weights| (weights, cells.iter().map(|cell| cell.error(weights).powi(2)).sum::<f64>()));
        scored.min_by(|first, second| first.1.total_cmp(&second.1)).map_or(Weights::FITTED, |(weights, _)| weights)
    };
    let coarse: Vec<u16> = (0..=Weights::MAX).step_by(10).collect();
    let near = best_of(&coarse, &coarse);
    let around = |centre: u16| (centre.saturating_sub(10)..=centre + 10).collect::<Vec<u16>>();
    best_of(&around(near.evidence), &around(near.social_proof))
}

pub fn mean_error(cells: &[PaperCell], weights: Weights) -> f64 {
    cells.iter().map(|cell| cell.error(weights).abs()).sum::<f64>() / cells.len() as f64
}
