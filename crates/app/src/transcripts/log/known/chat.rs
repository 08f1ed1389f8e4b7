//! Chat messages, as the providers take them and as LangChain, Inspect and ShareGPT keep them.

use serde::Deserialize;
use serde_json::Value;

use super::lists::{each, items, messages_in};
use crate::transcripts::log::{
    chosen::AGENT_FIELDS,
    entries::Entries,
    kinds,
    parts::{Part, PartKind, add_content, words},
    roles::{Aside, Role},
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ChatMessage {
    role: String,
    #[serde(alias = "author_name")]
    name: Option<String>,
    #[serde(alias = "contents", alias = "parts")]
    content: Value,
    #[serde(alias = "thinking")]
    reasoning_content: Value,
    reasoning: Value,
    tool_calls: Option<Vec<Value>>,
    tool_call_id: Option<String>,
}

impl ChatMessage {
    pub(super) fn new(role: &str, content: Value) -> Self {
        Self { role: role.to_owned(), content, ..Self::default() }
    }

    /// None for a role that is not a chat's.
    pub(super) fn add_to(&self, entries: &mut Entries) -> Option<()> {
        let aside = Role::of(&self.role)?.aside();
        self.add_as(entries, aside, None);
        Some(())
    }

    /// `agent` speaks, unless the message has a name of its own.
    pub(super) fn add_as(&self, entries: &mut Entries, aside: Option<Aside>, agent: Option<&str>) {
        let name = self.name.as_deref().filter(|name| !name.trim().is_empty());
        let speaker = name.or(agent).unwrap_or(&self.role);
        if aside == Some(Aside::Tools) && (self.content.is_string() || self.tool_call_id.is_some()) {
            return entries.result(self.tool_call_id.as_deref().unwrap_or_default(), name, &words(&self.content));
        }
        for thought in [&self.reasoning_content, &self.reasoning] {
            entries.add(Some(Aside::Thinking), speaker, &words(thought));
        }
        let calls = self.tool_calls.as_deref().unwrap_or_default();
        // AG2 Classic writes the lack of a text as Python prints it.
        if calls.is_empty() || self.content != "None" {
            add_content(entries, aside, speaker, &self.content);
        }
        for call in calls {
            match Part::deserialize(call) {
                Ok(part) => part.call_into(entries, speaker),
                Err(_) => entries.leave_out(Aside::Tools, speaker, &call.to_string()),
            }
        }
    }

    pub(super) fn is_from_model(&self) -> bool {
        Role::of(&self.role) == Some(Role::Assistant)
    }

    pub(super) fn is_from_user(&self) -> bool {
        Role::of(&self.role) == Some(Role::User)
    }
}

/// Whether a field that no chat has sets some messages apart, as `"visibility": "private"` does.
fn has_kinds<'a>(items: impl Iterator<Item = &'a Value>) -> bool {
    let is_speech = |item: &&Value| {
        let role = item["role"].as_str().or(item["type"].as_str()).and_then(Role::of);
        role.is_some_and(|role| role.aside().is_none())
    };
    let messages: Vec<&Value> = items.filter(is_speech).collect();
    kinds::of(&messages, &["type", "example"]).iter().any(|marks| !marks.is_empty())
}

fn all_of(messages: &[ChatMessage]) -> Option<Entries> {
    messages.first()?;
    let mut entries = Entries::default();
    messages.iter().try_for_each(|message| message.add_to(&mut entries))?;
    Some(entries)
}

/// OpenAI's, Anthropic's and Google's messages, those of Microsoft Agent Framework, and the items of OpenAI Agents.
pub(super) fn messages(data: &Value) -> Option<Entries> {
    let mut entries = Entries::default();
    for item in Some(messages_in(data)).filter(|items| !items.is_empty() && !has_kinds(items.iter()))? {
        let has = |fields: &[&str]| fields.iter().any(|field| !item[field].is_null());
        if has(&AGENT_FIELDS) {
            return None;
        }
        if has(&["role"]) {
            let is_message = has(&["content", "contents", "parts", "tool_calls"]);
            let is_other_type = has(&["type"]) && item["type"] != "message";
            ChatMessage::deserialize(item).ok().filter(|_| is_message && !is_other_type)?.add_to(&mut entries)?;
        } else {
            let is_item = |part: &Part| !matches!(part.kind, PartKind::Text | PartKind::Other);
            Part::deserialize(item).ok().filter(is_item)?.sort_into(&mut entries, "assistant");
        }
    }
    Some(entries)
}

/// From `messages_to_dict`, `dumps`, `model_dump` or `print`.
pub(super) fn langchain(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct Marked {
        #[serde(rename = "type")]
        kind: String,
        content: Value,
        #[serde(flatten)]
        rest: ChatMessage,
    }
    fn unwrapped(item: &Value) -> &Value {
        item.get("data").or(item.get("kwargs")).unwrap_or(item)
    }
    if has_kinds(messages_in(data).iter().map(unwrapped)) {
        return None;
    }
    let message = |item: &Value| {
        let inner = unwrapped(item);
        let Marked { kind, content, rest } = Marked::deserialize(inner).ok()?;
        let role = match kind.trim_end_matches("Chunk") {
            "system" | "SystemMessage" => "system",
            "human" | "HumanMessage" => "human",
            "ai" | "AIMessage" => "ai",
            "tool" | "ToolMessage" => "tool",
            _ => return None,
        };
        let names_agent = AGENT_FIELDS.iter().any(|field| !inner[field].is_null());
        (!names_agent).then(|| ChatMessage { role: role.to_owned(), content, ..rest })
    };
    all_of(&messages_in(data).iter().map(message).collect::<Option<Vec<_>>>()?)
}

/// A log of one sample. With more, the user must say which is the discussion.
pub(super) fn inspect(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct EvalLog {
        #[serde(rename = "eval")]
        _mark: serde::de::IgnoredAny,
        samples: [Sample; 1],
    }
    #[derive(Deserialize)]
    struct Sample {
        messages: Vec<ChatMessage>,
    }
    all_of(&EvalLog::deserialize(data).ok()?.samples[0].messages)
}

/// One conversation, likewise.
pub(super) fn share_gpt(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    struct Conversation {
        conversations: Vec<Turn>,
        system: Option<String>,
    }
    #[derive(Deserialize)]
    struct Turn {
        from: String,
        value: String,
    }
    let [conversation] = &each::<Conversation>(items(data))?[..] else { return None };
    let mut entries = Entries::default();
    entries.add(Some(Aside::Instructions), "system", conversation.system.as_deref().unwrap_or_default());
    for turn in &conversation.conversations {
        entries.add(Role::of(&turn.from).and_then(Role::aside), &turn.from, &turn.value);
    }
    Some(entries)
}

/// A speaker and a text with nothing else, which leaves nothing to choose.
pub(super) fn speakers_and_texts(data: &Value) -> Option<Entries> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Said {
        #[serde(alias = "name", alias = "Speaker", alias = "SPEAKER")]
        speaker: String,
        #[serde(alias = "content", alias = "Text", alias = "TEXT")]
        text: String,
    }
    let mut entries = Entries::default();
    for said in each::<Said>(messages_in(data))? {
        entries.add(None, &said.speaker, &said.text);
    }
    Some(entries)
}
