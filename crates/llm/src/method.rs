//! All that decides which calls a question makes.

use xxhash_rust::xxh64::Xxh64;

use crate::{
    call::{Call, CallKey, Purpose},
    memories::Memories,
    wording::{Slot, Wording},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Method {
    pub model: String,
    /// Another model at the same address, which makes the memories.
    pub memory_model: Option<String>,
    /// A model at the same address, which says what each free-text memory keeps.
    pub judge: Option<String>,
    /// The simulated decider decides, and the only calls are the judge's.
    pub only_judges: bool,
    pub wording: Wording,
    /// Set for a model on this machine that scores options: which weights it has.
    pub weights: Option<String>,
    pub memories: Memories,
    /// Whether a call's key is of its prompt and seed alone, and not of the model and the system prompt too.
    pub has_plain_keys: bool,
}

impl Method {
    pub fn new(model: &str) -> Self {
        Self { model: model.to_owned(), ..Self::default() }
    }

    pub fn local(model: &str, weights: &str) -> Self {
        Self { weights: Some(weights.to_owned()), has_plain_keys: true, ..Self::new(model) }
    }

    pub fn judging(judge: &str) -> Self {
        Self { judge: Some(judge.to_owned()), only_judges: true, ..Self::new(judge) }
    }

    /// None for the simulated decider.
    pub fn decider(&self) -> Option<&str> {
        (!self.only_judges).then_some(&self.model)
    }

    pub fn is_local(&self) -> bool {
        self.weights.is_some()
    }

    /// Whether the two put the same prompts to the same models. A judge is left out, since it changes no decision.
    pub fn asks_as(&self, other: &Self) -> bool {
        self.decider() == other.decider()
            && self.memory_model == other.memory_model
            && self.wording == other.wording
            && self.weights == other.weights
    }

    pub fn model_for(&self, purpose: Purpose) -> &str {
        if let (Purpose::Match, Some(judge)) = (purpose, &self.judge) {
            return judge;
        }
        let makes_memory = !matches!(purpose, Purpose::Decision | Purpose::Vote | Purpose::Message);
        self.memory_model.as_deref().filter(|_| makes_memory).unwrap_or(&self.model)
    }

    /// Empty for none.
    pub fn system(&self) -> &str {
        self.wording.get(Slot::System)
    }

    /// Frozen: unfinished runs and batch files find their replies by this hash.
    pub fn key(&self, call: &Call) -> CallKey {
        if self.has_plain_keys && call.purpose != Purpose::Match {
            return call.key;
        }
        let mut hash = Xxh64::new(call.key);
        for part in [self.model_for(call.purpose), "\0", self.system()] {
            hash.update(part.as_bytes());
        }
        hash.digest()
    }
}
