//! A plan of trials, their outcomes, and what they add up to.

mod analysis;
mod audit;
mod contrasts;
pub mod fit;
mod outcome;
mod pairs;
pub mod paper;
mod plan;
mod regression;
mod statistics;

pub use analysis::{Analysis, ConditionResult, Finding, Results, extremes};
pub use audit::{Fragility, TaskAudit, audit};
pub use contrasts::ContrastKind;
pub use outcome::{Kept, Live, Outcome, Status, Tally, simulate, spread};
pub use pairs::{Difference, Paired, Side, is_right};
pub use plan::{Collection, Condition, Design, MAX_DECISIONS, OWN_TAGS, Plan, PlanProblem, Trial};
pub use regression::{Obstacle, Regression, mixed};
pub use statistics::{
    Estimate, Mean, RELIABLE_TEMPLATES, RESAMPLES, Sample, bootstrap, chi_squared_tail, holm, share, wilson,
};
