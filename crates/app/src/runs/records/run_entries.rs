//! A run's entries, one to a line.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::{
    models::call_result::{read_result, write_result},
    runs::entry::{Entry, Reopened, SentDiscussion, SentTrial},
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
