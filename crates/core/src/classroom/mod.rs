//! The exercise with people: who sits where, what each is given, and what comes back.

pub mod address;
pub mod cohort;
pub mod exercise;
pub mod handout;
pub mod qr;
pub mod returns;
pub mod round;
pub mod summary;
pub mod timer;
