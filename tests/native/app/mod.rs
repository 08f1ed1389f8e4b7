//! The application layer, over a store in memory that can fail.

mod arrange;
mod board;
mod records;
mod sentences;
mod shelf;
mod story;
mod world;
