//! A teacher's file as one text, which is all that the importer keeps of it.

use super::{
    grid::{Grid, MOST_COLUMNS},
    role_tables,
};
use crate::{
    shared::files::{Content, Row, json, without_fence},
    t,
    templates::import::outcome::{Import, MAX_FILE_BYTES},
};

const MOST_BLANK_ROWS: usize = 100;

pub(super) struct Source {
    pub text: String,
    /// What the file had that the text has not.
    pub notes: Vec<String>,
}

impl Source {
    pub(super) fn of(content: &Content) -> Result<Self, String> {
        match content {
            Content::Text(file) if file.text.len() > MAX_FILE_BYTES => Err(Import::too_large().problems.concat()),
            Content::Text(file) => Ok(Self { text: plain(&file.text), notes: Vec::from_iter(file.note()) }),
            Content::Sheets(sheets) => Ok(Self::of_workbook(&json::parse(sheets.get())?)),
            Content::Error(id) => Err(Content::problem(id)),
        }
    }

    /// The first sheet that is a table, or else the first that has anything. Hidden ones come last.
    fn of_workbook(sheets: &serde_json::Value) -> Self {
        let text =
            |sheet: &serde_json::Value| tabbed(serde_json::from_value(sheet["rows"].clone()).unwrap_or_default());
        let mut sheets: Vec<_> = json::items(sheets).iter().map(|sheet| (sheet, text(sheet))).collect();
        sheets.retain(|(_, text)| !text.is_empty());
        sheets.sort_by_cached_key(|(sheet, text)| {
            let grid = Grid::find(text).ok().flatten();
            (!grid.as_ref().is_some_and(Grid::names_facts), grid.is_none(), sheet["hidden"] == true)
        });
        let mut sheets = sheets.into_iter();
        let text = sheets.next().map(|(_, text)| text).unwrap_or_default();
        let skipped = sheets.map(|(sheet, _)| t!("exercise.skipped-sheet", name = json::string(&sheet["name"])));
        Self { text, notes: skipped.collect() }
    }
}

/// With one kind of line break, tabs for the bars of a Markdown table, and lists for each role's own table.
fn plain(text: &str) -> String {
    let text = without_fence(text).replace("\r\n", "\n").replace('\r', "\n");
    let line = |line: &str| match line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) {
        Some(rule) if rule.contains("--") && !rule.contains(char::is_alphanumeric) => None,
        Some(cells) => Some(cells.replace('|', "\t")),
        None => Some(line.to_owned()),
    };
    let text = text.lines().filter_map(line).collect::<Vec<_>>().join("\n");
    role_tables::as_lists(&text).unwrap_or(text)
}

/// As the rows would be if they were copied and pasted. Each keeps its number.
fn tabbed(rows: Vec<Row>) -> String {
    let width = rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let quoted = |cell: &String| match cell.contains(['\t', '\n', '\r']) || cell.trim_start().starts_with('"') {
        true => ["\"", &cell.replace('"', "\"\""), "\""].concat(),
        false => cell.clone(),
    };
    let mut text = String::new();
    let mut last = 1;
    for (number, cells) in rows {
        text += &"\n".repeat(number.saturating_sub(last).clamp(usize::from(!text.is_empty()), MOST_BLANK_ROWS));
        text += &cells.iter().map(quoted).collect::<Vec<_>>().join("\t");
        text += &"\t".repeat(width.min(MOST_COLUMNS).saturating_sub(cells.len()));
        last = number;
    }
    text
}
