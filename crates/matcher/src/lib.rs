//! Which of a template's facts a piece of real speech states, judged without a model.

mod clause;
mod clause_match;
mod fact_matcher;
mod lexicon;
mod names;
pub mod sentences;
mod words;

pub use fact_matcher::{FactMatcher, Match};
pub use words::quotable_sentences;
