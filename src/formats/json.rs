//! Reading JSON with messages that say where it went wrong.

use serde_json::{Value, error::Category};

use crate::{t, text::Choice};

pub fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|error| match error.classify() {
        Category::Eof => t!("json.cut-short", line = error.line()),
        _ => t!("json.invalid", line = error.line(), column = error.column()),
    })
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

/// A whole number, which other programs may have written as `2.0` or `"2"`.
pub fn count(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse::<u32>().ok().map(f64::from))?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

pub fn choice<C: Choice>(value: &Value) -> Option<C> {
    C::from_id(value.as_str()?)
}

pub fn strings(value: &Value) -> Vec<String> {
    items(value).iter().map(string).collect()
}
