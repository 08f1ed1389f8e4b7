//! The user's saved memories as signals.

use app::{
    memories::saved::{MemoryList, PREFIX},
    shared::storage::Change,
    t,
};
use leptos::prelude::*;
use llm::Memories;

use crate::shared::{Job, Notices, StoredRecords};

/// The memories that the plan on the screen names.
#[derive(Clone, Copy)]
pub struct ChosenMemories(pub Signal<Memories>);

#[derive(Clone, Copy)]
pub struct SavedSets {
    /// None until it has been read.
    pub list: RwSignal<Option<MemoryList>>,
    stored_records: StoredRecords,
}

impl SavedSets {
    /// They may be megabytes, so they are read only while they are needed.
    pub fn follow(is_needed: Memo<bool>) -> Self {
        let sets = Self { list: RwSignal::new(None), stored_records: expect_context() };
        let job = Job::new();
        let notices = expect_context::<Notices>();
        Effect::new(move || {
            sets.stored_records.changed_elsewhere.track();
            if is_needed.get() {
                job.start(async move |_| notices.report(sets.reload().await));
            }
        });
        sets
    }

    /// What cannot be stored waits in memory, and the page says so.
    pub async fn change(self, change: Change) {
        _ = self.stored_records.write(vec![change]).await;
        _ = self.reload().await;
    }

    async fn reload(self) -> Result<(), String> {
        let read = MemoryList::read(&self.stored_records.read(PREFIX).await.records);
        let damage = read
            .damaged
            .first()
            .map(|first| t!("storage.damaged", count = read.damaged.len(), key = first.key, cause = first.cause));
        self.list.try_maybe_update(|list| {
            let has_changed = list.as_ref() != Some(&read);
            *list = Some(read);
            (has_changed, ())
        });
        damage.map_or(Ok(()), Err)
    }
}
