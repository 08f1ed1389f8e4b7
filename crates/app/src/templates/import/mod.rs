//! Templates from a user's file: our JSON, HiddenBench's JSON, or a table.

pub mod cells;
mod hiddenbench;
pub mod outcome;
mod table;
mod workbook;

pub use table::HEADER_SEARCH_ROWS;

use std::collections::BTreeSet;

use engine::{Pace, Unhurried};
use futures::FutureExt;
use llm::shorten::excerpt;
use serde_json::Value;

use super::template_file;
use crate::{
    shared::{
        files::{Content, Rows, choose_delimiter, json, kind, without_fence},
        text::number::grouped,
    },
    t,
};
use outcome::{Import, MAX_FILE_BYTES, MAX_TEMPLATES, MAX_UNKNOWN_NAMES};

/// A parsed value takes many times the memory of its text. The largest file of real templates has half as many.
const MAX_VALUES: usize = 4_000_000;

pub fn from_content(content: &Content) -> Import {
    read(content, &Unhurried).now_or_never().unwrap_or_default()
}

/// [`from_content`], sharing the thread. Of a workbook, every sheet that has our header is read.
pub async fn read(content: &Content, pace: &dyn Pace) -> Import {
    let import = match content {
        Content::Text(file) => {
            let mut import = read_text(&file.text, pace).await;
            import.notes.extend(file.note());
            import
        }
        Content::Sheets(sheets) => workbook::read(sheets, pace).await,
        Content::Error(id) => Import::refused(Content::problem(id)),
    };
    import.with_short_titles()
}

async fn read_text(text: &str, pace: &dyn Pace) -> Import {
    if text.len() > MAX_FILE_BYTES {
        return Import::too_large();
    }
    let text = without_fence(text);
    let mut unread_json = None;
    if text.trim_start().starts_with(['{', '[']) {
        if let Some(problem) = json_problem(text) {
            return Import::refused(problem);
        }
        match json::parse(text) {
            Ok(value) => return from_json(&value, pace).await,
            // A table's title may open with a bracket too.
            Err(problem) => unread_json = Some(problem),
        }
    }
    if let Some(delimiter) = table_delimiter(text) {
        return table::read(&mut Rows::new(text, delimiter), pace).await;
    }
    if text.trim().is_empty() {
        return Import::refused(t!("import.empty"));
    }
    Import::refused(unread_json.unwrap_or_else(|| t!("table.no-header")))
}

/// None if no early row is our header. A table of templates may also have bars between its cells.
fn table_delimiter(text: &str) -> Option<u8> {
    let fits = |delimiter| table::has_header(&mut Rows::new(text, delimiter).map_while(Result::ok));
    choose_delimiter(fits).or_else(|| fits(b'|').then_some(b'|'))
}

/// What can be told without parsing the whole text.
pub fn json_problem(text: &str) -> Option<String> {
    let first = text.lines().next().filter(|line| line.len() < MAX_FILE_BYTES / 8).unwrap_or_default();
    // An object takes the memory of several plain values.
    let weight = |byte: u8| match byte {
        b'{' => 8,
        b'[' => 2,
        b',' => 1,
        _ => 0,
    };
    let values: usize = text.bytes().map(weight).sum();
    if values > MAX_VALUES {
        Some(t!("import.too-many-values", limit = grouped(MAX_TEMPLATES)))
    } else if kind::is_header_of(kind::BACKUP, first) {
        Some(t!("import.is-backup"))
    } else if kind::is_header_of(kind::RUN, first) {
        Some(t!("import.is-run"))
    } else {
        None
    }
}

async fn from_json(value: &Value, pace: &dyn Pace) -> Import {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let mut import = match items.len() {
        0 => return Import::refused(t!("import.empty")),
        1..=MAX_TEMPLATES => Import::default(),
        _ => return Import::too_many(),
    };
    let mut unknown = BTreeSet::new();
    for (item, number) in items.iter().zip(1_usize..) {
        pace.yield_now(number as f64 / items.len() as f64).await;
        let read = if hiddenbench::is_task(item) {
            unknown.extend(hiddenbench::unknown_keys(item));
            hiddenbench::read(item)
        } else {
            unknown.extend(template_file::unknown_keys(item));
            import.gives_weights |= template_file::gives_weights(item);
            template_file::read_imported(item)
        };
        match read {
            Ok(template) => import.templates.push(template),
            Err(problems) => {
                let name = ["title", "name", "id"].iter().find_map(|field| item[field].as_str());
                let name = name.map_or_else(|| number.to_string(), |name| excerpt(name, 40));
                for problem in problems {
                    import.problems.push(t!("import.in-template", name = name, problem = problem));
                }
            }
        }
    }
    for key in unknown.into_iter().take(MAX_UNKNOWN_NAMES) {
        import.notes.push(t!("import.extra-key", key = excerpt(key, 40)));
    }
    import
}
