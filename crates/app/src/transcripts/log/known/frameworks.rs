//! The records that agent frameworks keep of a run.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    chat::ChatMessage,
    lists::{each, items, messages_in},
};
use crate::transcripts::log::{
    entries::Entries,
    parts::{add_content, words},
    roles::Aside,
};

/// Google ADK's session, or its events.
pub(super) fn adk(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct Event {
        #[serde(rename = "invocation_id", alias = "invocationId")]
        _mark: IgnoredAny,
        author: String,
        content: Option<Content>,
        partial: Option<bool>,
    }
    #[derive(Deserialize)]
    struct Content {
        parts: Value,
    }
    let mut entries = Entries::default();
    for event in each::<Event>(items(data.get("events").unwrap_or(data)))? {
        // The whole reply follows its streamed pieces.
        if let Some(content) = event.content.filter(|_| event.partial != Some(true)) {
            add_content(&mut entries, None, &event.author, &content.parts);
        }
    }
    Some(entries)
}

/// A channel's write-ahead log in AG2 1.x. It knows agents only by their ids.
pub(super) fn ag2(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct Envelope {
        #[serde(rename = "channel_id")]
        _mark: IgnoredAny,
        sender_id: String,
        event_type: String,
        event_data: Value,
    }
    let envelopes = each::<Envelope>(items(data))?;
    let mut entries = Entries::default();
    for Envelope { sender_id, event_type, event_data, .. } in &envelopes {
        match event_type.as_str() {
            "ag2.msg.text" => entries.add(None, sender_id, &words(&event_data["text"])),
            "ag2.packet" => entries.add(None, sender_id, &words(&event_data["body"])),
            _ => entries.leave_out(Aside::Outside, sender_id, &format!("{event_type} {event_data}")),
        }
    }
    envelopes.iter().any(|envelope| envelope.event_type.starts_with("ag2.")).then_some(entries)
}

/// AutoGen's `TaskResult`, or its messages.
pub(super) fn autogen(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct Message {
        #[serde(rename = "type")]
        class: String,
        source: String,
        #[serde(default)]
        content: Value,
    }
    let mut entries = Entries::default();
    for Message { class, source, content } in each(messages_in(data))? {
        if class == "ToolCallExecutionEvent" {
            for result in items(&content) {
                entries.result("", result["name"].as_str(), &words(&result["content"]));
            }
        } else {
            entries.add(Aside::of_autogen_class(&class)?, &source, &words(&content));
        }
    }
    Some(entries)
}

/// A session's lines, of which only some are messages.
pub(super) fn claude_code(data: &Value) -> Option<Entries> {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Line {
        session_id: Option<String>,
        uuid: Option<String>,
        message: Option<ChatMessage>,
        is_meta: bool,
        is_compact_summary: bool,
        is_sidechain: bool,
    }
    let lines = each::<Line>(items(data))?;
    let mut entries = Entries::default();
    for line in &lines {
        let Some(message) = &line.message else {
            entries.leave_out(Aside::NoText, "", "");
            continue;
        };
        line.session_id.as_ref().and(line.uuid.as_ref())?;
        let is_prompt = line.is_meta || line.is_compact_summary || (line.is_sidechain && message.is_from_user());
        message.add_as(&mut entries, is_prompt.then_some(Aside::Instructions), None);
    }
    lines.iter().any(|line| line.message.is_some()).then_some(entries)
}

/// A `CrewOutput`, or its tasks' outputs.
pub(super) fn crewai_output(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct TaskOutput {
        agent: String,
        raw: String,
        #[serde(default)]
        description: String,
    }
    let mut entries = Entries::default();
    for task in each::<TaskOutput>(items(data.get("tasks_output").unwrap_or(data)))? {
        entries.add(Some(Aside::Instructions), &task.agent, &task.description);
        entries.add(None, &task.agent, &task.raw);
    }
    Some(entries)
}

/// What CrewAI's `output_log_file` holds as JSON.
pub(super) fn crewai_log_file(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct Step {
        #[serde(rename = "task_name")]
        _mark: IgnoredAny,
        task: String,
        agent: String,
        status: String,
        output: Option<String>,
    }
    let mut entries = Entries::default();
    for step in each::<Step>(items(data))? {
        match step.status.as_str() {
            "started" => entries.add(Some(Aside::Instructions), &step.agent, &step.task),
            "completed" => entries.add(None, &step.agent, &step.output?),
            _ => return None,
        }
    }
    Some(entries)
}
