//! Stores a new run, opens its page and sets it going.

use app::runs::{Ask, Run, RunError};
use leptos::prelude::*;

use super::tab_runs::{self, TabRuns};
use crate::{
    browser::database,
    memories::ChosenMemories,
    shared::{Navigation, Notices, spawn},
};

#[derive(Clone, Copy)]
pub struct Starter {
    pub has_started: RwSignal<bool>,
    memories: ChosenMemories,
    tab_runs: TabRuns,
    navigation: Navigation,
    notices: Notices,
}

impl Starter {
    pub fn new() -> Self {
        Self {
            has_started: RwSignal::new(false),
            memories: expect_context(),
            tab_runs: expect_context(),
            navigation: expect_context(),
            notices: expect_context(),
        }
    }

    /// A run for batch files is only stored.
    pub fn start(self, new: Run) {
        if !new.by_batch && self.tab_runs.may_spend() {
            return self.notices.refuse(RunError::Busy.to_string());
        }
        self.has_started.set(true);
        let new = new.with_memories(&self.memories.0.read_untracked());
        spawn(async move {
            self.tab_runs.runs().create(&new).await;
            database::ask_to_keep();
            self.navigation.go(tab_runs::link(&new.id));
            if !new.by_batch {
                self.tab_runs.start(new.id, Ask::Resume);
            }
        });
    }
}
