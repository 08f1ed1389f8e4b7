//! The application layer, over a store in memory that can fail.

mod arrange;
mod board;
mod forms;
mod money;
mod office;
mod records;
mod reports;
mod runs;
mod sentences;
mod shelf;
mod story;
mod world;
