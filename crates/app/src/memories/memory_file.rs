//! `cases.jsonl` on its way out, and the memories that come back for it.

use llm::{Given, MemorySet, shorten::excerpt};
use serde_json::Value;

use super::cases::OwnCase;
use crate::{
    shared::{files::json, text::number::grouped},
    t,
};

/// Every word of a memory is scored, so one without a limit could stall a study.
pub const MAX_MEMORY_CHARACTERS: usize = 100_000;

pub fn write_case(case: &OwnCase) -> String {
    let message = |(agent, text): &(usize, String)| {
        let name = format!("Agent_{}", agent + 1);
        json::object(vec![("role", "assistant".into()), ("name", name.into()), ("content", text.as_str().into())])
    };
    let fields = vec![
        ("id", case.id.as_str().into()),
        ("task", case.task.as_str().into()),
        ("options", case.options.as_slice().into()),
        ("budget_tokens", case.budget_tokens.into()),
        ("messages", case.messages.iter().map(message).collect()),
    ];
    json::object(fields).to_string() + "\n"
}

pub fn write_line(id: &str, given: &Given) -> String {
    line(id, given).to_string() + "\n"
}

/// The case's id, and what came back for it.
pub fn read_line(text: &str) -> Result<(String, Given), String> {
    let value = serde_json::from_str(text).ok().filter(Value::is_object);
    read(&value.ok_or_else(|| t!("own.not-json", text = excerpt(text, 60)))?)
}

pub fn to_json(set: &MemorySet) -> Value {
    set.iter().map(|(id, given)| line(id, given)).collect()
}

pub fn from_json(value: &Value) -> Option<MemorySet> {
    value.as_array()?.iter().map(|line| read(line).ok()).collect()
}

fn line(id: &str, given: &Given) -> Value {
    let memory = given.memory.as_str().into();
    let answer = given.answer.as_deref().into();
    json::object(vec![("id", id.into()), ("memory", memory), ("answer", answer)])
}

fn read(line: &Value) -> Result<(String, Given), String> {
    if line.get("memory").is_none() && line.get("messages").is_some() {
        return Err(t!("own.is-a-case"));
    }
    let text = |field: &str| line[field].as_str().map(str::to_owned).ok_or_else(|| t!("own.not-text", field = field));
    let id = text("id")?;
    let memory = text("memory")?;
    if memory.chars().count() > MAX_MEMORY_CHARACTERS {
        return Err(t!("own.too-long", limit = grouped(MAX_MEMORY_CHARACTERS)));
    }
    let answer = (!line["answer"].is_null()).then(|| text("answer")).transpose()?;
    Ok((id, Given { memory, answer }))
}
