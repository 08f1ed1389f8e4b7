//! The application layer, over a store in memory that can fail.

mod arrange;
mod board;
mod depot;
mod forms;
mod local;
mod money;
mod office;
mod recording;
mod records;
mod reports;
mod runs;
mod sentences;
mod shelf;
mod story;
mod world;
