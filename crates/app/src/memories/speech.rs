//! What the user's own agents said aloud, in a list of chat messages.

use llm::Spoken;
use serde_json::Value;

use crate::{shared::text::number::grouped, t};

const MAX_CHARACTERS: usize = 500_000;
/// The fields that say what kind of message it is.
const KIND_FIELDS: [&str; 2] = ["role", "type"];
/// These may hold facts that nobody said. A kind begins with one of them, as `SystemMessageChunk` does.
const INSTRUCTIONS: [&str; 2] = ["system", "developer"];
const TOOLS: [&str; 2] = ["tool", "function"];
/// A call may carry a message to another agent.
const CALLS: [&str; 3] = ["function_call", "tool_call", "toolcall"];
const THINKING: [&str; 4] = ["thought", "thinking", "redacted_thinking", "reasoning"];
/// With no name, such a message is a prompt.
const USERS: [&str; 2] = ["user", "human"];
/// AutoGen has the second.
const NAME_FIELDS: [&str; 2] = ["name", "source"];
const TEXT_BLOCKS: [&str; 3] = ["text", "output_text", "input_text"];

pub(super) struct Speech {
    pub spoken: Vec<Spoken>,
    /// Some of what was left out may be talk too. An unnamed user's first message is only the task.
    pub may_hide_talk: bool,
}

pub(super) fn speech(messages: &Value) -> Result<Speech, String> {
    let mut spoken = Vec::new();
    let mut may_hide_talk = false;
    let mut prompts = 0;
    for message in messages.as_array().ok_or_else(|| t!("own.bad-messages"))? {
        let name = NAME_FIELDS.iter().find_map(|field| message[field].as_str()).unwrap_or_default().to_owned();
        let is_of_kind = |kinds: &[&str]| KIND_FIELDS.iter().any(|field| begins_with(&message[field], kinds));
        may_hide_talk |= message["tool_calls"].get(0).is_some() || is_of_kind(&CALLS);
        // An agent's role may be "reasoning" or "analysis".
        let is_thinking = begins_with(&message["type"], &THINKING) || message["channel"] == "analysis";
        if USERS.contains(&name.as_str()) || (name.is_empty() && is_of_kind(&USERS)) {
            prompts += 1;
        } else if is_of_kind(&INSTRUCTIONS) {
            // An agent's own role may be "developer".
            may_hide_talk |= !name.is_empty();
        } else if !is_of_kind(&TOOLS) && !is_thinking {
            let content = message.get("content").and_then(text).ok_or_else(|| t!("own.bad-messages"))?;
            may_hide_talk |= has_other_blocks(&message["content"]) || has_sentences(message, &["content"]);
            spoken.push(Spoken { content, name });
        }
    }
    spoken.retain(|message| !message.content.trim().is_empty());
    may_hide_talk |= prompts > usize::from(!spoken.is_empty());
    if spoken.iter().flat_map(|message| message.content.chars()).count() > MAX_CHARACTERS {
        Err(t!("own.long-talk", limit = grouped(MAX_CHARACTERS)))
    } else {
        Ok(Speech { spoken, may_hide_talk })
    }
}

fn begins_with(kind: &Value, kinds: &[&str]) -> bool {
    let kind = kind.as_str().unwrap_or_default().to_lowercase();
    kinds.iter().any(|known| kind.starts_with(known))
}

fn has_other_blocks(content: &Value) -> bool {
    let is_known = |block: &Value| begins_with(&block["type"], &TEXT_BLOCKS) || begins_with(&block["type"], &THINKING);
    content.as_array().into_iter().flatten().any(|block| block.is_object() && !is_known(block))
}

/// As in `"evidence": ["…"]`, outside its thinking and the fields that are `read`.
fn has_sentences(value: &Value, read: &[&str]) -> bool {
    let is_other = |field: &str| !read.contains(&field) && !THINKING.iter().any(|kind| field.starts_with(kind));
    match value {
        Value::String(text) => text.split_whitespace().count() > 3,
        Value::Array(items) => items.iter().any(|item| has_sentences(item, &[])),
        Value::Object(fields) => fields.iter().any(|(field, inner)| is_other(field) && has_sentences(inner, &[])),
        _ => false,
    }
}

/// Of a list of blocks, it is those that are text, and not thinking or a tool's.
fn text(content: &Value) -> Option<String> {
    let block_text = |block: &Value| {
        let is_text = block["type"].as_str().is_some_and(|kind| TEXT_BLOCKS.contains(&kind));
        block.as_str().or(block["text"].as_str().filter(|_| is_text)).map(str::to_owned)
    };
    match content {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Array(blocks) => Some(blocks.iter().filter_map(block_text).collect::<Vec<_>>().join("\n")),
        _ => None,
    }
}
