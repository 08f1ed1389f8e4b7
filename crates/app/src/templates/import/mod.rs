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
        files::{Content, Rows, json, kind, without_fence},
        text::number::grouped,
    },
    t,
};
use outcome::{Import, MAX_FILE_BYTES, MAX_TEMPLATES, MAX_UNKNOWN_NAMES};

/// A parsed value takes many times the room of its text. The largest file of real templates has half as many.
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
    let has_header = |&delimiter: &u8| {
        Rows::new(text, delimiter)
            .map_while(Result::ok)
            .take(table::HEADER_SEARCH_ROWS)
            .any(|(_, cells)| table::is_header(&cells))
    };
    let is_json = text.trim_start().starts_with(['{', '[']);
    if let Some(problem) = is_json.then(|| json_problem(text)).flatten() {
        return Import::refused(problem);
    }
    match is_json.then(|| json::parse(text)) {
        Some(Ok(value)) => from_json(&value, pace).await,
        // A table's title may open with a bracket too.
        unread => match ([b'\t', b';', b',', b'|'].into_iter().find(has_header), unread) {
            (Some(delimiter), _) => table::read(&mut Rows::new(text, delimiter), pace).await,
            (None, Some(Err(problem))) => Import::refused(problem),
            (None, _) if text.trim().is_empty() => Import::refused(t!("import.empty")),
            (None, _) => Import::refused(t!("table.no-header")),
        },
    }
}

/// What can be told without parsing the whole text.
pub fn json_problem(text: &str) -> Option<String> {
    let first = text.lines().next().filter(|line| line.len() < MAX_FILE_BYTES / 8).unwrap_or_default();
    // An object takes the room of several plain values.
    let values: usize = text
        .bytes()
        .map(|byte| usize::from(byte == b',') + 8 * usize::from(byte == b'{') + 2 * usize::from(byte == b'['))
        .sum();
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
        let is_hiddenbench = hiddenbench::is_task(item);
        unknown.extend(if is_hiddenbench {
            hiddenbench::unknown_keys(item)
        } else {
            template_file::unknown_keys(item)
        });
        match if is_hiddenbench { hiddenbench::read(item) } else { template_file::read_imported(item) } {
            Ok(template) => import.templates.push(template),
            Err(problems) => {
                let name = ["title", "name", "id"].iter().find_map(|field| item[field].as_str());
                let name = name.map_or_else(|| number.to_string(), |name| excerpt(name, 40));
                import
                    .problems
                    .extend(problems.iter().map(|problem| t!("import.in-template", name = name, problem = problem)));
            }
        }
    }
    import
        .notes
        .extend(unknown.into_iter().take(MAX_UNKNOWN_NAMES).map(|key| t!("import.extra-key", key = excerpt(key, 40))));
    import
}
