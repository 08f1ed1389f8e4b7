//! A study's results as sections, each with its plain sentences.

pub mod audit;
pub mod contrasts;
mod findings;
mod focus;
mod grades;
pub(crate) mod pairs;
pub mod replication;
mod sections;
mod study_report;
mod trends;

pub use focus::Focus;
pub use grades::grade_in_words;
pub(crate) use study_report::simulated_decider;
pub use study_report::{StudyReport, answered};
