//! A plan of trials, their outcomes, and what they add up to.
//!
//! The page builds this crate for speed and its callers for size. The body of an `async fn` is built with its caller,
//! so hot loops go in plain functions.

mod analysis;
mod audit;
mod bootstrap;
mod contrasts;
pub mod fit;
mod layout_range;
mod leeway;
mod matching;
mod outcome;
mod pairs;
pub mod paper;
mod plan;
mod quick;
mod regression;
mod simulation;
mod statistics;

pub use analysis::{Analysis, ConditionResult, Finding, Results, Retention};
pub use audit::{Fragility, KeyFact, TaskAudit, audit};
pub use bootstrap::{Estimate, RELIABLE_TEMPLATES, RESAMPLES, Sample, bootstrap};
pub use contrasts::ContrastKind;
pub use layout_range::{LayoutAccuracy, LayoutRange};
pub use leeway::{Leeway, lowest_ends};
pub use matching::{Grade, Matching, Ranged};
pub use outcome::{Chances, Disclosed, FactCounts, Kept, Live, MemorySize, Outcome, Status, Tally};
pub use pairs::{AtWorst, Difference, InLayout, Paired, Side, is_right};
pub use plan::{Collection, Condition, Design, MAX_DECISIONS, OWN_TAGS, Plan, PlanProblem, REFERENCE, Trial};
pub use regression::{Regression, RegressionObstacle, mixed};
pub use simulation::simulate;
pub use statistics::{Mean, MeanDifference, chi_squared_tail, holm, share, wilson};
