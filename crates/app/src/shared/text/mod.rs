//! Words and numbers for people, in their language.

mod catalogue;
mod language;
mod messages;
pub mod number;

pub use language::{LANGUAGES, Language};
pub use messages::{Named, Sentence, extend, filled, language, list, member, plain, switch_to};
