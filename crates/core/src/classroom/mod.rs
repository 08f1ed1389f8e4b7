//! The exercise with people: groups, role sheets and tallies.

pub mod groups;
pub mod qr;
pub mod sheet;
pub mod tally;
