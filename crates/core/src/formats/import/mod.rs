//! Templates from a user's file: our JSON, HiddenBench's JSON, or a table.

mod cells;
mod content;
pub mod exercise;
mod hiddenbench;
mod table;
mod workbook;

use std::collections::BTreeSet;

pub use content::Content;
use futures::FutureExt;
use serde_json::Value;

use super::{Problems, backup, csv, json, run_file, template_file};
use crate::{
    engine::{
        pace::{Pace, Unhurried},
        template::{MAX_TITLE_CHARACTERS, Template},
    },
    t,
    text::{excerpt, number::grouped},
};

pub const MAX_FILE_BYTES: usize = 20 << 20;
pub const MAX_TEMPLATES: usize = 5_000;
/// A parsed value takes many times the room of its text. The largest file of real templates has half as many.
const MAX_VALUES: usize = 4_000_000;
/// Of the keys or columns that were passed over, this many are named.
const MAX_UNKNOWN_NAMES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    /// Those that had no problem.
    pub templates: Vec<Template>,
    pub problems: Problems,
    /// What was passed over or guessed, so that nothing happens in silence.
    pub notes: Vec<String>,
}

impl Import {
    pub fn refused(problem: String) -> Self {
        Self { problems: vec![problem], ..Self::default() }
    }

    pub fn too_large() -> Self {
        Self::refused(t!("import.too-large", limit = MAX_FILE_BYTES >> 20))
    }

    fn too_many() -> Self {
        Self::refused(t!("import.too-many", limit = grouped(MAX_TEMPLATES)))
    }

    fn with_short_titles(mut self) -> Self {
        for template in
            self.templates.iter_mut().filter(|template| template.title.chars().count() > MAX_TITLE_CHARACTERS)
        {
            template.title = excerpt(&template.title, MAX_TITLE_CHARACTERS - 1);
            self.notes.push(t!("import.long-title", name = excerpt(&template.title, 40), limit = MAX_TITLE_CHARACTERS));
        }
        self
    }

    pub fn extend(&mut self, other: Import) {
        self.templates.extend(other.templates);
        self.problems.extend(other.problems);
        self.notes.extend(other.notes);
        if self.templates.len() > MAX_TEMPLATES {
            *self = Self::too_many();
        }
    }
}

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
    let text = super::without_fence(text);
    let has_header = |&delimiter: &u8| {
        csv::Rows::new(text, delimiter)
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
            (Some(delimiter), _) => table::read(&mut csv::Rows::new(text, delimiter), pace).await,
            (None, Some(Err(problem))) => Import::refused(problem),
            (None, _) if text.trim().is_empty() => Import::refused(t!("import.empty")),
            (None, _) => Import::refused(t!("table.no-header")),
        },
    }
}

/// What can be told without parsing the whole text.
fn json_problem(text: &str) -> Option<String> {
    let first = text.lines().next().filter(|line| line.len() < MAX_FILE_BYTES / 8).unwrap_or_default();
    // An object takes the room of several plain values.
    let values: usize = text
        .bytes()
        .map(|byte| usize::from(byte == b',') + 8 * usize::from(byte == b'{') + 2 * usize::from(byte == b'['))
        .sum();
    match () {
        () if values > MAX_VALUES => Some(t!("import.too-many-values", limit = grouped(MAX_TEMPLATES))),
        () if backup::check_header(first).is_ok() => Some(t!("import.is-backup")),
        () if run_file::is_header(first) => Some(t!("import.is-run")),
        () => None,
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
        pace.breathe(number as f64 / items.len() as f64).await;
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
