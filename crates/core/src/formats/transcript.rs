//! A pasted discussion: `Name: text` lines, or chat messages as a JSON array or one to a line.

use serde_json::Value;

use super::json;
use crate::{
    engine::template::same_name,
    llm::{matching::check::Message, thinking},
    t,
    text::number::grouped,
};

pub const MAX_CHARACTERS: usize = 500_000;
const SPEAKER_FIELDS: [&str; 7] = ["name", "speaker", "agent", "sender", "source", "author", "role"];
const TEXT_FIELDS: [&str; 3] = ["content", "text", "message"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub messages: Vec<Message>,
    /// System prompts are left out: they list an agent's facts without anyone saying them.
    pub instructions: usize,
}

/// `options` keeps a line such as "Mill Yard: lowest rent" from being taken for a speaker.
pub fn parse(text: &str, options: &[String]) -> Result<Transcript, String> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(t!("transcript.too-long", limit = grouped(MAX_CHARACTERS)));
    }
    let plain = without_colours(text);
    let text = super::without_fence(&plain).trim();
    let mut messages = if is_json(text) { from_json(&json_or_json_lines(text)?)? } else { from_lines(text, options) };
    messages.iter_mut().for_each(|message| message.text = thinking::speech(&message.text));
    let count = messages.len();
    messages.retain(|message| !is_instruction(&message.speaker));
    Ok(Transcript { instructions: count - messages.len(), messages })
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
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    json::parse(text).or_else(|problem| lines.map(json::parse).collect::<Result<_, _>>().map_err(|_| problem))
}

fn is_instruction(speaker: &str) -> bool {
    ["system", "developer"].iter().any(|role| speaker.trim().eq_ignore_ascii_case(role))
}

fn from_json(value: &Value) -> Result<Vec<Message>, String> {
    let items = value.as_array().or(value["messages"].as_array()).ok_or_else(|| t!("transcript.not-a-list"))?;
    let message = |(item, number): (&Value, usize)| {
        let content = TEXT_FIELDS.iter().find_map(|field| item.get(field)).or(item.is_string().then_some(item));
        let text = match content.ok_or_else(|| t!("transcript.no-text", number = number))? {
            Value::Array(parts) => {
                parts.iter().filter_map(|part| part["text"].as_str().or(part.as_str())).collect::<Vec<_>>().join("\n")
            }
            Value::String(text) => text.clone(),
            // A tool call has no text.
            Value::Null => String::new(),
            _ => return Err(t!("transcript.no-text", number = number)),
        };
        let name = |field: &&str| {
            item[field]
                .as_str()
                .filter(|name| !name.trim().is_empty())
                .map(str::to_owned)
                .or(item[field].as_u64().map(|id| id.to_string()))
        };
        let speaker =
            name(&"role").filter(|role| is_instruction(role)).or_else(|| SPEAKER_FIELDS.iter().find_map(name));
        Ok(Message { speaker: speaker.unwrap_or_else(|| t!("transcript.unnamed")), text })
    };
    items.iter().zip(1..).map(message).collect()
}

/// A line that names no speaker goes on with the message before.
fn from_lines(text: &str, options: &[String]) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    for line in with_thoughts_emptied(text).split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
        match (
            spoken(line).filter(|(name, _)| !options.iter().any(|option| same_name(option, name))),
            messages.last_mut(),
        ) {
            (Some((speaker, text)), _) => messages.push(Message { speaker: speaker.to_owned(), text: text.to_owned() }),
            (None, Some(last)) => last.text.extend(["\n", line]),
            (None, None) => messages.push(Message { speaker: t!("transcript.unnamed"), text: line.to_owned() }),
        }
    }
    messages
}

/// Inside a thought, a line such as "Draft: Mill Yard" names no speaker.
fn with_thoughts_emptied(text: &str) -> String {
    let (mut joined, mut rest) = (String::new(), text);
    while let Some((start, length)) = thinking::next_thought(rest) {
        joined.extend([&rest[..start], "<think></think>"]);
        rest = &rest[start + length..];
    }
    joined + rest
}

/// The parts of "Ann: text", "**Ann:** text", "[10:02] Ann: text" or "[A1] text".
fn spoken(line: &str) -> Option<(&str, &str)> {
    let is_name =
        |name: &str| name.contains(char::is_alphabetic) && name.chars().count() <= 40 && name.split(' ').count() <= 4;
    let bracketed = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    let (name, text) = match bracketed {
        Some((inside, rest)) if inside.starts_with(char::is_alphabetic) => (inside, rest.trim_start_matches(':')),
        _ => bracketed
            .map_or(line, |(_, rest)| rest)
            .split_once([':', '：'])
            .filter(|(_, text)| !text.starts_with("//"))?,
    };
    let name = name.trim_matches(['*', '_', '#', '>', '-', ' ', '\t']);
    // In "opens at 9:30", the colon is part of a time.
    let is_time =
        name.ends_with(|last: char| last.is_ascii_digit()) && text.starts_with(|first: char| first.is_ascii_digit());
    (is_name(name) && !is_time).then(|| (name, text.trim_start_matches(['*', '_']).trim()))
}
