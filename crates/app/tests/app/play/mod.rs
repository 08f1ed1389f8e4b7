//! The board.

mod arrange;
mod board;
mod own_decision;
mod panels;
mod rewording;
mod sentences;
mod story;
