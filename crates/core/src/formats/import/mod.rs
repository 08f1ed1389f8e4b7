//! Templates from a user's file: our JSON, HiddenBench's JSON, or a table.

mod cells;
mod encoding;
mod hiddenbench;
mod table;

pub use encoding::decode;
use serde_json::Value;

use super::{Problems, csv, json, template_file};
use crate::{
    engine::template::Template,
    t,
    text::{excerpt, member, number::grouped},
};

pub const MAX_FILE_BYTES: usize = 20 << 20;
pub const MAX_TEMPLATES: usize = 5_000;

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

    pub fn extend(&mut self, other: Import) {
        self.templates.extend(other.templates);
        self.problems.extend(other.problems);
        self.notes.extend(other.notes);
        if self.templates.len() > MAX_TEMPLATES {
            *self = Self::too_many();
        }
    }
}

/// Whether the bytes must go through the workbook reader, and then [`from_workbook`].
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn from_bytes(bytes: &[u8]) -> Import {
    if bytes.len() > MAX_FILE_BYTES {
        return Import::too_large();
    }
    let (text, guess) = match decode(bytes) {
        Ok(decoded) => decoded,
        Err(problem) => return Import::refused(problem),
    };
    let text = super::without_fence(&text);
    let has_header = |&delimiter: &u8| {
        csv::Rows::new(text, delimiter)
            .map_while(Result::ok)
            .take(table::HEADER_SEARCH_ROWS)
            .any(|(_, cells)| table::is_header(&cells))
    };
    let is_json = text.trim_start().starts_with(['{', '[']);
    let mut import = match is_json.then(|| json::parse(text)) {
        Some(Ok(value)) => from_json(&value),
        // A table's title may open with a bracket too.
        unread => match ([b'\t', b';', b',', b'|'].into_iter().find(has_header), unread) {
            (Some(delimiter), _) => table::read(&mut csv::Rows::new(text, delimiter)),
            (None, Some(Err(problem))) => Import::refused(problem),
            (None, _) if text.trim().is_empty() => Import::refused(t!("import.empty")),
            (None, _) => Import::refused(t!("table.no-header")),
        },
    };
    import.notes.extend(guess.map(|encoding| t!("import.encoding", encoding = encoding)));
    import
}

fn from_json(value: &Value) -> Import {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let mut import = match items.len() {
        0 => return Import::refused(t!("import.empty")),
        1..=MAX_TEMPLATES => Import::default(),
        _ => return Import::too_many(),
    };
    for (item, number) in items.iter().zip(1_usize..) {
        match if hiddenbench::is_task(item) { hiddenbench::read(item) } else { template_file::read(item) } {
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
}

/// `answer` is what `src/xlsx` made of the file. Every sheet that has our header is read.
pub fn from_workbook(answer: &str) -> Import {
    let workbook = json::parse(answer).unwrap_or_default();
    if !workbook["sheets"].is_array() {
        return Import::refused(member("workbook", workbook["error"].as_str().unwrap_or("no-reader")));
    }
    let mut import = Import::default();
    for sheet in json::items(&workbook["sheets"]) {
        let row = |row: &Value| (json::count(&row[0]).unwrap_or(0) as usize, json::strings(&row[1]));
        let rows = || json::items(&sheet["rows"]).iter().map(row);
        let name = excerpt(&json::string(&sheet["name"]), 40);
        if rows().take(table::HEADER_SEARCH_ROWS).any(|(_, cells)| table::is_header(&cells)) {
            let mut read = table::read(&mut rows().map(Ok));
            read.problems
                .iter_mut()
                .for_each(|problem| *problem = t!("import.in-sheet", name = name, problem = problem));
            import.extend(read);
        } else if rows().next().is_some() {
            import.notes.push(t!("import.skipped-sheet", name = name));
        }
    }
    if import.templates.is_empty() && import.problems.is_empty() {
        Import::refused(t!("table.no-header"))
    } else {
        import
    }
}
