//! Small values that are needed at once. Either store may be blocked or full.

use super::{error_name, property, window};

const PREFIX: &str = "hidden-profile-playground/";

#[derive(Clone, Copy)]
pub enum Storage {
    /// Outlives the browser.
    Lasting,
    /// Outlives a reload of this tab only.
    Tab,
}

impl Storage {
    pub fn get(self, key: &str) -> Option<String> {
        self.open().ok()?.get_item(&[PREFIX, key].concat()).ok()?
    }

    /// Reads a value that is meant for one use.
    pub fn take(self, key: &str) -> Option<String> {
        let value = self.get(key)?;
        _ = self.set(key, None);
        Some(value)
    }

    /// None removes the value. An error is the browser's name for it.
    pub fn set(self, key: &str, value: Option<&str>) -> Result<(), String> {
        let storage = self.open()?;
        let key = [PREFIX, key].concat();
        let stored = match value {
            Some(value) => storage.set_item(&key, value),
            None => storage.remove_item(&key),
        };
        stored.map_err(error_name)
    }

    fn open(self) -> Result<web_sys::Storage, String> {
        let storage = match self {
            Storage::Lasting => window().local_storage(),
            Storage::Tab => window().session_storage(),
        };
        storage.map_err(error_name)?.ok_or_else(|| "SecurityError".to_owned())
    }
}

/// Whether a `storage` event is another tab's change to one of these values.
pub fn is_change_of(event: &web_sys::Event, keys: &[&str]) -> bool {
    let changed = property(event, "key").as_string().unwrap_or_default();
    changed.strip_prefix(PREFIX).is_some_and(|key| keys.contains(&key))
}
