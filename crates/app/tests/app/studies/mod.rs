//! A study's reports and audit.

mod audit;
mod reports;
