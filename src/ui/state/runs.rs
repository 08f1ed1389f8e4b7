//! Studies with a real decider. A run belongs to the app and not to a view, so it goes on while the user looks around.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures::{FutureExt, future::LocalBoxFuture};

use super::{
    models::Connection,
    records::{self, Change},
};
use crate::{
    browser::{
        clock, database,
        locks::{Lock, Refusal},
        storage::Storage,
    },
    engine::{draws::ascending, pace::Pace},
    formats::run_file,
    llm::{
        client::Client,
        endpoint::Endpoint,
        failure::{Cause, Failure},
    },
    runner::{
        driver::{Driver, Stop, Store},
        ledger::{Entry, Ledger},
        run::{Limits, Run},
    },
    study::outcome::Status,
    ui::prelude::*,
};

/// Holds the id of the run that this tab is driving, so that a reload carries on with it.
const RUNNING_SETTING: &str = "running";
const CONCURRENCY_SETTING: &str = "concurrency";

pub type SharedLedger = Rc<RefCell<Ledger>>;

/// A run from its start or resumption to its next stop.
pub struct Session {
    pub ledger: SharedLedger,
    pub client: Client,
    pub limits: Cell<Limits>,
    pub concurrency: Cell<usize>,
    /// When it began, and how many trials were pending then.
    pub began: (f64, usize),
}

pub struct Runs {
    /// Newest first.
    pub saved: RwSignal<Vec<Run>>,
    /// The run that was last started in this tab.
    pub current: RwSignal<String>,
    pub session: RwSignal<Option<Rc<Session>>, LocalStorage>,
    /// Why it stopped, or could not start.
    pub stop: RwSignal<Option<Result<Stop, String>>>,
    pub concurrency: RwSignal<usize>,
    job: Job,
}

impl Runs {
    pub fn new() -> Self {
        let concurrency = Storage::Tab.get(CONCURRENCY_SETTING).and_then(|text| text.parse().ok());
        Self {
            saved: RwSignal::default(),
            current: RwSignal::default(),
            session: RwSignal::new_local(None),
            stop: RwSignal::new(None),
            concurrency: RwSignal::new(concurrency.unwrap_or(4)),
            job: Job::new(),
        }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    pub fn find(&self, id: &str) -> Option<Run> {
        self.saved.read().iter().find(|run| run.id == id).cloned()
    }

    pub async fn reload(&self) -> Result<(), String> {
        let mut runs = Vec::new();
        records::read_each(run_file::HEADER_PREFIX, &mut |_, text| {
            run_file::read_header(text).map(|run| runs.push(run))
        })
        .await?;
        let order = ascending(runs.iter().map(|run| (run.created / 1000.0) as u32));
        self.saved.set(order.into_iter().rev().map(|position| runs[position].clone()).collect());
        Ok(())
    }

    pub async fn save(&self, run: Run) -> Result<(), String> {
        records::write(vec![Change::Put(run_file::header_key(&run.id), run_file::write_header(&run))]).await?;
        database::ask_to_keep();
        self.reload().await
    }

    /// Refused while another tab drives the run, since that tab would go on under the old cap.
    pub fn set_limits(&'static self, id: String, limits: Limits) {
        let session = self.session.get_untracked().filter(|_| untrack(|| self.is_busy() && self.current.get() == id));
        session.as_ref().inspect(|session| session.limits.set(limits));
        self.saved.write().iter_mut().filter(|run| run.id == id).for_each(|run| run.limits = limits);
        let store = async move {
            let lock = if session.is_some() { None } else { Some(lock(&id).await) };
            self.reload().await?;
            let _lock = lock.transpose()?;
            self.save(Run { limits, ..self.find(&id).ok_or_else(|| t!("run.unknown"))? }).await
        };
        spawn(store.map(|stored| app().notices.report(stored)));
    }

    pub fn set_concurrency(&self, calls: usize) {
        self.concurrency.set(calls);
        _ = Storage::Tab.set(CONCURRENCY_SETTING, Some(&calls.to_string()));
        self.session.get_untracked().inspect(|session| session.concurrency.set(calls));
    }

    pub fn start(&'static self, id: String, retries_missing: bool) {
        if untrack(|| self.is_busy()) {
            return app().notices.refuse(t!("run.one-at-a-time"));
        }
        self.current.set(id.clone());
        self.session.set(None);
        self.stop.set(None);
        self.job.start(async move |pace| {
            let stop = self.drive(&id, retries_missing, pace).await;
            self.finish(stop);
        });
    }

    async fn drive(&self, id: &str, retries_missing: bool, pace: &dyn Pace) -> Result<Stop, String> {
        let _lock = lock(id).await?;
        // Another tab may have carried the run further since it was opened here.
        self.reload().await?;
        let run = untrack(|| self.find(id)).ok_or_else(|| t!("run.unknown"))?;
        let connection = connection_for(&run.endpoint)?;
        let mut ledger = read_entries(&run, pace).await?;
        if retries_missing {
            ledger.forget_failures();
        }
        ledger.settle_all(pace, &mut drop).await;

        // Without its key, a run that resumed by itself would only be refused.
        let can_resume = connection.key.is_none() || connection.remembers_key;
        _ = Storage::Tab.set(RUNNING_SETTING, can_resume.then_some(id));
        let session = Rc::new(Session {
            began: (clock::now(), ledger.results().count(Status::Pending)),
            ledger: Rc::new(RefCell::new(ledger)),
            client: connection.client(),
            limits: Cell::new(run.limits),
            concurrency: Cell::new(self.concurrency.get_untracked()),
        });
        self.session.set(Some(session.clone()));
        let Session { ledger, client, limits, concurrency, .. } = &*session;
        Ok(Driver { ledger, client, store: &RunStore(&run), pace, concurrency, limits }.drive().await)
    }

    fn finish(&self, stop: Result<Stop, String>) {
        _ = Storage::Tab.set(RUNNING_SETTING, None);
        self.stop.set(Some(stop));
    }

    /// Waits for the calls in flight, which are already paid for.
    pub fn pause(&self) {
        match self.session.get_untracked() {
            Some(session) => session.client.halt(),
            None => self.cancel(),
        }
    }

    /// Drops the calls in flight.
    pub fn cancel(&self) {
        self.job.cancel();
        self.finish(Ok(Stop::Paused));
    }

    pub fn resume_after_reload(&self) {
        Storage::Tab.get(RUNNING_SETTING).into_iter().for_each(resume);
    }

    pub fn resume_if_cut_off(&self) {
        if matches!(self.stop.get_untracked(), Some(Ok(Stop::Failed(Failure { cause: Cause::Unreachable, .. })))) {
            resume(self.current.get_untracked());
        }
    }
}

fn resume(id: String) {
    split_point!(views: fn load_start() -> fn(String) = |id| app().runs.start(id, false));
    spawn(
        load_start().map(|start| start.map_or_else(|failure| app().notices.show(failure.notice()), |start| start(id))),
    );
}

struct RunStore<'a>(&'a Run);

