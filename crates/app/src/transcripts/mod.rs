//! Checks a discussion from the user's own agents against a template's facts.

pub mod check;
mod export;
mod findings;
pub mod log;
mod marks;
mod summary;

pub use findings::{FactTrace, Findings, MatchedTexts, Mention, ModelMatches, Standing};
pub use marks::{Mark, Omission};
