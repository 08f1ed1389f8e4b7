//! A case for people, and the ways in which one arrives.

pub mod drafts;
mod exercise;
pub mod exercise_file;
mod handout;
mod holder_numbers;
mod twist;

pub use exercise::{CASES, Exercise, RoleBriefing};
pub(crate) use handout::Clue;
pub use handout::{Handout, OptionFacts};
pub(crate) use holder_numbers::HolderNumbers;
pub(crate) use twist::ToldTwist;
pub use twist::Twist;
