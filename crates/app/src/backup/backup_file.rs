//! A backup: a header line, then one line for each stored record, damaged ones included. Keys for models are not records.

use crate::{
    shared::files::{VERSION, check_version, json, kind},
    t,
};

/// More than the page has the memory to write, so that every backup can be restored.
pub const MAX_FILE_BYTES: usize = 2000 << 20;
/// Marks a record that lives among the browser's small settings and not in the database.
pub const SETTING_PREFIX: &str = "setting/";
/// The settings that a backup carries. The remembered API key is deliberately not among them.
pub const SETTINGS: [&str; 4] = ["endpoint", "language", "lesson", "public-address"];

pub fn header() -> String {
    json::object(vec![("kind", kind::BACKUP.into()), ("version", VERSION.into())]).to_string() + "\n"
}

/// The count shows a restore whether the file is whole.
pub fn counted_header(records: usize) -> String {
    json::object(vec![("kind", kind::BACKUP.into()), ("version", VERSION.into()), ("records", records.into())])
        .to_string()
        + "\n"
}

/// None for a backup of the first release.
pub fn promised_records(header: &str) -> Option<usize> {
    json::count(&json::parse(header).ok()?["records"]).map(|count| count as usize)
}

pub fn check_header(line: &str) -> Result<(), String> {
    let header =
        json::parse(line).ok().filter(|header| header["kind"] == kind::BACKUP).ok_or_else(|| t!("backup.not-one"))?;
    check_version(&header["version"])
}

pub fn write_record(key: &str, text: &str) -> String {
    json::object(vec![("key", key.into()), ("text", text.into())]).to_string() + "\n"
}

pub fn read_record(line: &str) -> Option<(String, String)> {
    let record = json::parse(line).ok()?;
    Some((record["key"].as_str()?.to_owned(), record["text"].as_str()?.to_owned()))
}
