//! The vault and the settings as the views built from `widgets` use them, with failures as sentences.

pub use hidden_profile_core::app::store::Change;

use super::app;
use crate::{
    browser::{database::store_error, storage::Storage},
    t,
};

/// Gives each record under a prefix to `take`. Those that it refuses are reported and stay stored.
/// If the store cannot be read, `take` still gets the records that wait in memory.
pub async fn read_each(prefix: &str, take: &mut dyn FnMut(&str, &str) -> Result<(), String>) -> Result<(), String> {
    let (reading, mut damaged) = (app().vault.read(prefix).await, Vec::new());
    for (key, text) in reading.records {
        damaged.extend(take(&key, &text).err().map(|cause| (key, cause)));
    }
    if let Some((key, cause)) = damaged.first() {
        app().notices.refuse(t!("storage.damaged", count = damaged.len(), key = key, cause = cause));
    }
    reading.failure.map_or(Ok(()), |failure| Err(failure.to_string()))
}

pub fn setting(key: &str) -> Option<String> {
    Storage::Lasting.get(key)
}

pub fn save_setting(key: &str, value: Option<&str>) {
    if let (Err(cause), Some(_)) = (Storage::Lasting.set(key, value), value) {
        app().notices.refuse(t!("storage.setting-lost", cause = store_error(cause)));
    }
}
