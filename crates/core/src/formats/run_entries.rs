//! A run's entries, one to a line.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_json::Value;

use super::json;
use crate::{
    llm::{
        call::{CallKey, Reply, SentCall},
        failure::{Cause, Failure},
    },
    runner::entry::{CallResult, Entry, Reopened, SentDiscussion, SentTrial},
    text::Choice,
};

/// Every line but a call's is an object with one key, which says what it is.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Named<'a> {
    Discussion(Cow<'a, SentDiscussion>),
    Trial(Cow<'a, SentTrial>),
    Reopened(Cow<'a, Reopened>),
}

pub fn write(entry: &Entry) -> String {
    let named = match entry {
        Entry::Call(result) => return write_result(result),
        Entry::Discussion(sent) => Named::Discussion(Cow::Borrowed(sent)),
        Entry::Trial(sent) => Named::Trial(Cow::Borrowed(sent)),
        Entry::Reopened(reopened) => Named::Reopened(Cow::Borrowed(reopened)),
    };
    serde_json::to_string(&named).unwrap_or_default() + "\n"
}

pub fn read(line: &str) -> Option<Entry> {
    if line.starts_with('[') {
        return read_result(line).map(Entry::Call);
    }
    Some(match serde_json::from_str(line).ok()? {
        Named::Discussion(sent) => Entry::Discussion(sent.into_owned()),
        Named::Trial(sent) => Entry::Trial(sent.into_owned()),
        Named::Reopened(reopened) => Entry::Reopened(reopened.into_owned()),
    })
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

/// As one short text, such as `decision 00ab12cd34ef5678 310`.
impl Serialize for SentCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{} {:016x} {}", self.purpose.id(), self.key, self.prompt_tokens))
    }
}

impl<'de> Deserialize<'de> for SentCall {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_sent_call(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("not a call"))
    }
}

fn read_sent_call(text: &str) -> Option<SentCall> {
    let mut parts = text.split(' ');
    Some(SentCall {
        purpose: Choice::from_id(parts.next()?)?,
        key: CallKey::from_str_radix(parts.next()?, 16).ok()?,
        prompt_tokens: parts.next()?.parse().ok()?,
    })
}
