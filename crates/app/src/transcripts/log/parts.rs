//! A message's content: a text, or parts such as text, thinking and calls of tools.

use serde::Deserialize;
use serde_json::Value;

use super::{
    entries::{Callee, Entries},
    roles::Aside,
};

/// The providers and frameworks differ only in their names for these.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PartKind {
    /// Google's parts have no type.
    #[default]
    #[serde(alias = "input_text", alias = "output_text")]
    Text,
    #[serde(alias = "thinking", alias = "redacted_thinking", alias = "text_reasoning")]
    Reasoning,
    #[serde(alias = "tool_use", alias = "function_call", alias = "function")]
    ToolCall,
    #[serde(alias = "tool_call_response", alias = "function_call_output", alias = "function_result")]
    ToolResult,
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Part {
    #[serde(rename = "type")]
    pub(super) kind: PartKind,
    text: Value,
    content: Value,
    #[serde(alias = "thinking")]
    reasoning: Value,
    summary: Value,
    thought: Option<bool>,
    id: Option<String>,
    #[serde(alias = "tool_use_id")]
    call_id: Option<String>,
    name: Option<String>,
    #[serde(alias = "args", alias = "input")]
    arguments: Value,
    #[serde(alias = "output", alias = "response")]
    result: Value,
    /// OpenAI and Google nest a call, and Google its result too.
    #[serde(alias = "functionCall", alias = "function")]
    function_call: Option<Box<Part>>,
    #[serde(alias = "functionResponse")]
    function_response: Option<Box<Part>>,
}

/// Any value as text to read.
pub(super) fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join("\n"),
        _ => value["text"].as_str().or(value["result"].as_str()).map_or_else(|| value.to_string(), str::to_owned),
    }
}

fn first_words(values: &[&Value]) -> String {
    values.iter().map(|value| words(value)).find(|text| !text.is_empty()).unwrap_or_default()
}

/// Its texts make one message, which is speech if there is no `aside`.
pub(super) fn add_content(entries: &mut Entries, aside: Option<Aside>, speaker: &str, content: &Value) {
    let Value::Array(parts) = content else { return entries.add(aside, speaker, &words(content)) };
    let mut texts = Vec::new();
    for value in parts {
        match (value, Part::deserialize(value)) {
            (Value::String(text), _) => texts.push(text.clone()),
            (_, Ok(part)) if part.kind != PartKind::Other => texts.extend(part.sort_into(entries, speaker)),
            _ => entries.leave_out(Aside::NoText, speaker, &words(value)),
        }
    }
    entries.add(aside, speaker, &texts.join("\n"));
}

impl Part {
    /// For a member of `tool_calls`, which need not say what it is.
    pub(super) fn call_into(self, entries: &mut Entries, speaker: &str) {
        Self { kind: PartKind::ToolCall, ..self }.sort_into(entries, speaker);
    }

    /// Returns its text if it is speech, and otherwise enters it as what it is.
    pub(super) fn sort_into(self, entries: &mut Entries, speaker: &str) -> Option<String> {
        if let Some(call) = self.function_call {
            return Self { kind: PartKind::ToolCall, id: self.id.or(call.id), ..*call }.sort_into(entries, speaker);
        }
        if let Some(response) = self.function_response {
            return Self { kind: PartKind::ToolResult, ..*response }.sort_into(entries, speaker);
        }
        let id = self.call_id.or(self.id).or(self.name.clone()).unwrap_or_default();
        let text = first_words(&[&self.text, &self.reasoning, &self.result, &self.content, &self.summary]);
        match self.kind {
            PartKind::Text if self.thought != Some(true) => return Some(text),
            PartKind::Text | PartKind::Reasoning => entries.leave_out(Aside::Thinking, speaker, &text),
            PartKind::ToolCall => {
                let tool = Callee::Tool(self.name.unwrap_or_default());
                let agent = self.arguments["subagent_type"].as_str().map(|name| Callee::Agent(name.to_owned()));
                entries.call(speaker, &id, agent.unwrap_or(tool), &words(&self.arguments));
            }
            PartKind::ToolResult => entries.result(&id, self.name.as_deref(), &text),
            PartKind::Other => entries.leave_out(Aside::Tools, speaker, &text),
        }
        None
    }
}
