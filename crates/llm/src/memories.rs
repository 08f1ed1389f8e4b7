//! What a user's own code gave back: a memory for each discussion, or a pipeline's work on each briefing.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

/// What came back for one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    pub memory: Option<String>,
    /// The positions of the messages that it kept, if the code says.
    pub kept: Option<Vec<usize>>,
    /// The pipeline's own decision, if it makes one.
    pub answer: Option<String>,
    /// A pipeline's own talk.
    pub messages: Option<Vec<Spoken>>,
    pub unread: Unread,
}

/// What a pipeline returned that was not read, and may yet be its talk or its memory.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unread {
    /// Tool calls, or a user's messages that have no name.
    pub has_messages: bool,
    /// A key with words in it, on a line that has no `memory`.
    pub key: Option<String>,
}

/// One message of the user's own agents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spoken {
    pub content: String,
    /// Empty if it has none.
    pub name: String,
}

/// By the case's id.
pub type MemorySet = BTreeMap<String, Given>;

/// By the set's name, which is its policy's id.
pub type Memories = BTreeMap<String, Arc<MemorySet>>;

impl Unread {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
