//! A plan of trials, their outcomes, and what they add up to.

pub mod analysis;
pub mod audit;
pub mod contrasts;
pub mod fit;
pub mod outcome;
pub mod pairs;
pub mod paper;
pub mod plan;
pub mod regression;
pub mod statistics;
