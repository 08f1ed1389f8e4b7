//! Plans, statistics and what is made of them.

mod plans;
mod statistics;
