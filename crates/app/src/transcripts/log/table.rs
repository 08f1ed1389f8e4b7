//! Messages as the rows of a table, under headings such as `speaker,text`.

use serde_json::Value;

use super::objects::{SPEAKER_FIELDS, TEXT_FIELDS};
use crate::shared::files::{Row, Rows, choose_delimiter};

/// A spreadsheet may have a title above its headings.
const ROWS_SEARCHED: usize = 5;

/// An object for each row. None unless an early row names a speaker's column and a text's.
pub(crate) fn read(text: &str) -> Option<Result<Value, String>> {
    let take_headings = |rows: &mut Rows| rows.take(ROWS_SEARCHED).flatten().find_map(as_headings);
    let delimiter = choose_delimiter(|delimiter| take_headings(&mut Rows::new(text, delimiter)).is_some())?;
    let mut rows = Rows::new(text, delimiter);
    let headings = take_headings(&mut rows)?;
    let object = |(_, cells): Row| headings.iter().cloned().zip(cells).collect::<Value>();
    Some(rows.map(|row| row.map(object)).collect())
}

fn as_headings((_, cells): Row) -> Option<Vec<String>> {
    let headings: Vec<String> = cells.iter().map(|cell| cell.trim().to_lowercase()).collect();
    let has = |fields: &[&str]| headings.iter().any(|heading| fields.contains(&heading.as_str()));
    (has(&SPEAKER_FIELDS) && has(&TEXT_FIELDS)).then_some(headings)
}
