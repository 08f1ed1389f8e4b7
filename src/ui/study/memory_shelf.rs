//! The user's saved memories as signals.

use hidden_profile_core::{
    app::{
        memories::{MemoryShelf, PREFIX},
        store::Change,
    },
    llm::memories::Memories,
    t,
};
use leptos::prelude::*;

use crate::ui::state::{job::Job, notices::Notices, vault::Vault};

/// The memories that the plan on the screen names.
#[derive(Clone, Copy)]
pub struct ChosenMemories(pub Signal<Memories>);

#[derive(Clone, Copy)]
pub struct SavedSets {
    /// None until it has been read.
    pub shelf: RwSignal<Option<MemoryShelf>>,
    vault: Vault,
}

impl SavedSets {
    /// They may be megabytes, so they are read only while they are needed.
    pub fn follow(is_needed: Memo<bool>) -> Self {
        let (sets, job) = (Self { shelf: RwSignal::new(None), vault: expect_context() }, Job::new());
        let notices = expect_context::<Notices>();
        Effect::new(move || {
            sets.vault.changed_elsewhere.track();
            if is_needed.get() {
                job.start(async move |_| notices.report(sets.reload().await));
            }
        });
        sets
    }

    /// What cannot be stored waits in memory, and the page says so.
    pub async fn change(self, change: Change) {
        _ = self.vault.write(vec![change]).await;
        _ = self.reload().await;
    }

    async fn reload(self) -> Result<(), String> {
        let read = MemoryShelf::read(&self.vault.read(PREFIX).await.records);
        let damage = read
            .damaged
            .first()
            .map(|first| t!("storage.damaged", count = read.damaged.len(), key = first.key, cause = first.cause));
        self.shelf.try_maybe_update(|shelf| (shelf.as_ref() != Some(&read), *shelf = Some(read)));
        damage.map_or(Ok(()), Err)
    }
}
