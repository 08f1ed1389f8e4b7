//! Everything but API keys and brokers' logins, out to one file and back.

pub mod backup_file;
mod restoration;

pub use restoration::{Restoration, RestoredSetting, write};
