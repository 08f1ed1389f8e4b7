//! Carries a study's plan through a real model.
//!
//! A run's results are a pure function of its plan and its stored replies. Starting, resuming and importing a batch
//! all come down to adding replies to a [`ledger::Ledger`].

pub mod batch;
pub mod driver;
pub mod experiment;
pub mod forecast;
pub mod ledger;
pub mod own;
mod purse;
pub mod run;
pub mod trial;
