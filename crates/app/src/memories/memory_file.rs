//! The lines that come back from the user's code, and those that go in to `remember`.

use engine::OPTIONS;
use llm::{Given, MemorySet, Spoken, Unread, remember::Talked, shorten::excerpt};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    own_code::OwnCode,
    speech::{Speech, speech},
};
use crate::{shared::text::number::grouped, t};

/// Every word of a memory is scored, so one without a limit could stall a study.
pub const MAX_MEMORY_CHARACTERS: usize = 100_000;
/// Those of a result, and those of its briefing.
const PIPELINE_KEYS: [&str; 7] = ["id", "answer", "messages", "unread", "task", "options", "agents"];

#[derive(Serialize)]
struct MemoryLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<&'a str>,
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<&'a [usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    messages: Option<&'a [Spoken]>,
    #[serde(skip_serializing_if = "Unread::is_empty")]
    unread: &'a Unread,
}

pub fn write_line(id: &str, given: &Given) -> String {
    line(id, given).to_string() + "\n"
}

/// The case's id, and what came back for it.
pub fn read_line(code: OwnCode, text: &str) -> Result<(String, Given), String> {
    read(code, &object(text)?)
}

/// A line as `OwnCase::line` writes it, but perhaps of the user's own discussion.
pub fn read_case(text: &str) -> Result<(String, Talked), String> {
    let line = object(text)?;
    let list =
        |field: &str| Option::<Vec<String>>::deserialize(&line[field]).map_err(|_| t!("own.not-texts", field = field));
    let options = list("options")?.filter(|options| OPTIONS.contains(&options.len()));
    let Speech { spoken, may_hide_talk } = speech(&line["messages"])?;
    if spoken.is_empty() && may_hide_talk {
        return Err(t!("own.no-speech"));
    }
    let talked = Talked {
        task: text_in(&line, "task")?,
        criteria: list("criteria")?.unwrap_or_default(),
        options: options.ok_or_else(|| t!("own.bad-options", least = OPTIONS.start(), most = OPTIONS.end()))?,
        messages: spoken,
        budget_tokens: u32::deserialize(&line["budget_tokens"]).map_err(|_| t!("own.bad-budget"))?,
    };
    Ok((text_in(&line, "id")?, talked))
}

pub(crate) fn to_json(set: &MemorySet) -> Value {
    set.iter().map(|(id, given)| line(id, given)).collect()
}

pub(crate) fn from_json(code: OwnCode, value: &Value) -> Option<MemorySet> {
    value.as_array()?.iter().map(|line| read(code, line).ok()).collect()
}

fn line(id: &str, given: &Given) -> Value {
    let line = MemoryLine {
        answer: given.answer.as_deref(),
        id,
        kept: given.kept.as_deref(),
        memory: given.memory.as_deref(),
        messages: given.messages.as_deref(),
        unread: &given.unread,
    };
    serde_json::to_value(line).unwrap_or_default()
}

fn object(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).ok().filter(Value::is_object).ok_or_else(|| t!("own.not-json", text = excerpt(text, 60)))
}

fn text_in(line: &Value, field: &str) -> Result<String, String> {
    line[field].as_str().map(str::to_owned).ok_or_else(|| t!("own.not-text", field = field))
}

/// By hand, since the person who wrote the line is told which field is wrong.
fn read(code: OwnCode, line: &Value) -> Result<(String, Given), String> {
    let is_unanswered = ["memory", "kept", "answer"].iter().all(|field| line.get(field).is_none());
    if is_unanswered && line.get("task").is_some() {
        return Err(t!("own.is-a-case"));
    }
    let optional = |field: &str| (!line[field].is_null()).then(|| text_in(line, field)).transpose();
    let id = text_in(line, "id")?;
    let kept = Option::<Vec<usize>>::deserialize(&line["kept"]).map_err(|_| t!("own.bad-kept"))?;
    let memory = optional("memory")?;
    if memory.iter().flat_map(|text| text.chars()).count() > MAX_MEMORY_CHARACTERS {
        return Err(t!("own.too-long", limit = grouped(MAX_MEMORY_CHARACTERS)));
    }
    let mut given = Given { memory, kept, answer: optional("answer")?, ..Given::default() };
    match code {
        OwnCode::Memory if given.memory.is_none() && given.kept.is_none() => {
            return Err(t!("own.not-text", field = "memory"));
        }
        OwnCode::Memory => {}
        OwnCode::Pipeline if line.get("answer").is_none() => return Err(t!("own.no-answer")),
        OwnCode::Pipeline if given.kept.is_some() => return Err(t!("own.kept-by-pipeline")),
        OwnCode::Pipeline => {
            // A null is an answer that names no option.
            given.answer.get_or_insert_default();
            // A line that we stored says what was left out of it.
            given.unread = Unread::deserialize(&line["unread"]).unwrap_or_default();
            given.unread.key = given.unread.key.or_else(|| stray_key(line));
            if !line["messages"].is_null() {
                let Speech { spoken, may_hide_talk } = speech(&line["messages"])?;
                given.messages = Some(spoken);
                given.unread.has_messages |= may_hide_talk;
            }
        }
    }
    Ok((id, given))
}

/// A memory under another key would be taken for none, and its faults for the decider's.
fn stray_key(line: &Value) -> Option<String> {
    let mut fields = line.as_object().filter(|line| !line.contains_key("memory"))?.iter();
    let stray = fields.find(|(key, value)| !PIPELINE_KEYS.contains(&key.as_str()) && value.to_string().contains(' '));
    stray.map(|(key, _)| excerpt(key, 40))
}
