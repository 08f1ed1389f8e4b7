//! Messages as the rows of a table, under headings such as `speaker,text`.

use serde_json::Value;

use super::objects::{SPEAKER_FIELDS, TEXT_FIELDS};
use crate::formats::csv::{Row, Rows};

/// An object for each row. None unless the first row names a speaker's column and a text's.
pub fn read(text: &str) -> Option<Result<Value, String>> {
    [b',', b'\t', b';'].into_iter().find_map(|delimiter| {
        let mut rows = Rows::new(text, delimiter);
        let headings: Vec<String> = rows.next()?.ok()?.1.iter().map(|cell| cell.trim().to_lowercase()).collect();
        let has = |fields: &[&str]| headings.iter().any(|heading| fields.contains(&heading.as_str()));
        let object = |(_, cells): Row| headings.iter().cloned().zip(cells).collect::<Value>();
        (has(&SPEAKER_FIELDS) && has(&TEXT_FIELDS)).then(|| rows.map(|row| row.map(object)).collect())
    })
}
