//! The lists of records that a log's data holds.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::shared::files::json;

/// The items of a list, or a record by itself.
pub(super) fn items(data: &Value) -> &[Value] {
    data.as_array().map_or(std::slice::from_ref(data), Vec::as_slice)
}

/// None unless there are some, and every one is a `T`.
pub(super) fn each<T: DeserializeOwned>(items: &[Value]) -> Option<Vec<T>> {
    let typed = |item: &Value| T::deserialize(item).ok().filter(|_| item.is_object());
    items.iter().map(typed).collect::<Option<Vec<T>>>().filter(|all| !all.is_empty())
}

/// The `messages` of a request or a result. With any other field beside them, they might be only a prompt.
pub(super) fn messages_in(data: &Value) -> &[Value] {
    const BESIDE: [&str; 8] = ["messages", "stop_reason", "model", "id", "type", "tools", "temperature", "max_tokens"];
    let is_plain = json::other_keys(data, &BESIDE).is_empty();
    data.get("messages").filter(|_| is_plain).map_or(items(data), items)
}
