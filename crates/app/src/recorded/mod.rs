//! The small model's answers that ship with the site.

mod opinion;
mod recording;
mod replication;

pub use opinion::Opinion;
pub use recording::{BOARDS_PATH, MODEL, RUN_PATH, Recording, boards, design, is_in_run, question};
pub use replication::Replication;
