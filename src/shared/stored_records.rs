//! The stored records in this browser, and whatever is waiting to join them.

use std::rc::Rc;

use app::{
    backup::{
        self,
        backup_file::{SETTING_PREFIX, SETTINGS},
    },
    shared::storage::{Change, ReadRecords, Records, StoreError, Unsaved},
    t,
};
use leptos::prelude::*;

use super::{job::spawn, notices::Notices};
use crate::browser::{clock, database::Database, files::Download, storage::Storage};

/// Carries unsaved work across a reload.
const HANDED_OVER_SETTING: &str = "unsaved";
const RETRY_MILLISECONDS: f64 = 5000.0;

#[derive(Clone, Copy)]
pub struct StoredRecords {
    records: StoredValue<Rc<Records>, LocalStorage>,
    pub unsaved: RwSignal<Option<Unsaved>>,
    /// Notified after a deletion, and when another tab has changed a record or may have.
    pub changed_elsewhere: Trigger,
    has_retry_due: StoredValue<bool>,
}

impl StoredRecords {
    pub fn new() -> Self {
        let records = Records::new(Box::<Database>::default());
        records.take_over(&Storage::Tab.take(HANDED_OVER_SETTING).unwrap_or_default());
        let stored_records = Self {
            records: StoredValue::new_local(Rc::new(records)),
            unsaved: RwSignal::new(None),
            changed_elsewhere: Trigger::new(),
            has_retry_due: StoredValue::new(false),
        };
        stored_records.flush();
        stored_records
    }

    pub async fn read(self, prefix: &str) -> ReadRecords {
        self.records.get_value().read(prefix).await
    }

    /// For work that must not go on while its results are only in memory.
    pub async fn write(self, changes: Vec<Change>) -> Result<(), StoreError> {
        let written = self.records.get_value().write(changes).await;
        self.take_stock();
        written
    }

    /// Stores in the background. A failure shows in [`unsaved`](Self::unsaved).
    pub fn save(self, changes: Vec<Change>) {
        self.records.read_value().queue(changes);
        self.flush();
    }

    /// `done` is what to say, beside the offer to undo it.
    pub fn delete(self, prefixes: Vec<String>, done: String, notices: Notices) {
        spawn(async move {
            let undo = match self.records().remove(prefixes).await {
                Ok(undo) => undo,
                Err(failure) => return notices.refuse(failure.to_string()),
            };
            self.flush();
            self.changed_elsewhere.notify();
            notices.offer(done, t!("common.undo"), move || {
                self.save(undo.clone());
                self.changed_elsewhere.notify();
            });
        });
    }

    pub fn flush(self) {
        spawn(async move {
            self.records.get_value().flush().await;
            self.take_stock();
        });
    }

    pub fn is_unsaved(self, key: &str) -> bool {
        self.unsaved.read().as_ref().is_some_and(|unsaved| unsaved.keys.iter().any(|waiting| waiting == key))
    }

    /// Call when the page may be about to close.
    pub fn put_away(self) {
        _ = Storage::Tab.set(HANDED_OVER_SETTING, self.records.read_value().hand_over().as_deref());
    }

    /// Every record, stored or waiting, and the settings that a backup carries.
    pub async fn everything(self) -> ReadRecords {
        let mut reading = self.read("").await;
        let setting = |name: &&str| Some(([SETTING_PREFIX, name].concat(), Storage::Lasting.get(name)?));
        reading.records.extend(SETTINGS.iter().filter_map(setting));
        reading
    }

    /// Downloads a backup, and returns what went into it.
    pub async fn back_up(self) -> ReadRecords {
        let reading = self.everything().await;
        let file = Download::default();
        backup::write(&reading.records, &mut |piece| file.add(piece));
        file.save_as("hidden-profile-backup.jsonl");
        reading
    }

    pub(crate) fn records(self) -> Rc<Records> {
        self.records.get_value()
    }

    pub(crate) fn take_stock(self) {
        let unsaved = self.records.read_value().unsaved();
        if unsaved.is_some() && !self.has_retry_due.get_value() {
            self.has_retry_due.set_value(true);
            clock::after(RETRY_MILLISECONDS, move || {
                self.has_retry_due.set_value(false);
                self.flush();
            });
        }
        if unsaved.is_none() {
            // What was put away when the tab was hidden must not be written a second time.
            _ = Storage::Tab.set(HANDED_OVER_SETTING, None);
        }
        if self.unsaved.get_untracked() != unsaved {
            self.unsaved.set(unsaved);
        }
    }
}
