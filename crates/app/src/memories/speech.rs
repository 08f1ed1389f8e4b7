//! What the user's own agents said aloud, in a list of chat messages.

use llm::Spoken;
use serde_json::Value;

use crate::{shared::text::number::grouped, t};

const MAX_CHARACTERS: usize = 500_000;
/// A prompt or a tool's result may hold facts that nobody said. A role begins with one of these, as `SystemMessageChunk` does.
const UNSPOKEN_ROLES: [&str; 4] = ["system", "developer", "tool", "function"];
/// With no name, such a message is a prompt.
const USER_ROLES: [&str; 2] = ["user", "human"];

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
        let name = message["name"].as_str().unwrap_or_default().to_owned();
        let role = message["role"].as_str().or(message["type"].as_str()).unwrap_or_default().to_lowercase();
        let is_among = |roles: &[&str]| roles.iter().any(|known| role.starts_with(known));
        let is_prompt = name.is_empty() && is_among(&USER_ROLES);
        prompts += usize::from(is_prompt);
        may_hide_talk |= message["tool_calls"].get(0).is_some();
        if !is_prompt && !is_among(&UNSPOKEN_ROLES) {
            let content = message.get("content").and_then(text).ok_or_else(|| t!("own.bad-messages"))?;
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

/// Of a list of blocks, it is those that are text, and not thinking or a tool's.
fn text(content: &Value) -> Option<String> {
    let block_text = |block: &Value| {
        let is_text = matches!(block["type"].as_str(), Some("text" | "output_text" | "input_text"));
        block.as_str().or(block["text"].as_str().filter(|_| is_text)).map(str::to_owned)
    };
    match content {
        Value::Null => Some(String::new()),
        Value::String(text) => Some(text.clone()),
        Value::Array(blocks) => Some(blocks.iter().filter_map(block_text).collect::<Vec<_>>().join("\n")),
        _ => None,
    }
}
