//! Converts what earlier releases stored, once. No other code knows how they worked.

pub mod classes;
pub mod notebook;
pub mod runs;
