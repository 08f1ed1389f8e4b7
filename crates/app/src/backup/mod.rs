//! Everything but API keys and brokers' logins, out to one file and back.

pub mod backup_file;
mod restoration;

pub use backup_file::write;
pub use restoration::{Restoration, RestoredSetting};
