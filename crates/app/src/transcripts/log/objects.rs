//! Messages as JSON objects.

use serde_json::Value;

use super::messages::{Aside, Log};
use crate::{shared::files::json, t};

pub(crate) const SPEAKER_FIELDS: [&str; 10] =
    ["name", "author_name", "speaker", "agent", "agent_name", "agent_id", "sender", "source", "author", "role"];
pub(crate) const TEXT_FIELDS: [&str; 6] = ["content", "contents", "text", "message", "raw", "parts"];
/// Where a framework puts the message itself, inside its own record of it.
const WRAPPERS: [&str; 4] = ["data", "kwargs", "raw_item", "message"];
const PROMPT_FIELDS: [&str; 4] = ["messages", "request", "prompt", "input"];
const REPLY_FIELDS: [&str; 4] = ["response", "reply", "completion", "output"];
const DEEPEST_LIST: usize = 4;

pub(crate) fn read(value: &Value) -> Result<Log, String> {
    let alone = || text_of(unwrapped(value)).map(|_| std::slice::from_ref(value));
    let call = reply_in(value).map(|_| std::slice::from_ref(value));
    let items = value.as_array().map(Vec::as_slice).or(call).or_else(|| list_in(value, DEEPEST_LIST)).or_else(alone);
    let items = items.ok_or_else(|| t!("transcript.not-a-list"))?;
    let mut log = Log::default();
    // A list of rounds holds lists of messages.
    for item in items {
        match reply_in(item) {
            Some(reply) => add_call(&mut log, item, reply),
            None => list_in(item, 1).unwrap_or(std::slice::from_ref(item)).iter().for_each(|own| add(&mut log, own)),
        }
    }
    if log.messages.is_empty() && log.count(Aside::NoText) > 0 { Err(t!("transcript.no-text")) } else { Ok(log) }
}

/// The reply in a record of one call to a model.
fn reply_in(item: &Value) -> Option<&Value> {
    let reply = REPLY_FIELDS.iter().map(|field| &item[field]).find(|reply| !reply.is_null())?;
    let reply = reply["choices"].get(0).unwrap_or(reply);
    let has_prompt = PROMPT_FIELDS.iter().any(|field| !item[field].is_null());
    (has_prompt && text_of(unwrapped(reply)).is_some()).then_some(reply)
}

/// Only the reply is speech. The prompt has the agent's own facts, and repeats what was said before.
fn add_call(log: &mut Log, call: &Value, reply: &Value) {
    log.leave_out(Aside::Instructions);
    let message =
        if reply.is_string() { json::object(vec![("content", reply.clone())]) } else { unwrapped(reply).clone() };
    add(log, &json::object(vec![("agent", speaker(call).into()), ("message", message)]));
}

/// The longest list of messages in a value that is not a message itself.
fn list_in(value: &Value, depth: usize) -> Option<&[Value]> {
    let is_message = |item: &Value| item.is_object() && text_of(unwrapped(item)).is_some();
    match value {
        Value::Array(items) => {
            items.iter().any(|item| is_message(item) || list_in(item, depth).is_some()).then_some(items.as_slice())
        }
        Value::Object(_) if value["messages"].is_array() => Some(json::items(&value["messages"])),
        Value::Object(fields) if depth > 0 && (speaker(value).is_none() || !is_message(value)) => {
            fields.values().filter_map(|inner| list_in(inner, depth - 1)).max_by_key(|items| items.len())
        }
        _ => None,
    }
    .filter(|_| kinds(value).all(|kind| Aside::of(kind).is_none()))
}

fn unwrapped(item: &Value) -> &Value {
    WRAPPERS.iter().map(|field| &item[field]).find(|inner| inner.is_object()).unwrap_or(item)
}

fn text_of(message: &Value) -> Option<&Value> {
    let fields = TEXT_FIELDS.iter().map(|field| &message[field]);
    fields.chain([message].into_iter().filter(|bare| bare.is_string())).find(|text| text.is_string() || text.is_array())
}

/// A role may be an object, and LangChain's class is the end of a path.
fn kinds(item: &Value) -> impl Iterator<Item = &str> {
    let class = json::items(&item["id"]).last().unwrap_or(&Value::Null);
    [&item["type"], &item["role"]["value"], class].into_iter().filter_map(Value::as_str)
}

fn speaker(message: &Value) -> Option<String> {
    let name = |value: &Value| {
        let text = value.as_str().or(value["name"].as_str()).or(value["value"].as_str());
        text.filter(|name| !name.trim().is_empty()).map(str::to_owned).or(value.as_u64().map(|id| id.to_string()))
    };
    let by_type = || message["type"].as_str().filter(|kind| ["ai", "human"].contains(kind)).map(str::to_owned);
    SPEAKER_FIELDS.iter().find_map(|field| name(&message[field])).or_else(by_type)
}

fn add(log: &mut Log, item: &Value) {
    let message = unwrapped(item);
    let by_role = message["role"].as_str().and_then(Aside::of_role);
    if let Some(aside) = by_role.or_else(|| kinds(item).chain(kinds(message)).find_map(Aside::of)) {
        return log.leave_out(aside);
    }
    let before = log.asides;
    if !json::items(&message["tool_calls"]).is_empty() || message["function_call"].is_object() {
        log.leave_out(Aside::Tools);
    }
    if ["reasoning_content", "reasoning", "thinking"].iter().any(|field| !json::string(&message[field]).is_empty()) {
        log.leave_out(Aside::Thinking);
    }
    let mut texts = Vec::new();
    for part in
        text_of(message).into_iter().flat_map(|text| text.as_array().map_or(std::slice::from_ref(text), Vec::as_slice))
    {
        match kinds(part).find_map(Aside::of).or((part["thought"] == true).then_some(Aside::Thinking)) {
            Some(aside) => log.leave_out(aside),
            None => texts.extend(part["text"].as_str().or(part.as_str())),
        }
    }
    // A wrapper that names the agent knows better than a message that only has a role.
    let name = if item["agent"].is_null() { speaker(message).or_else(|| speaker(item)) } else { speaker(item) };
    if !texts.is_empty() {
        log.add(name.as_deref(), &texts.join("\n"));
    } else if log.asides == before {
        log.leave_out(Aside::NoText);
    }
}
