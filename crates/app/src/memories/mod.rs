//! The user's own code, which is a memory or a whole pipeline: the cases that go out, and what comes back.

pub mod briefings;
pub mod cases;
pub mod corrections;
pub mod free_text;
pub mod matched;
pub mod memory_file;
pub mod own_code;
pub mod saved;
mod speech;
pub mod trace;
