//! The exercise with people: who sits where, what each is given, and what comes back.
//!
//! `groups`, `sheet` and `tally` are also how a class of the first release is read.

pub mod cohort;
pub mod exercise;
pub mod groups;
pub mod handout;
pub mod qr;
pub mod returns;
pub mod round;
pub mod sheet;
pub mod summary;
pub mod tally;
