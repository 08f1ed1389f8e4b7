//! A discussion as agent frameworks and meeting tools write it down.

mod captions;
mod console;
mod messages;
mod objects;
mod script;
mod table;

pub use messages::{Aside, Log, Message};

use serde_json::Value;

use crate::{
    shared::{
        files::{json, without_fence},
        text::number::grouped,
    },
    t,
};

pub const MAX_CHARACTERS: usize = 500_000;

/// `options` keeps a line such as "Mill Yard: lowest rent" from being taken for a speaker.
pub fn read(text: &str, options: &[String]) -> Result<Log, String> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(t!("transcript.too-long", limit = grouped(MAX_CHARACTERS)));
    }
    let plain = without_colours(text).replace("\r\n", "\n").replace('\r', "\n");
    let text = without_fence(&plain).trim();
    if is_json(text) {
        return objects::read(&json_or_json_lines(text)?);
    }
    if let Some(rows) = table::read(text) {
        return objects::read(&rows?);
    }
    Ok(captions::read(text).or_else(|| console::read(text)).unwrap_or_else(|| script::read(text, options)))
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

/// JSON under a comment counts too, so that it is refused and not read as one long message.
fn is_json(text: &str) -> bool {
    let comments: usize = text.split_inclusive('\n').take_while(|line| line.starts_with("//")).map(str::len).sum();
    let text = text[comments..].trim_start();
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', ']', '"']))
}

fn json_or_json_lines(text: &str) -> Result<Value, String> {
    let lines = || text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let is_lines = lines().next().is_some_and(|(_, first)| json::parse(first).is_ok());
    // The blank lines put a fault at its place in the whole text.
    let parse_line = |(number, line)| json::parse(line).or_else(|_| json::parse(&("\n".repeat(number) + line)));
    json::parse(text).or_else(|problem| if is_lines { lines().map(parse_line).collect() } else { Err(problem) })
}
