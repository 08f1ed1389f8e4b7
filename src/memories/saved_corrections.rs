//! The user's corrections of matches, as a signal.

use app::memories::corrections::{Corrections, PREFIX};
use leptos::prelude::*;

use crate::shared::{Job, StoredRecords};

#[derive(Clone, Copy)]
pub struct SavedCorrections {
    pub all: Memo<Corrections>,
    latest: RwSignal<Corrections>,
    reading: Job,
    stored_records: StoredRecords,
}

impl SavedCorrections {
    pub fn follow() -> Self {
        let stored_records = expect_context::<StoredRecords>();
        let latest = RwSignal::new(Corrections::default());
        let reading = Job::new();
        Effect::new(move || {
            stored_records.changed_elsewhere.track();
            reading.start(async move |_| latest.set(Corrections::read(&stored_records.read(PREFIX).await.records)));
        });
        Self { all: Memo::new(move |_| latest.get()), latest, reading, stored_records }
    }

    /// None takes a correction back.
    pub fn set(self, memory: &str, fact: &str, is_stated: Option<bool>) {
        // A reading that began before this change would undo it.
        self.reading.cancel();
        let change = self.latest.write().set(memory, fact, is_stated);
        self.stored_records.save(vec![change]);
    }
}
