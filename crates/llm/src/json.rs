//! Numbers in JSON that other programs wrote.

use serde_json::Value;

/// A whole number, which other programs may have written as `2.0` or `"2"`.
pub fn count(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse::<u32>().ok().map(f64::from))?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}
