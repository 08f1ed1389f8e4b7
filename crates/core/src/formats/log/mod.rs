//! A discussion as agent frameworks and meeting tools write it down.

mod captions;
mod console;
mod objects;
mod script;
mod table;

use serde_json::Value;

use super::json;
use crate::{
    choices,
    llm::thinking,
    t,
    text::{Choice, number::grouped},
};

pub const MAX_CHARACTERS: usize = 500_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub speaker: String,
    pub text: String,
}

choices! {
    /// What a log holds that is not speech.
    Aside in "aside" {
        /// They list an agent's facts without anyone saying them.
        Instructions = "instructions",
        Thinking = "thinking",
        Tools = "tools",
        NoText = "no-text",
        /// A console's lines before its first message.
        Preamble = "preamble",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub messages: Vec<Message>,
    /// It has several lines and none names a speaker, so it may be in a shape that was not understood.
    pub is_shapeless: bool,
    asides: [usize; Aside::ALL.len()],
}

impl Aside {
    /// What a role, a type or a heading such as "ToolCallRequestEvent" marks its text as.
    fn of(kind: &str) -> Option<Self> {
        let kind = kind.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| kind.contains(word));
        match () {
            () if has(&["system", "developer"]) => Some(Self::Instructions),
            () if has(&["thought", "thinking", "reasoning"]) => Some(Self::Thinking),
            () if has(&["tool", "function", "_call"]) || kind.ends_with("event") => Some(Self::Tools),
            () => None,
        }
    }

    /// The same for a speaker's name, which must be the word itself: a "Systems engineer" speaks.
    fn of_speaker(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let roles = ["system", "system prompt", "tool", "function", "thought", "thinking"];
        Self::of(&name).filter(|_| roles.contains(&name.as_str()))
    }

    /// An agent may be named Developer, but that role is a system prompt's.
    fn of_role(role: &str) -> Option<Self> {
        Self::of_speaker(role).or(role.eq_ignore_ascii_case("developer").then_some(Self::Instructions))
    }
}

impl Log {
    pub fn count(&self, aside: Aside) -> usize {
        self.asides[aside as usize]
    }

    fn leave_out(&mut self, aside: Aside) {
        self.asides[aside as usize] += 1;
    }

    fn add(&mut self, speaker: Option<&str>, text: &str) {
        if let Some(aside) = speaker.and_then(Aside::of_speaker) {
            return self.leave_out(aside);
        }
        let spoken = spoken_fields(text);
        let speech = thinking::speech(spoken.as_deref().unwrap_or(text));
        if spoken.is_some() || thinking::has_thought(text) {
            self.leave_out(Aside::Thinking);
        }
        if !speech.is_empty() {
            let speaker = speaker.map_or_else(|| t!("transcript.unnamed"), |name| name.trim().to_owned());
            self.messages.push(Message { speaker, text: speech });
        }
    }
}

/// The rest of a structured reply that has a field such as `private_reasoning`. A plain `reasoning` is often said aloud.
fn spoken_fields(text: &str) -> Option<String> {
    let Ok(Value::Object(fields)) = serde_json::from_str(text) else { return None };
    let is_private = |name: &str| ["private", "thought", "thinking", "scratch"].iter().any(|word| name.contains(word));
    let spoken = fields.iter().filter(|(name, _)| !is_private(name));
    let texts = spoken.map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    fields.keys().any(|name| is_private(name)).then(|| texts.collect::<Vec<_>>().join("\n"))
}

/// `options` keeps a line such as "Mill Yard: lowest rent" from being taken for a speaker.
pub fn read(text: &str, options: &[String]) -> Result<Log, String> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(t!("transcript.too-long", limit = grouped(MAX_CHARACTERS)));
    }
    let plain = without_colours(text).replace("\r\n", "\n").replace('\r', "\n");
    let text = super::without_fence(&plain).trim();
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
