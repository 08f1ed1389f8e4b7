//! All that decides which calls a question makes, and how their replies are read.

use xxhash_rust::xxh64::Xxh64;

use super::{
    call::{Call, CallKey, Purpose},
    memories::Memories,
    reading::Reading,
    wording::{Slot, Wording},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    pub reading: Reading,
    pub model: String,
    /// Another model at the same address, which makes the memories.
    pub memory_model: Option<String>,
    pub wording: Wording,
    /// Set for a model on this machine that scores options: which weights it has.
    pub weights: Option<String>,
    pub memories: Memories,
}

/// For a script that has no model in view.
pub(super) static FIRST: Method = Method {
    reading: Reading::First,
    model: String::new(),
    memory_model: None,
    wording: Wording::BUILT_IN,
    weights: None,
    memories: Memories::new(),
};

impl Method {
    pub fn new(model: &str) -> Self {
        Self { reading: Reading::CURRENT, model: model.to_owned(), ..FIRST.clone() }
    }

    pub fn local(model: &str, weights: &str) -> Self {
        Self { weights: Some(weights.to_owned()), ..Self::new(model) }
    }

    pub fn is_local(&self) -> bool {
        self.weights.is_some()
    }

    /// The only method that version 1 had.
    pub fn first(model: &str) -> Self {
        Self { reading: Reading::First, ..Self::new(model) }
    }

    pub fn model_for(&self, purpose: Purpose) -> &str {
        let makes_memory = !matches!(purpose, Purpose::Decision | Purpose::Vote | Purpose::Message);
        self.memory_model.as_deref().filter(|_| makes_memory).unwrap_or(&self.model)
    }

    /// Empty for none.
    pub fn system(&self) -> &str {
        self.wording.get(Slot::System)
    }

    /// Frozen: stored runs and batch files find their replies by this hash.
    pub(super) fn key(&self, call: &Call) -> CallKey {
        // These two have one model and no system prompt.
        if self.reading == Reading::First || self.is_local() {
            return call.key;
        }
        let mut hash = Xxh64::new(call.key);
        [self.model_for(call.purpose), "\0", self.system()].iter().for_each(|part| hash.update(part.as_bytes()));
        hash.digest()
    }
}
