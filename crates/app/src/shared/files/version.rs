//! Refuses what a later release wrote. What earlier ones wrote is converted in each feature's `legacy/`.

use super::json;
use crate::t;

/// The version of every format that this release writes, except a run's header.
pub const VERSION: u64 = 1;

/// Refuses a file or record from a later release. One without a version is taken as the first.
pub fn check_version(version: &serde_json::Value) -> Result<(), String> {
    match json::count(version).map(u64::from) {
        Some(1..=VERSION) => Ok(()),
        Some(newer @ 1..) => Err(t!("file.newer", version = newer, known = VERSION)),
        None if version.is_null() => Ok(()),
        _ => Err(t!("file.bad-version")),
    }
}
