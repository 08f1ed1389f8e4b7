//! Classes.

mod class;
mod codes;
mod exercises;
mod groups;
mod handouts;
mod leaks;
mod live;
mod rosters;
