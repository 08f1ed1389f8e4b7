//! Thinking that a message's own text sets apart by a field or a label.
//! It is no part of `llm::thinking`, which also decides what the replies in stored runs said.

use serde_json::Value;

use crate::shared::files::without_fence;

/// The usual names of a field that holds what was said.
pub(super) const TEXT_FIELDS: [&str; 10] =
    ["content", "contents", "parts", "text", "message", "response", "reply", "value", "said", "utterance"];
const PRIVATE_WORDS: [&str; 4] = ["private", "thought", "thinking", "scratch"];
const THOUGHT: &str = "thought:";
const FINAL_ANSWER: &str = "final answer:";

/// What is private and what is spoken, if the text has anything private.
pub(super) fn split(text: &str) -> Option<(String, String)> {
    by_fields(text).or_else(|| by_labels(text))
}

pub(super) fn opens_thought(line: &str) -> bool {
    after_label(line, THOUGHT).is_some()
}

/// What a line says after `Final Answer:`.
pub(super) fn final_answer(line: &str) -> Option<&str> {
    after_label(line, FINAL_ANSWER)
}

fn after_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_start_matches(['*', ' ']).split_at_checked(label.len())?;
    start.eq_ignore_ascii_case(label).then(|| rest.trim_start_matches(['*', ' ']))
}

/// A `reasoning` is private beside a message. Beside only a vote, it is what was said.
fn by_fields(text: &str) -> Option<(String, String)> {
    let Ok(Value::Object(fields)) = serde_json::from_str(without_fence(text)) else { return None };
    let has_message = fields.keys().any(|name| TEXT_FIELDS.contains(&name.to_lowercase().as_str()));
    let mut private = Vec::new();
    let mut spoken = Vec::new();
    for (name, value) in &fields {
        let name = name.to_lowercase();
        let is_draft = has_message && name.contains("reasoning");
        let is_private = is_draft || PRIVATE_WORDS.iter().any(|word| name.contains(word));
        let texts = if is_private { &mut private } else { &mut spoken };
        texts.push(value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    }
    (!private.is_empty()).then(|| (private.join("\n"), spoken.join("\n")))
}

/// In ReAct, all from `Thought:` up to `Final Answer:` is the agent's own.
fn by_labels(text: &str) -> Option<(String, String)> {
    let mut private = Vec::new();
    let mut spoken = Vec::new();
    let mut is_in_thought = false;
    for line in text.lines() {
        is_in_thought |= opens_thought(line);
        if !is_in_thought {
            spoken.push(line);
            continue;
        }
        let (thought, rest) = line.split_at(line.to_ascii_lowercase().find(FINAL_ANSWER).unwrap_or(line.len()));
        private.push(thought);
        spoken.extend(final_answer(rest));
        is_in_thought = rest.is_empty();
    }
    (!private.is_empty()).then(|| (private.join("\n"), spoken.join("\n")))
}
