//! Changes that are not in the store yet.

use std::collections::BTreeMap;

use super::store::{Change, StoreError};

/// Changes that must be stored together.
#[derive(Default)]
pub(crate) struct Batch {
    /// A batch that takes in later changes gets a new number.
    pub number: u64,
    pub failure: Option<StoreError>,
    cleared: Vec<String>,
    /// None deletes the record.
    texts: BTreeMap<String, Option<String>>,
}

impl Batch {
    pub(crate) fn changes(&self) -> Vec<Change> {
        let change = |(key, text): (&String, &Option<String>)| match text {
            Some(text) => Change::Put(key.clone(), text.clone()),
            None => Change::Delete(key.clone()),
        };
        self.cleared.iter().cloned().map(Change::Clear).chain(self.texts.iter().map(change)).collect()
    }

    pub(crate) fn overlaps(&self, change: &Change) -> bool {
        let is_cleared = |key: &str| self.cleared.iter().any(|prefix| key.starts_with(prefix));
        match change {
            Change::Put(key, _) | Change::Delete(key) => is_cleared(key) || self.texts.contains_key(key),
            Change::Clear(prefix) => {
                is_cleared(prefix) || self.texts.keys().chain(&self.cleared).any(|key| key.starts_with(prefix))
            }
        }
    }

    /// The keys that it would write.
    pub(crate) fn written(&self) -> impl Iterator<Item = &String> {
        self.texts.iter().filter(|(_, text)| text.is_some()).map(|(key, _)| key)
    }

    fn add(&mut self, change: Change) {
        match change {
            Change::Put(key, text) => {
                self.texts.insert(key, Some(text));
            }
            Change::Delete(key) => {
                self.texts.insert(key, None);
            }
            Change::Clear(prefix) => {
                self.texts.retain(|key, _| !key.starts_with(&prefix));
                self.cleared.push(prefix);
            }
        }
    }
}

/// No two batches touch the same record, so one that does not fit never holds up another, such as a deletion.
#[derive(Default)]
pub(crate) struct Outbox {
    /// In order of their numbers.
    pub batches: Vec<Batch>,
    last_number: u64,
}

impl Outbox {
    pub(crate) fn add(&mut self, changes: Vec<Change>) {
        if changes.is_empty() {
            return;
        }
        self.last_number += 1;
        let mut batch = Batch { number: self.last_number, ..Batch::default() };
        for earlier in self.batches.extract_if(.., |earlier| changes.iter().any(|change| earlier.overlaps(change))) {
            for change in earlier.changes() {
                batch.add(change);
            }
            batch.failure = batch.failure.take().or(earlier.failure);
        }
        for change in changes {
            batch.add(change);
        }
        self.batches.push(batch);
    }

    /// Makes the stored records under a prefix look as they will once every batch is in.
    pub(crate) fn lay_over(&self, prefix: &str, records: &mut BTreeMap<String, Option<String>>) {
        for batch in &self.batches {
            records.retain(|key, _| batch.cleared.iter().all(|cleared| !key.starts_with(cleared)));
            for (key, text) in batch.texts.iter().filter(|(key, _)| key.starts_with(prefix)) {
                records.insert(key.clone(), text.clone());
            }
        }
    }
}
