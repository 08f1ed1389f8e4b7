//! The store as the user sees it. What cannot be stored stays in memory, shows in every read, and is tried again.

use std::{cell::RefCell, collections::BTreeMap};

use futures::lock::Mutex;

use super::{
    outbox::Outbox,
    store::{Change, Record, Store, StoreError},
};
use crate::shared::files::json;

pub struct Records {
    store: Box<dyn Store>,
    outbox: RefCell<Outbox>,
    /// Held during each use of the store, so that a read never falls between a batch's two homes.
    turn: Mutex<()>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadRecords {
    /// In key order.
    pub records: Vec<Record>,
    /// If the store could not be read, the records are only those that wait in memory.
    pub failure: Option<StoreError>,
}

/// Work that the store has refused so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsaved {
    pub cause: StoreError,
    pub keys: Vec<String>,
}

impl Records {
    pub fn new(store: Box<dyn Store>) -> Self {
        Self { store, outbox: RefCell::default(), turn: Mutex::new(()) }
    }

    pub async fn read(&self, prefix: &str) -> ReadRecords {
        let _turn = self.turn.lock().await;
        let mut stored = self.store.read(prefix).await;
        if self.reconnects(&stored) {
            stored = self.store.read(prefix).await;
        }
        let failure = stored.as_ref().err().cloned();
        let records = stored.unwrap_or_default();
        if self.outbox.borrow().batches.is_empty() {
            return ReadRecords { records, failure };
        }
        let mut texts = BTreeMap::new();
        for (key, text) in records {
            texts.insert(key, Some(text));
        }
        self.outbox.borrow().lay_over(prefix, &mut texts);
        ReadRecords { records: texts.into_iter().filter_map(|(key, text)| Some((key, text?))).collect(), failure }
    }

    /// Every read has these changes from now on. They reach the store together, on a [`flush`](Self::flush).
    pub fn queue(&self, changes: Vec<Change>) {
        self.outbox.borrow_mut().add(changes);
    }

    /// Queues the removal of all that is under these prefixes, and returns the changes that bring it back.
    /// What cannot be read could not be brought back, so then nothing is removed.
    pub async fn remove(&self, prefixes: Vec<String>) -> Result<Vec<Change>, StoreError> {
        let mut undo = Vec::new();
        for prefix in &prefixes {
            let ReadRecords { records, failure } = self.read(prefix).await;
            if let Some(failure) = failure {
                return Err(failure);
            }
            undo.extend(records.into_iter().map(|(key, text)| Change::Put(key, text)));
        }
        self.queue(prefixes.into_iter().map(Change::Clear).collect());
        Ok(undo)
    }

    /// An error means that the changes are still only in memory.
    pub async fn write(&self, changes: Vec<Change>) -> Result<(), StoreError> {
        let Some(first) = changes.first().cloned() else { return Ok(()) };
        self.queue(changes);
        self.flush().await;
        let outbox = self.outbox.borrow();
        let own = outbox.batches.iter().find(|batch| batch.overlaps(&first));
        own.and_then(|batch| batch.failure.clone()).map_or(Ok(()), Err)
    }

    /// Tries once to store each batch that waits. Says whether any went in.
    pub async fn flush(&self) -> bool {
        let _turn = self.turn.lock().await;
        let mut tried = 0;
        let mut has_stored = false;
        while let Some((number, changes)) = self.batch_after(tried) {
            let mut written = self.store.write(&changes).await;
            if self.reconnects(&written) {
                written = self.store.write(&changes).await;
            }
            tried = number;
            has_stored = has_stored || written.is_ok();
            self.outbox.borrow_mut().batches.retain_mut(|batch| {
                if batch.number == number {
                    batch.failure = written.clone().err();
                }
                batch.number != number || written.is_err()
            });
        }
        has_stored
    }

    pub fn unsaved(&self) -> Option<Unsaved> {
        let outbox = self.outbox.borrow();
        let failed = || outbox.batches.iter().filter(|batch| batch.failure.is_some());
        let cause = failed().next()?.failure.clone()?;
        Some(Unsaved { cause, keys: failed().flat_map(|batch| batch.written().cloned()).collect() })
    }

    /// All that waits, for [`take_over`](Self::take_over) on the other side of a reload.
    pub fn hand_over(&self) -> Option<String> {
        let batches = &self.outbox.borrow().batches;
        if batches.is_empty() {
            return None;
        }
        let rows: Vec<Vec<Vec<String>>> =
            batches.iter().map(|batch| batch.changes().into_iter().map(as_row).collect()).collect();
        Some(json::write(&rows))
    }

    pub fn take_over(&self, handed: &str) {
        let batches: Vec<Vec<Vec<String>>> = serde_json::from_str(handed).unwrap_or_default();
        for rows in batches {
            self.queue(rows.iter().filter_map(|row| from_row(row)).collect());
        }
    }

    fn batch_after(&self, number: u64) -> Option<(u64, Vec<Change>)> {
        let outbox = self.outbox.borrow();
        outbox.batches.iter().find(|batch| batch.number > number).map(|batch| (batch.number, batch.changes()))
    }

    /// Browsers close connections without asking, so one more try on a new connection often works.
    fn reconnects<T>(&self, result: &Result<T, StoreError>) -> bool {
        let is_lost = matches!(result, Err(StoreError::Unavailable(_)));
        if is_lost {
            self.store.reconnect();
        }
        is_lost
    }
}

/// A change as it is handed over. The page after a reload may be a later release.
fn as_row(change: Change) -> Vec<String> {
    match change {
        Change::Put(key, text) => vec!["put".to_owned(), key, text],
        Change::Delete(key) => vec!["delete".to_owned(), key],
        Change::Clear(prefix) => vec!["clear".to_owned(), prefix],
    }
}

fn from_row(row: &[String]) -> Option<Change> {
    match row {
        [kind, key, text] if kind == "put" => Some(Change::Put(key.clone(), text.clone())),
        [kind, key] if kind == "delete" => Some(Change::Delete(key.clone())),
        [kind, prefix] if kind == "clear" => Some(Change::Clear(prefix.clone())),
        _ => None,
    }
}
