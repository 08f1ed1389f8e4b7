//! This tab's runs. The first load has only what every view needs: whether one is spending.

use std::{any::Any, cell::RefCell, rc::Rc};

use app::{
    local_model::Trouble,
    runs::{Ask, Host, RunError, RunPhase, RunState, Runs, run_file},
    shared::{
        links::fragment::{Fragment, View},
        storage::Stamp,
    },
    t,
};
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use llm::{Method, Transport, scoring::Scorer};

use crate::{
    browser::{
        clock::{self, Slices},
        fetch::Fetch,
        locks::{self, Lock, LockError},
        storage::Storage,
    },
    local_model::TabModel,
    models::connected::Models,
    shared::{Job, Navigation, Notices, StoredRecords, spawn},
};

const LOOK_MILLISECONDS: f64 = 1000.0;
const HAND_OVER_SETTING: &str = "run-goes-on";
const CONCURRENCY_SETTING: &str = "concurrency";

#[derive(Clone, Copy)]
pub struct TabRuns {
    runs: StoredValue<Option<Rc<Runs>>, LocalStorage>,
    pub current: RwSignal<Option<StartedRun>>,
    /// Notified when this tab has changed a run.
    pub changed: Trigger,
    /// A run that another tab is using.
    pub elsewhere: RwSignal<Option<String>>,
    /// The run whose page is open.
    pub in_view: RwSignal<Option<String>>,
    /// None until the user chooses.
    concurrency: RwSignal<Option<usize>>,
    stored_records: StoredRecords,
    models: Models,
    tab_model: TabModel,
    navigation: Navigation,
    notices: Notices,
}

/// The run that this tab last started.
#[derive(Clone)]
pub struct StartedRun {
    pub id: String,
    pub phase: RunPhase,
}

pub fn link(id: &str) -> Fragment {
    Fragment::new(View::Study).with("run", id)
}

impl TabRuns {
    pub fn new(
        stored_records: StoredRecords,
        models: Models,
        tab_model: TabModel,
        navigation: Navigation,
        notices: Notices,
    ) -> Self {
        let concurrency = Storage::Tab.get(CONCURRENCY_SETTING).and_then(|text| text.parse().ok());
        let tab_runs = Self {
            runs: StoredValue::new_local(None),
            current: RwSignal::new(None),
            changed: Trigger::new(),
            elsewhere: RwSignal::new(None),
            in_view: RwSignal::new(None),
            concurrency: RwSignal::new(concurrency),
            stored_records,
            models,
            tab_model,
            navigation,
            notices,
        };
        Effect::new(move || {
            stored_records.unsaved.track();
            if let Some(runs) = tab_runs.runs.get_value() {
                runs.release_saved();
            }
        });
        Effect::new(move || {
            let connection = models.connection.get();
            if tab_runs.runs.get_value().is_some_and(|runs| untrack(|| runs.connection_changed(connection.as_ref()))) {
                notices.inform(t!("run.settings-changed"));
            }
        });
        let looking = Job::new();
        // While this tab asks for a run's lock, the watch takes that lock for its own. A refusal shows that it was not.
        let is_refused = Memo::new(move |_| {
            let phase = tab_runs.current.get().map(|current| current.phase);
            phase == Some(RunPhase::Stopped(Err(RunError::Elsewhere)))
        });
        Effect::new(move || {
            stored_records.changed_elsewhere.track();
            // A memo that is never read is never worked out.
            is_refused.get();
            looking.start(async move |_| tab_runs.watch_other_tabs().await);
        });
        tab_runs
    }

    /// A tab that closes says nothing, so this goes on looking for as long as it finds a run.
    async fn watch_other_tabs(self) {
        loop {
            let is_own = |id: &str| {
                self.phase_of(id).is_some_and(|phase| phase.may_spend() || self.stored_records.unsaved.read().is_some())
            };
            let held = locks::held().await.unwrap_or_default();
            let mut ids = held.iter().filter_map(|name| name.strip_prefix(run_file::HEADER_PREFIX)?.strip_suffix('/'));
            let found = untrack(|| ids.find(|id| !is_own(id))).map(str::to_owned);
            self.elsewhere.set(found.clone());
            if found.is_none() {
                return;
            }
            clock::sleep(LOOK_MILLISECONDS).await;
        }
    }

