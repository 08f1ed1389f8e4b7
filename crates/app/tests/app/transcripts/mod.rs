//! Checks of transcripts.

mod checks;
mod logs;
