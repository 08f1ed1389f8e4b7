//! Classes.

mod class;
mod codes;
mod exercises;
mod groups;
mod live;
