//! A backup: a header line, then one line for each stored record, damaged ones included. Keys for models are not records.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    classes::header_record::without_login,
    shared::{
        files::{VERSION, check_version, kind},
        storage::Record,
    },
    t,
};

/// More than the page has the memory to write, so that every backup can be restored.
pub const MAX_FILE_BYTES: usize = 2000 << 20;
/// Marks a record that lives among the browser's small settings and not in the database.
pub const SETTING_PREFIX: &str = "setting/";
/// The settings that a backup carries. The remembered API key is deliberately not among them.
pub const SETTINGS: [&str; 4] = [ENDPOINT_SETTING, "language", "lesson", "public-address"];
pub(super) const ENDPOINT_SETTING: &str = "endpoint";

#[derive(Serialize, Deserialize)]
pub struct BackupHeader {
    kind: String,
    /// The count shows a restore whether the file is whole. None for a backup of the first release.
    pub records: Option<usize>,
    #[serde(default)]
    version: Value,
}

#[derive(Serialize, Deserialize)]
struct RecordLine {
    key: String,
    text: String,
}

/// A class goes without its broker's login.
pub fn write(records: &[Record], write: &mut dyn FnMut(&str)) {
    write(&write_header(records.len()));
    for (key, text) in records {
        write(&write_record(key, &without_login(key, text)));
    }
}

pub fn write_header(records: usize) -> String {
    let header = BackupHeader { kind: kind::BACKUP.to_owned(), records: Some(records), version: VERSION.into() };
    serde_json::to_string(&header).unwrap_or_default() + "\n"
}

pub fn read_header(line: &str) -> Result<BackupHeader, String> {
    let header = serde_json::from_str::<BackupHeader>(line).ok().filter(|header| header.kind == kind::BACKUP);
    let header = header.ok_or_else(|| t!("backup.not-one"))?;
    check_version(&header.version)?;
    Ok(header)
}

pub fn write_record(key: &str, text: &str) -> String {
    let line = RecordLine { key: key.to_owned(), text: text.to_owned() };
    serde_json::to_string(&line).unwrap_or_default() + "\n"
}

pub fn read_record(line: &str) -> Option<(String, String)> {
    let RecordLine { key, text } = serde_json::from_str(line).ok()?;
    Some((key, text))
}
