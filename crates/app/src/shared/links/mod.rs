//! The part of an address after `#`, and what several features put there.

pub mod fragment;
mod mending;
pub mod payload;
mod percent;
mod settings_link;
pub mod study_link;

pub use settings_link::{read_shared_settings, write_shared_settings};
