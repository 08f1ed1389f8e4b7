//! A whole team of the user's, from its briefings to the gate.

mod briefings;
mod gate;
mod remember;
mod team;
mod trace;
