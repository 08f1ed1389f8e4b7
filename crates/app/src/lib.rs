//! What a user does, as plain Rust with no browser in it. Each folder is a feature.
//!
//! The page and the program read these values and send them events. `docs/architecture.md` has the map.

pub mod backup;
pub mod classes;
pub mod lesson;
pub mod local_model;
pub mod memories;
pub mod models;
pub mod play;
pub mod recorded;
pub mod runs;
pub mod shared;
pub mod studies;
pub mod templates;
pub mod transcripts;
