//! What came of sending a call once, and the line that stores it.

use engine::Choice;
use llm::{
    CallKey, Reply,
    failure::{Cause, Failure},
};
use serde_json::Value;

use crate::shared::files::json;

/// What came of sending a call once.
#[derive(Clone, Debug, PartialEq)]
pub struct CallResult {
    pub key: CallKey,
    /// How many results the call had before. It tells apart two that are alike, and were both paid for.
    pub attempt: u32,
    pub result: Result<Reply, Failure>,
}

/// A list and not an object, since a large run has tens of thousands: the key, then the failure or the reply's parts,
/// and last an object of whatever else there is to say.
pub fn write_result(CallResult { key, attempt, result }: &CallResult) -> String {
    let unless_zero = |count: u32| Value::from(Some(count).filter(|&count| count > 0));
    let mut parts = vec![Value::from(format!("{key:016x}"))];
    let mut more = vec![("attempt", unless_zero(*attempt))];
    match result {
        Ok(reply) => {
            parts.extend([reply.ending.id(), &reply.text, &reply.thinking, &reply.sent].map(Value::from));
            parts.extend([reply.tokens_in, reply.tokens_out].map(Value::from));
            more.push(("cache_writes", unless_zero(reply.cache_writes)));
        }
        Err(failure) => {
            parts.extend(["failed", &failure.detail].map(Value::from));
            more.push(("cause", Some(failure.cause).filter(|&cause| cause != Cause::Other).map(Choice::id).into()));
        }
    }
    if more.iter().any(|(_, value)| !value.is_null()) {
        parts.push(json::object(more));
    }
    Value::Array(parts).to_string() + "\n"
}

pub fn read_result(line: &str) -> Option<CallResult> {
    let Value::Array(mut parts) = serde_json::from_str(line).ok()? else { return None };
    let more = parts.pop_if(|last| last.is_object()).unwrap_or_default();
    let mut text =
        |position: usize| if let Value::String(text) = parts.get_mut(position)?.take() { Some(text) } else { None };
    let key = CallKey::from_str_radix(&text(0)?, 16).ok()?;
    let result = match text(1)?.as_str() {
        "failed" => Err(Failure::new(json::choice(&more["cause"]).unwrap_or(Cause::Other), &text(2)?)),
        ending => Ok(Reply {
            ending: Choice::from_id(ending)?,
            text: text(2)?,
            thinking: text(3)?,
            sent: text(4)?,
            tokens_in: json::count(parts.get(5)?)?,
            tokens_out: json::count(parts.get(6)?)?,
            cache_writes: json::count(&more["cache_writes"]).unwrap_or(0),
        }),
    };
    Some(CallResult { key, attempt: json::count(&more["attempt"]).unwrap_or(0), result })
}