impl Store for RunStore<'_> {
    fn save<'a>(&'a self, entry: &'a Entry) -> LocalBoxFuture<'a, Result<(), String>> {
        save_entries(&self.0.id, run_file::write_entry(entry)).boxed_local()
    }
}

pub async fn save_entries(id: &str, lines: String) -> Result<(), String> {
    records::write(vec![Change::Put(run_file::entries_key(id, &lines), lines)]).await
}

/// Keeps other tabs from driving, changing or deleting a run.
pub async fn lock(id: &str) -> Result<Lock, String> {
    // After a reload, the page before may take a moment to let go.
    for _ in 0..4 {
        match Lock::take(&run_file::header_key(id)).await {
            Ok(lock) => return Ok(lock),
            Err(Refusal::Unsupported) => return Err(t!("run.no-locks")),
            Err(Refusal::HeldElsewhere) => clock::sleep(150.0).await,
        }
    }
    Err(t!("run.elsewhere"))
}

/// A run's stored entries, with no meeting settled yet. A damaged line is reported, stays stored, and is asked again.
pub async fn read_entries(run: &Run, pace: &dyn Pace) -> Result<Ledger, String> {
    let (mut ledger, mut damaged) = (Ledger::new(run), Vec::new());
    for (position, (key, lines)) in records::read(&run_file::entries_prefix(&run.id)).await?.into_iter().enumerate() {
        for line in lines.lines() {
            run_file::read_entry(line).map_or_else(|| damaged.push(key.clone()), |entry| ledger.enter(entry));
        }
        if position % 16 == 0 {
            pace.breathe(0.0).await;
        }
    }
    if let Some(key) = damaged.first() {
        app().notices.refuse(t!("storage.damaged", count = damaged.len(), key = key, cause = t!("run.asked-again")));
    }
    Ok(ledger)
}

pub async fn read_ledger(run: &Run, pace: &dyn Pace) -> Result<Ledger, String> {
    let mut ledger = read_entries(run, pace).await?;
    ledger.settle_all(pace, &mut drop).await;
    Ok(ledger)
}

/// A run keeps its model and its fields. The address, timeout and key are the user's present ones for that model, so a
/// run that came in a file never sends anything to an address that the user did not enter.
fn connection_for(wanted: &Endpoint) -> Result<Connection, String> {
    let connection =
        app().models.connection.get_untracked().filter(|connection| connection.endpoint.model == wanted.model);
    let mut connection = connection.ok_or_else(|| t!("run.other-model", model = wanted.model))?;
    if connection.endpoint.provider.needs_key && connection.key.is_none() {
        return Err(t!("run.needs-key"));
    }
    (connection.endpoint.max_tokens, connection.endpoint.thinking_off) = (wanted.max_tokens, wanted.thinking_off);
    Ok(connection)
}
