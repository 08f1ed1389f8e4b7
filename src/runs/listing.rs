//! The stored runs, kept current while the Study view is open.

use std::collections::BTreeMap;

use app::{
    runs::{ListedRun, Run, RunList, RunPhase, Stop, run_file::MAX_FILE_BYTES},
    shared::text,
    t,
};
use leptos::prelude::*;
use study::Tally;

use super::tab_runs::TabRuns;
use crate::{
    browser::{clock, files::Download},
    shared::{Job, Notices, StoredRecords, spawn},
};

#[derive(Clone, Copy)]
pub struct SavedRuns {
    /// None until it has first been read.
    pub listing: RwSignal<Option<RunList>>,
    tab_runs: TabRuns,
    notices: Notices,
}

impl SavedRuns {
    pub fn follow() -> Self {
        let saved = Self { listing: RwSignal::new(None), tab_runs: expect_context(), notices: expect_context() };
        let stored_records = expect_context::<StoredRecords>();
        let job = Job::new();
        let elsewhere = Memo::new(move |_| saved.tab_runs.elsewhere.get());
        Effect::new(move || {
            stored_records.changed_elsewhere.track();
            saved.tab_runs.changed.track();
            elsewhere.track();
            job.start(async move |pace| {
                let read = saved.tab_runs.runs().list(pace).await;
                saved.listing.set(Some(read.over(saved.listing.get_untracked())));
            });
        });
        saved
    }

    pub fn all(self) -> Vec<ListedRun> {
        self.listing.read().as_ref().map(|listing| listing.runs.clone()).unwrap_or_default()
    }

    pub fn find(self, id: &str) -> Option<ListedRun> {
        self.listing.read().as_ref()?.runs.iter().find(|listed| listed.run.id == id).cloned()
    }

    /// What is wrong with the store, if anything.
    pub fn trouble(self) -> Option<String> {
        let listing = self.listing.read();
        let RunList { damaged, failure, .. } = listing.as_ref()?;
        let damage = damaged
            .first()
            .map(|first| t!("storage.damaged", count = damaged.len(), key = first.key, cause = first.cause));
        failure.as_ref().map(ToString::to_string).or(damage)
    }

    pub fn export(self, run: Run) {
        spawn(async move {
            let mut files = BTreeMap::<usize, Download>::new();
            let mut write = |file: usize, piece: &str| files.entry(file).or_default().add(piece);
            if let Some(failure) = self.tab_runs.runs().export(&run, MAX_FILE_BYTES, &mut write).await {
                self.notices.refuse(t!("runs.part-exported", cause = failure));
            }
            for (number, file) in files {
                let part = if number == 0 { String::new() } else { format!("-part-{}", number + 1) };
                file.save_as(&format!("run-{}{part}.jsonl", run.id));
            }
        });
    }
}

pub fn name(run: &Run) -> String {
    match run.name.as_str() {
        "" => [run.endpoint.model.clone(), clock::written(run.created, text::language().code)].join(" · "),
        name => [name, &run.endpoint.model].join(" · "),
    }
}

/// A run's state in a few words. `phase` is none unless this tab last started it.
pub fn state(phase: Option<&RunPhase>, listed: &ListedRun, tally: Tally) -> String {
    match phase {
        Some(RunPhase::Starting | RunPhase::Running) => t!("run.running"),
        Some(RunPhase::Pausing) => t!("run.pausing"),
        Some(RunPhase::Offline(_)) => t!("run.offline"),
        _ if listed.is_running_elsewhere => t!("run.running-elsewhere"),
        _ if tally.is_whole() => t!("run.finished"),
        _ if tally.pending == 0 => t!("run.finished-short"),
        Some(RunPhase::Stopped(Ok(Stop::Cap))) => t!("run.capped"),
        _ if listed.run.by_batch => t!("run.awaits-batch"),
        _ => t!("run.paused"),
    }
}
