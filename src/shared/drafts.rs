//! Small things in progress, such as a pin or a half-filled form. They outlast a change of view, and a reload.

use std::collections::BTreeMap;

use leptos::prelude::*;

use crate::browser::storage::Storage;

#[derive(Clone, Copy)]
pub struct Drafts {
    texts: StoredValue<BTreeMap<String, ArcRwSignal<String>>>,
}

impl Drafts {
    pub fn new() -> Self {
        Self { texts: StoredValue::default() }
    }

    /// The same signal for every caller that gives this name. It is empty at first.
    pub fn text(self, name: &str) -> ArcRwSignal<String> {
        let key = ["draft/", name].concat();
        let mut texts = self.texts.write_value();
        let stored = |key: &String| ArcRwSignal::new(Storage::Tab.get(key).unwrap_or_default());
        texts.entry(key).or_insert_with_key(stored).clone()
    }

    /// Call when the page may be about to close.
    pub fn put_away(self) {
        for (key, text) in self.texts.read_value().iter() {
            _ = Storage::Tab.set(key, Some(&text.read_untracked()));
        }
    }
}
