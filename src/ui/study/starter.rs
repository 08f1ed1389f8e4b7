//! Stores a new run, opens its page and sets it going.

use hidden_profile_core::{
    app::runs::{Ask, phase::RunError},
    runner::run::Run,
};
use leptos::prelude::*;

use super::memory_shelf::ChosenMemories;
use crate::{
    browser::database,
    ui::state::{
        job::spawn,
        navigation::Navigation,
        notices::Notices,
        runs::{self, RunDesk},
    },
};

#[derive(Clone, Copy)]
pub struct Starter {
    pub has_started: RwSignal<bool>,
    memories: ChosenMemories,
    desk: RunDesk,
    navigation: Navigation,
    notices: Notices,
}

impl Starter {
    pub fn new() -> Self {
        Self {
            has_started: RwSignal::new(false),
            memories: expect_context(),
            desk: expect_context(),
            navigation: expect_context(),
            notices: expect_context(),
        }
    }

    /// A run for batch files is only stored.
    pub fn start(self, new: Run) {
        if !new.by_batch && self.desk.may_spend() {
            return self.notices.refuse(RunError::Busy.to_string());
        }
        self.has_started.set(true);
        let new = new.with_memories(&self.memories.0.read_untracked());
        spawn(async move {
            self.desk.runs().create(&new).await;
            database::ask_to_keep();
            self.navigation.go(runs::link(&new.id));
            if !new.by_batch {
                self.desk.start(new.id, Ask::Resume);
            }
        });
    }
}
