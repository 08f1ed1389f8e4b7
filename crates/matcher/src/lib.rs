//! Which of a template's facts a text states, judged without a model.

mod clause;
mod clause_match;
mod fact_matcher;
mod frame;
mod hearing;
mod joining;
mod known_facts;
mod lexicon;
mod marks;
mod names;
mod pieces;
mod quotations;
mod reading;
pub mod sentences;
mod speakers;
mod tables;
mod words;

pub use fact_matcher::FactMatcher;
pub use names::subjects;
pub use pieces::quotable_sentences;
pub use reading::{Certainty, Gap, Match, Reading};
pub use words::plain_words;
