//! What came of sending a call once, and the line that stores it.

use engine::Choice;
use llm::{
    CallKey, Reply,
    failure::{Cause, Failure},
};
use serde::{Deserialize, Serialize};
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

/// What only some lines have. Frozen: entries are compared as text, so the order of these fields counts.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Extras {
    #[serde(skip_serializing_if = "Option::is_none")]
    attempt: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cache_writes: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

/// A list and not an object, since a large run has tens of thousands: the key, then the failure or the reply's parts,
/// and last an object of whatever else there is to say.
pub fn write_result(CallResult { key, attempt, result }: &CallResult) -> String {
    let unless_zero = |count: u32| (count > 0).then_some(count);
    let mut parts = vec![Value::from(format!("{key:016x}"))];
    let mut extras = Extras { attempt: unless_zero(*attempt), ..Extras::default() };
    match result {
        Ok(reply) => {
            parts.extend([reply.ending.id(), &reply.text, &reply.thinking, &reply.sent].map(Value::from));
            parts.extend([reply.tokens_in, reply.tokens_out].map(Value::from));
            extras.cache_writes = unless_zero(reply.cache_writes);
        }
        Err(failure) => {
            parts.extend(["failed", &failure.detail].map(Value::from));
            if failure.cause != Cause::Other {
                extras.cause = Some(failure.cause.id().to_owned());
            }
        }
    }
    if extras != Extras::default() {
        parts.push(serde_json::to_value(extras).unwrap_or_default());
    }
    Value::Array(parts).to_string() + "\n"
}

pub fn read_result(line: &str) -> Option<CallResult> {
    let Value::Array(mut parts) = serde_json::from_str(line).ok()? else { return None };
    let extras = match parts.pop_if(|last| last.is_object()) {
        Some(object) => Extras::deserialize(object).unwrap_or_default(),
        None => Extras::default(),
    };
    let cause = extras.cause.and_then(|id| Cause::from_id(&id)).unwrap_or(Cause::Other);
    let mut text =
        |position: usize| if let Value::String(text) = parts.get_mut(position)?.take() { Some(text) } else { None };
    let key = CallKey::from_str_radix(&text(0)?, 16).ok()?;
    let result = match text(1)?.as_str() {
        "failed" => Err(Failure::new(cause, &text(2)?)),
        ending => Ok(Reply {
            ending: Choice::from_id(ending)?,
            text: text(2)?,
            thinking: text(3)?,
            sent: text(4)?,
            tokens_in: json::count(parts.get(5)?)?,
            tokens_out: json::count(parts.get(6)?)?,
            cache_writes: extras.cache_writes.unwrap_or(0),
        }),
    };
    Some(CallResult { key, attempt: extras.attempt.unwrap_or(0), result })
}
