//! Carries a study's plan through a real model.
//!
//! A finished trial keeps what was sent for it, and is measured from that and its replies by today's rules. Starting,
//! resuming and importing a batch all come down to adding entries to a [`ledger::Ledger`].

pub mod batch;
pub mod driver;
pub mod entry;
pub mod forecast;
pub mod ledger;
pub mod own;
mod purse;
pub mod run;
pub mod sitting;
pub mod spending;
