//! Reading JSON with messages that say where it went wrong.

use engine::Choice;
use serde_json::{Value, error::Category};

use crate::t;

pub use llm::json::count;

pub fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(problem)
}

/// Values one after another, as in JSON lines.
pub fn parse_all(text: &str) -> Result<Vec<Value>, String> {
    serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().map_err(problem)
}

fn problem(error: serde_json::Error) -> String {
    match error.classify() {
        Category::Eof => t!("json.cut-short", line = error.line()),
        _ => t!("json.invalid", line = error.line(), column = error.column()),
    }
}

/// Compact JSON. Fields come in the order in which their struct declares them.
pub fn write(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("our records have only text keys")
}

/// An object of the given fields, without the null ones. It compiles to far less than `json!`.
#[inline(never)]
pub fn object(fields: Vec<(&str, Value)>) -> Value {
    let mut object = serde_json::Map::new();
    for (name, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        object.insert(name.to_owned(), value);
    }
    Value::Object(object)
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn string(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn choice<C: Choice>(value: &Value) -> Option<C> {
    C::from_id(value.as_str()?)
}

pub fn index(value: &Value) -> Option<usize> {
    count(value).map(|number| number as usize)
}

/// None unless it is a list of whole numbers.
pub fn indexes(value: &Value) -> Option<Vec<usize>> {
    value.as_array()?.iter().map(index).collect()
}

pub fn strings(value: &Value) -> Vec<String> {
    items(value).iter().map(string).collect()
}

pub fn other_keys<'a>(object: &'a Value, known: &[&str]) -> Vec<&'a str> {
    let keys = object.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
    keys.filter(|key| !known.contains(key)).collect()
}
