//! `cases.jsonl` on its way out, and the memories that come back for it.

use llm::{Given, MemorySet, shorten::excerpt};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cases::OwnCase;
use crate::{shared::text::number::grouped, t};

/// Every word of a memory is scored, so one without a limit could stall a study.
pub const MAX_MEMORY_CHARACTERS: usize = 100_000;

#[derive(Serialize)]
struct CaseLine<'a> {
    budget_tokens: u32,
    id: &'a str,
    messages: Vec<ChatMessage<'a>>,
    options: &'a [String],
    task: &'a str,
}

#[derive(Serialize)]
struct ChatMessage<'a> {
    content: &'a str,
    name: String,
    role: &'a str,
}

#[derive(Serialize)]
struct MemoryLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'a str>,
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<&'a [usize]>,
    memory: &'a str,
}

pub fn write_case(case: &OwnCase) -> String {
    let messages = case.messages.iter().map(|message| ChatMessage {
        content: &message.text,
        name: format!("Agent_{}", message.agent + 1),
        role: "assistant",
    });
    let line = CaseLine {
        budget_tokens: case.budget_tokens,
        id: &case.id,
        messages: messages.collect(),
        options: &case.options,
        task: &case.task,
    };
    serde_json::to_string(&line).unwrap_or_default() + "\n"
}

pub fn write_line(id: &str, given: &Given) -> String {
    line(id, given).to_string() + "\n"
}

/// The case's id, and what came back for it.
pub fn read_line(text: &str) -> Result<(String, Given), String> {
    let value = serde_json::from_str(text).ok().filter(Value::is_object);
    read(&value.ok_or_else(|| t!("own.not-json", text = excerpt(text, 60)))?)
}

pub(crate) fn to_json(set: &MemorySet) -> Value {
    set.iter().map(|(id, given)| line(id, given)).collect()
}

pub(crate) fn from_json(value: &Value) -> Option<MemorySet> {
    value.as_array()?.iter().map(|line| read(line).ok()).collect()
}

fn line(id: &str, given: &Given) -> Value {
    let line = MemoryLine { answer: given.answer.as_deref(), id, kept: given.kept.as_deref(), memory: &given.memory };
    serde_json::to_value(line).unwrap_or_default()
}

/// By hand, since the person who wrote the line is told which field is wrong.
fn read(line: &Value) -> Result<(String, Given), String> {
    if line.get("memory").or(line.get("kept")).is_none() && line.get("messages").is_some() {
        return Err(t!("own.is-a-case"));
    }
    let text = |field: &str| line[field].as_str().map(str::to_owned).ok_or_else(|| t!("own.not-text", field = field));
    let id = text("id")?;
    let kept = Option::<Vec<usize>>::deserialize(&line["kept"]).map_err(|_| t!("own.bad-kept"))?;
    let memory = if kept.is_some() && line["memory"].is_null() { String::new() } else { text("memory")? };
    if memory.chars().count() > MAX_MEMORY_CHARACTERS {
        return Err(t!("own.too-long", limit = grouped(MAX_MEMORY_CHARACTERS)));
    }
    let answer = (!line["answer"].is_null()).then(|| text("answer")).transpose()?;
    Ok((id, Given { memory, kept, answer }))
}
