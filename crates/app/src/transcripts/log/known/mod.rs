//! The formats of data that are known by their own marks. Each reader gives none for what is not wholly its own.

mod chat;
mod frameworks;
mod spans;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::entries::Entries;

pub(super) fn read(data: &Value) -> Option<Result<Entries, String>> {
    let readers = [
        frameworks::adk,
        frameworks::ag2,
        frameworks::autogen,
        frameworks::claude_code,
        frameworks::crewai_log_file,
        frameworks::crewai_output,
        chat::inspect,
        chat::langchain,
        chat::share_gpt,
        chat::messages,
        chat::speakers_and_texts,
    ];
    spans::read(data).or_else(|| readers.iter().find_map(|read| read(data)).map(Ok))
}

/// The items of a list, or a record by itself.
fn items(data: &Value) -> &[Value] {
    data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice)
}

/// None unless there are some, and every one is a `T`.
fn each<T: DeserializeOwned>(items: &[Value]) -> Option<Vec<T>> {
    let typed = |item: &Value| T::deserialize(item).ok().filter(|_| item.is_object());
    items.iter().map(typed).collect::<Option<Vec<T>>>().filter(|all| !all.is_empty())
}

/// The `messages` of a request or a result. With any other field beside them, they might be only a prompt.
fn messages_in(data: &Value) -> &[Value] {
    const BESIDE: [&str; 8] = ["messages", "stop_reason", "model", "id", "type", "tools", "temperature", "max_tokens"];
    let is_plain = crate::shared::files::json::other_keys(data, &BESIDE).is_empty();
    data.get("messages").filter(|_| is_plain).map_or(items(data), items)
}
