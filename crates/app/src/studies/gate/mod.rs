//! Whether a study meets the user's limits. The program puts its checks into words.

mod baseline;
mod checks;
mod findings;

use study::Plan;

use super::Study;
pub use baseline::{Baseline, BaselineProblem};
pub use findings::{GateCheck, GateStanding, Measure, Obstacle};

/// In per cent of a budget. Without it, a memory that compresses nothing would pass.
pub const USUAL_OVERRUN: f64 = 25.0;

/// All but the margin are in per cent, or in points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gate {
    pub min_margin: Option<i32>,
    pub min_accuracy: Option<f64>,
    pub max_spread: Option<f64>,
    pub min_disclosure: Option<f64>,
    pub max_overrun: Option<f64>,
    pub baseline: Option<Baseline>,
}

impl Gate {
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }

    /// What can be seen before any code is run, or any call paid for.
    pub fn obstacle(&self, plan: &Plan) -> Option<Obstacle> {
        let needs_labels = self.min_margin.is_some() || self.min_disclosure.is_some();
        for (template, case) in plan.cases.iter().enumerate().filter(|_| needs_labels) {
            if case.unlabelled > 0 {
                return Some(Obstacle::Unlabelled(template));
            } else if case.template.unchecked() > 0 {
                return Some(Obstacle::Unchecked(template));
            }
        }
        if self.max_spread.is_some() && plan.design.layouts.len() == 1 {
            return Some(Obstacle::OneLayout);
        } else if self.min_disclosure.is_some() && !plan.design.has_pipelines() {
            return Some(Obstacle::NoPipeline);
        } else if self.max_overrun.is_some() && !plan.design.has_own_memories() {
            return Some(Obstacle::NoMemory);
        }
        let baseline = self.baseline.as_ref()?;
        tested(plan).find(|&condition| !baseline.fits(plan, condition)).map(Obstacle::NotInBaseline)
    }

    /// The study must be whole.
    pub fn checks(&self, study: &Study) -> Result<Vec<GateCheck>, Obstacle> {
        let plan = &study.plan;
        if let Some(obstacle) = self.obstacle(plan) {
            return Err(obstacle);
        }
        let mut all = Vec::new();
        for condition in tested(plan) {
            if let Some(least) = self.min_accuracy {
                all.push(checks::accuracy(study, condition, least)?);
            }
            if let Some(most) = self.max_spread {
                all.push(checks::spread(study, condition, most)?);
            }
            if let Some(baseline) = &self.baseline {
                all.push(checks::against(baseline, study, condition)?);
            }
            if let Some(least) = self.min_disclosure.filter(|_| plan.conditions[condition].policy.is_pipeline()) {
                all.push(checks::disclosure(study, condition, least)?);
            }
        }
        if let Some(least) = self.min_margin {
            all.push(checks::margin(study, least)?);
        }
        if self.is_set() && plan.design.has_own_memories() {
            all.push(checks::overrun(study, self.max_overrun.unwrap_or(USUAL_OVERRUN)));
        }
        all.sort_by_key(|check| std::cmp::Reverse(check.standing));
        Ok(all)
    }
}

/// The conditions that the gate applies to.
fn tested(plan: &Plan) -> impl Iterator<Item = usize> {
    (0..plan.conditions.len()).filter(|&condition| plan.design.tests(plan.conditions[condition].policy))
}
