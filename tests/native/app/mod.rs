//! The application layer, over a store in memory that can fail.

mod arrange;
mod audit;
mod backup;
mod board;
mod checks;
mod classes;
mod depot;
mod forms;
mod labelling;
mod learning;
mod live_class;
mod local;
mod money;
mod office;
mod own;
mod play;
mod recording;
mod records;
mod reports;
mod runs;
mod sentences;
mod shelf;
mod story;
mod world;
