//! What is in a user's file, as `crates/import` gives it.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{shared::text::member, t};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    Text(Text),
    /// It is parsed a sheet at a time, so that no one step is long.
    Sheets(Box<RawValue>),
    /// The id of why it cannot be read.
    Error(String),
}

#[derive(Debug, Deserialize)]
pub struct Text {
    pub text: String,
    encoding: String,
}

impl Content {
    /// An answer that cannot be parsed means that the import worker did not run.
    pub fn of(answer: &str) -> Self {
        serde_json::from_str(answer).unwrap_or_else(|_| Self::Error("no-reader".to_owned()))
    }

    pub fn pasted(text: &str) -> Self {
        Self::Text(Text { text: text.to_owned(), encoding: "UTF-8".to_owned() })
    }

    pub fn problem(id: &str) -> String {
        member("unread-file", id)
    }
}

impl Text {
    /// Says which encoding was guessed, if one was.
    pub fn note(&self) -> Option<String> {
        (!self.encoding.starts_with("UTF-")).then(|| t!("import.encoding", encoding = self.encoding))
    }
}

/// Messages for the user, each naming a cause.
pub type Problems = Vec<String>;

/// Pasted text without its byte order mark, or the code fence that a chat puts round it.
pub fn without_fence(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")?.split_once('\n'));
    fenced.map_or(text, |(_, inside)| inside)
}
