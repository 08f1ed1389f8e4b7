//! The state that every feature may use: small handles of signals, which components find in their context.

#[macro_use]
pub mod loading;

mod drafts;
mod job;
pub mod language;
mod navigation;
mod notices;
mod stored_records;

pub use drafts::Drafts;
pub use job::{Job, spawn};
pub use navigation::{Navigation, PUBLIC_ADDRESS_SETTING, Visit, public_address};
pub use notices::{Notice, Notices, Offer};
pub use stored_records::StoredRecords;
