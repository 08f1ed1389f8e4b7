//! Memories that the user's own code made: the cases that go out, and the texts that come back.

pub mod cases;
pub mod corrections;
pub mod free_text;
pub mod matched;
pub mod memory_file;
pub mod saved;
