//! Reports.

mod audit;
mod reports;
