//! The memories that a user's own code made of the scripted discussions.

use std::{collections::BTreeMap, sync::Arc};

/// What came back for one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    pub memory: String,
    /// The positions of the messages that it kept, if the code says.
    pub kept: Option<Vec<usize>>,
    /// The pipeline's own decision, if it makes one.
    pub answer: Option<String>,
}

/// By the case's id.
pub type MemorySet = BTreeMap<String, Given>;

/// By the set's name, which is its policy's id.
pub type Memories = BTreeMap<String, Arc<MemorySet>>;
