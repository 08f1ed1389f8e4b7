mod briefings;
mod gate;
mod remember;
mod team;
mod trace;
