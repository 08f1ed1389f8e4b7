//! A run as it is stored, and as the lines of its file.

pub mod run_entries;
pub mod run_exports;
pub mod run_file;
pub mod run_turn;
