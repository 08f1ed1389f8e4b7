//! Everything that crosses the app's edge: links, files and stored records.
//!
//! Outside data comes out of here valid, or as a list of problems. Nothing that a user supplies may cause a panic.

pub mod backup;
pub mod broker;
pub mod builtin;
pub mod code;
pub mod cohort_file;
pub mod connection;
pub mod csv;
pub mod exercise_file;
pub mod fragment;
pub mod import;
pub mod invitation;
pub mod json;
pub mod lines;
pub mod log;
pub mod memories;
mod mending;
pub mod model_manifest;
pub mod payload;
pub mod play_link;
pub mod report_code;
pub mod returns_file;
pub mod roster;
pub mod round_csv;
pub mod run_entries;
pub mod run_exports;
pub mod run_file;
pub mod run_turn;
pub mod shelf;
pub mod study_csv;
pub mod study_link;
pub mod template_file;
pub mod template_table;

use crate::t;

/// The version of every format that this release writes, except a run's header.
pub const VERSION: u64 = 1;

/// Messages for the user, each naming a cause.
pub type Problems = Vec<String>;

/// Refuses a file or record from a later release. One without a version is taken as the first.
pub(crate) fn check_version(version: &serde_json::Value) -> Result<(), String> {
    match json::count(version).map(u64::from) {
        Some(1..=VERSION) => Ok(()),
        Some(newer @ 1..) => Err(t!("file.newer", version = newer, known = VERSION)),
        None if version.is_null() => Ok(()),
        _ => Err(t!("file.bad-version")),
    }
}

/// Pasted text without its byte order mark, or the code fence that a chat puts round it.
fn without_fence(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    fenced.map_or(text, |(_, inside)| inside)
}