    pub fn runs(self) -> Rc<Runs> {
        let runs = self
            .runs
            .write_value()
            .get_or_insert_with(|| Rc::new(Runs::new(self.stored_records.records(), Box::new(self))))
            .clone();
        runs.set_concurrency(self.concurrency.get_untracked());
        runs
    }

    pub fn phase_of(self, id: &str) -> Option<RunPhase> {
        self.current.get().filter(|current| current.id == id).map(|current| current.phase)
    }

    pub fn may_spend(self) -> bool {
        self.current.read().as_ref().is_some_and(|current| current.phase.may_spend())
    }

    pub fn calls_at_once(self) -> usize {
        let usual = self.models.connection.get().unwrap_or_default().endpoint.dialect().calls_at_once;
        self.concurrency.get().unwrap_or(usual)
    }

    pub fn set_concurrency(self, calls: usize) {
        self.concurrency.set(Some(calls));
        _ = Storage::Tab.set(CONCURRENCY_SETTING, Some(&calls.to_string()));
        self.runs().set_concurrency(Some(calls));
    }

    pub fn start(self, id: String, ask: Ask) {
        spawn(async move {
            let pace = Slices::new(Box::new(drop));
            match self.runs().drive(&id, ask, self.models.connection.get_untracked(), &pace).await {
                Err(refusal) => self.notices.refuse(refusal.to_string()),
                Ok(()) if self.in_view.get_untracked().as_ref() == Some(&id) || untrack(|| self.may_spend()) => {}
                Ok(()) => self.notices.offer(t!("run.stopped"), t!("run.show"), move || self.navigation.go(link(&id))),
            }
            if let Some((id, ask)) = self.runs().wait_for_server().await {
                self.start(id, ask);
            }
        });
    }

    /// Call when the page may be about to close.
    pub fn put_away(self) {
        _ = Storage::Tab.set(HAND_OVER_SETTING, self.runs.get_value().and_then(|runs| runs.hand_over()).as_deref());
    }

    pub fn resume_after_reload(self) {
        split_point!(views: fn load_go_on() -> fn(TabRuns, String) = |tab_runs, note| {
            if let Some((id, ask)) = tab_runs.runs().take_over(&note) {
                tab_runs.start(id, ask);
            }
        });
        let Some(note) = Storage::Tab.take(HAND_OVER_SETTING) else { return };
        spawn(async move {
            match load_go_on().await {
                Ok(go_on) => go_on(self, note),
                Err(failure) => self.notices.show(failure.notice()),
            }
        });
    }
}

impl Host for TabRuns {
    fn lock<'a>(&'a self, name: &'a str) -> LocalBoxFuture<'a, Result<Box<dyn Any>, RunError>> {
        Box::pin(async move {
            // After a reload, the page before may take a moment to let go.
            for _ in 0..4 {
                match Lock::take(name).await {
                    Ok(lock) => return Ok(Box::new(lock) as Box<dyn Any>),
                    Err(LockError::Unsupported) => return Err(RunError::NoLocks),
                    Err(LockError::HeldElsewhere) => clock::sleep(150.0).await,
                }
            }
            Err(RunError::Elsewhere)
        })
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(Fetch)
    }

    fn scorer<'a>(&'a self, method: &'a Method) -> LocalBoxFuture<'a, Result<Rc<dyn Scorer>, Trouble>> {
        let model = self.tab_model.model();
        Box::pin(async move { model.start_for(method).await.map(|()| model.clone() as Rc<dyn Scorer>) })
    }

    fn stamp(&self) -> Stamp {
        clock::stamp()
    }

    fn changed(&self) {
        self.current.set(self.runs().current().map(|current| StartedRun { id: current.id, phase: current.phase }));
        self.stored_records.take_stock();
        self.changed.notify();
    }
}

pub type OpenRun = RwSignal<Option<Rc<RefCell<RunState>>>, LocalStorage>;
