//! Records that outlive the page.

mod outbox;
mod records;
mod stamp;
mod store;

pub use records::{ReadRecords, Records, Unsaved};
pub use stamp::Stamp;
pub use store::{Change, Damage, Record, Store, StoreError};
