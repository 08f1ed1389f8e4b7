//! The board.

mod arrange;
mod board;
mod panels;
mod sentences;
mod story;
