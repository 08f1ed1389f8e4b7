//! Runs.

mod driver;
mod earned;
mod examples;
mod forms;
mod legacy;
mod money;
