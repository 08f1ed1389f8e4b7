//! A teacher's own exercise, from a table, a grid of ticks, lists under headings, or our JSON.
//!
//! What the file does not say is left open in the [`Draft`], for the teacher to answer.

mod draft;
mod lists;
mod table;

pub use draft::{Draft, DraftFact, Lean, OpenQuestion};

use engine::{AGENTS, FACTS};
use llm::shorten::excerpt;

use crate::{
    shared::files::{Content, Row, Rows, check_version, choose_delimiter, json, without_fence},
    t,
    templates::{
        import::{
            from_content, json_problem,
            outcome::{Import, MAX_FILE_BYTES},
        },
        template_file,
    },
};
use draft::too_many_roles;

/// A draft, and what was passed over on the way to it.
pub type DraftResult = Result<(Draft, Vec<String>), String>;

pub fn read(content: &Content) -> DraftResult {
    match content {
        Content::Text(file) => from_text(&file.text, Vec::from_iter(file.note())),
        Content::Sheets(sheets) => from_sheets(&json::parse(sheets.get())?),
        Content::Error(id) => Err(Content::problem(id)),
    }
}

fn from_text(text: &str, mut notes: Vec<String>) -> DraftResult {
    if text.len() > MAX_FILE_BYTES {
        return Err(Import::too_large().problems.concat());
    }
    let text = without_fence(text);
    let is_table = |delimiter| table::has_header(&mut Rows::new(text, delimiter).map_while(Result::ok));
    let draft = match choose_delimiter(is_table) {
        _ if text.trim_start().starts_with(['{', '[']) => from_json(text, &mut notes)?,
        Some(delimiter) => table::read(&Rows::new(text, delimiter).collect::<Result<Vec<_>, _>>()?, &mut notes)?,
        None => lists::read(text, &mut notes)?,
    };
    within_limits(draft, notes)
}

fn from_sheets(sheets: &serde_json::Value) -> DraftResult {
    let mut draft = None;
    let mut notes = Vec::new();
    for sheet in json::items(sheets) {
        let rows: Vec<Row> = serde_json::from_value(sheet["rows"].clone()).unwrap_or_default();
        if draft.is_none() && table::has_header(&mut rows.iter().cloned()) {
            draft = Some(table::read(&rows, &mut notes)?);
        } else if !rows.is_empty() {
            notes.push(t!("exercise.skipped-sheet", name = json::string(&sheet["name"])));
        }
    }
    within_limits(draft.ok_or_else(|| t!("exercise.no-facts"))?, notes)
}

fn from_json(text: &str, notes: &mut Vec<String>) -> Result<Draft, String> {
    json_problem(text).map_or(Ok(()), Err)?;
    let value = json::parse(text)?;
    if value["facts"].is_array() {
        check_version(&value["version"])?;
        check_weights(&value)?;
        return Ok(Draft::read(&value));
    }
    let import = from_content(&Content::pasted(text));
    let first = import.templates.first().ok_or_else(|| import.problems.join(" "))?;
    notes.extend((import.templates.len() + import.problems.len() > 1).then(|| t!("exercise.first-only")));
    Ok(Draft::read(&template_file::write(first)))
}

/// No question asks for a weight, so one that cannot be read would be lost in silence.
fn check_weights(value: &serde_json::Value) -> Result<(), String> {
    for (fact, number) in json::items(&value["facts"]).iter().zip(1_usize..) {
        let weight = &fact["weight"];
        if !weight.is_null() && template_file::read_weight(weight).is_none() {
            let found = excerpt(&weight.to_string(), 60);
            let wrong = t!("file.wrong", field = "weight", found = found, expected = t!("file.a-weight"));
            return Err([t!("file.in-fact", number = number), wrong].join(" "));
        }
    }
    Ok(())
}

fn within_limits(draft: Draft, notes: Vec<String>) -> DraftResult {
    match (draft.facts.len(), draft.roles.len()) {
        (0, _) => Err(t!("exercise.no-facts")),
        (count, _) if count > *FACTS.end() => {
            Err(t!("template.facts", count = count, least = FACTS.start(), most = FACTS.end()))
        }
        (_, roles) if roles > *AGENTS.end() => Err(too_many_roles()),
        _ => Ok((draft, notes)),
    }
}
