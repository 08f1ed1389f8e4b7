//! A discussion as agent frameworks and meeting tools write it down. A format is known by its marks, or the user is asked.

mod chosen;
mod console;
mod entries;
mod kinds;
mod known;
mod parts;
mod plain;
mod python;
mod reading;
mod roles;
mod tools;
mod unspoken;

pub use chosen::{MESSAGES, SPEAKER, TEXT};
pub use entries::{Log, LogEntry, Message};
pub use kinds::KINDS;
pub use plain::{PROMPT_ENDS, SPEAKERS};
pub use reading::LogReading;
pub use roles::Aside;
pub use tools::AGENT_TOOLS;

use serde_json::Value;

use crate::{
    shared::{
        choosing::{Answer, table_in},
        files::{json, without_fence},
        text::number::grouped,
    },
    t,
};

pub const MAX_CHARACTERS: usize = 500_000;

/// `topics` are the task's options and criteria. A line such as "Mill Yard: lowest rent" may well name no speaker.
pub fn read(text: &str, topics: &[String], answer: &Answer) -> Result<LogReading, String> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(t!("transcript.too-long", limit = grouped(MAX_CHARACTERS)));
    }
    let plain = without_colours(text).replace("\r\n", "\n").replace('\r', "\n");
    let text = without_fence(&plain).trim();
    if let Some(data) = data_in(text) {
        return read_data(&data?, answer);
    }
    if let Some(captions) = plain::read_captions(text, topics, answer) {
        return Ok(captions);
    }
    if let Some(entries) = console::read(text) {
        return Ok(tools::ask(entries.without_user(), answer));
    }
    match table_in(text, chosen::is_usual_field) {
        Some(rows) => read_data(&rows?, answer),
        None => Ok(plain::read(text, topics, answer)),
    }
}

fn read_data(data: &Value, answer: &Answer) -> Result<LogReading, String> {
    let Some(entries) = known::read(data) else { return chosen::read(data, answer) };
    // The user's own choice of a list outranks our knowledge of the format.
    if !answer.menus.is_empty()
        && let Ok(reading) = chosen::read(data, answer)
        && reading.is_settled()
    {
        return Ok(reading);
    }
    Ok(tools::ask(entries?.without_user(), answer))
}

/// JSON, JSON lines, or what Python prints. Several values in a row make a list.
fn data_in(text: &str) -> Option<Result<Value, String>> {
    let values = if is_json(text) {
        json::parse_all(text).or_else(|problem| python::parse_all(text).ok_or(problem))
    } else if python::is_printed(text) {
        python::parse_all(text).ok_or_else(|| t!("log.broken-python"))
    } else {
        return None;
    };
    Some(values.map(|mut values| if values.len() == 1 { values.remove(0) } else { values.into() }))
}

/// JSON under a comment counts too, so that it is refused and not read as one long message.
fn is_json(text: &str) -> bool {
    let comments: usize = text.split_inclusive('\n').take_while(|line| line.starts_with("//")).map(str::len).sum();
    let text = text[comments..].trim_start();
    let opens_list = |rest: &str| rest.trim_start().starts_with(['{', '[', ']', '"']);
    text.starts_with('{') || text.strip_prefix('[').is_some_and(opens_list)
}

/// A log keeps the escape codes that coloured it in a terminal.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let first = parts.next();
    let after_code = parts.map(|part| {
        let end = part.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        end.strip_prefix(['m', 'K']).unwrap_or(part)
    });
    first.into_iter().chain(after_code).collect()
}
