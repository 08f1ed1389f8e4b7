//! A study's results, whoever decided, and the reports and CSV that are made of them.

pub mod audit_design;
mod compare;
mod decided;
pub mod gate;
mod replacing;
mod report;
mod results;
pub mod study_csv;

pub use compare::{Comparison, Contender, condition_in, condition_name};
pub use decided::Decided;
pub use replacing::{Footing, holds_replies};
pub use report::{Focus, StudyReport, answered, audit, contrasts, grade_in_words, replication};
pub use results::{Blame, Study};
