//! One turn of a run: from a start or a resumption to the next stop.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures::{
    FutureExt, TryFutureExt,
    future::{AbortHandle, Abortable, LocalBoxFuture},
};

use super::{
    Lock, Runs,
    archive::put_turn,
    phase::{Event, Phase, RunError},
};
use crate::{
    app::{connection::Connection, records::Records, store::Change},
    engine::pace::Pace,
    formats::{run_file, run_turn::Turn},
    llm::{client::Client, endpoint::Endpoint},
    runner::{
        driver::{Driver, Stop, Store},
        experiment::Experiment,
        ledger::{Entry, Ledger},
        run::{Limits, Spending},
    },
    study::outcome::Tally,
};

/// A reload takes less than this. A tab that is opened again later has not been asked to spend.
const HAND_OVER_MILLISECONDS: f64 = 60_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Resume,
    /// Also buys again what is missing.
    Retry,
    /// Goes on from this turn, unless another tab has had a turn since.
    After(u32),
}

/// The run that this tab last started.
#[derive(Clone)]
pub struct Current {
    pub id: String,
    pub phase: Phase,
    pub session: Option<Rc<Session>>,
    /// It uses the model on this machine, and so no connection.
    pub is_local: bool,
    connection: Option<Connection>,
    abort: AbortHandle,
}

pub struct Session {
    pub ledger: Rc<RefCell<Ledger>>,
    pub client: Client,
    pub limits: Cell<Limits>,
    /// The turn as it began.
    pub turn: Turn,
    began: f64,
}

impl Session {
    /// At the rate so far.
    pub fn seconds_left(&self, pending: usize) -> Option<usize> {
        let done = self.turn.tally.pending.checked_sub(pending).filter(|&done| done > 0)?;
        Some(((self.client.transport.now() - self.began) / 1000.0 * pending as f64 / done as f64) as usize)
    }
}

impl Runs {
    pub fn current(&self) -> Option<Current> {
        self.current.borrow().clone()
    }

    pub fn session(&self, id: &str) -> Option<Rc<Session>> {
        self.current().filter(|current| current.id == id)?.session
    }

    pub fn concurrency(&self) -> usize {
        self.concurrency.get()
    }

    pub fn set_concurrency(&self, calls: usize) {
        self.concurrency.set(calls);
    }

    /// Returns when the run stops. Why it did is in its phase.
    pub async fn drive(
        &self,
        id: &str,
        ask: Ask,
        connection: Option<Connection>,
        pace: &dyn Pace,
    ) -> Result<(), RunError> {
        if self.current().is_some_and(|current| current.phase.is_busy()) {
            return Err(RunError::Busy);
        }
        let (abort, registration) = AbortHandle::new_pair();
        let current = Current {
            id: id.to_owned(),
            phase: Phase::Starting,
            session: None,
            is_local: false,
            connection: connection.clone(),
            abort,
        };
        self.current.replace(Some(current));
        self.host.changed();
        let end = match self.begin(id, ask, connection, pace).await {
            Ok(Some((session, lock))) => {
                let store = TurnStore { records: &self.records, id, turn: session.turn, unstored: RefCell::default() };
                let Session { ledger, client, limits, .. } = &*session;
                let doubtful = ledger.borrow().doubtful();
                let driver = Driver { ledger, client, store: &store, pace, concurrency: &self.concurrency, limits };
                let stop = Abortable::new(driver.drive(), registration).await.unwrap_or(Stop::Paused);
                let (tally, doubtful) =
                    (Tally::of(ledger.borrow().results().outcomes), ledger.borrow().doubtful().minus(doubtful));
                // The stake is lowered only together with the replies that it stood for.
                let mut closing = store.unstored.take();
                closing.push(put_turn(id, &Turn { doubtful, tally, has_ended: true, ..session.turn }));
                _ = self.write(&lock, closing).await;
                Ok(stop)
            }
            other => other.map(|_| Stop::Paused),
        };
        self.send(Event::Ended(end));
        Ok(())
    }

    /// Waits for the calls in flight, which are already paid for.
    pub fn pause(&self) {
        self.current().and_then(|current| current.session).inspect(|session| session.client.halt());
        self.send(Event::Pause);
    }

    /// Drops the calls in flight. They count against the cap at their maximum.
    pub fn cancel(&self) {
        self.current().inspect(|current| current.abort.abort());
        self.pause();
    }

    /// A run must not go on with a key, an address or a reply cap that the user has withdrawn. Says whether it paused.
    pub fn connection_changed(&self, new: Option<&Connection>) -> bool {
        let mut current = self.current.borrow_mut();
        let Some(Current { connection, .. }) =
            current.as_mut().filter(|current| current.phase.may_spend() && !current.is_local)
        else {
            return false;
        };
        let is_same = connection.as_ref().zip(new).is_some_and(|(old, new)| old.sends_as(new));
        *connection = new.cloned();
        drop(current);
        if !is_same {
            self.pause();
        }
        !is_same
    }

    /// What to drive when the network is back.
    pub fn waiting_for_network(&self) -> Option<(String, Ask)> {
        let current = self.current().filter(|current| matches!(current.phase, Phase::Offline(_)))?;
        Some((current.id, Ask::After(current.session?.turn.number)))
    }

    /// A note for the other side of a reload, if the run is to go on there.
    pub fn hand_over(&self) -> Option<String> {
        let current = self.current().filter(|current| current.phase == Phase::Running)?;
        let turn = current.session?.turn.number;
        (current.is_local || current.connection?.outlives_reload())
            .then(|| format!("{} {turn} {}", current.id, self.host.stamp().time as u64))
    }

    pub fn take_over(&self, note: &str) -> Option<(String, Ask)> {
        let [id, turn, time] = note.split(' ').collect::<Vec<_>>().try_into().ok()?;
        let age = self.host.stamp().time - time.parse::<u64>().ok()? as f64;
        (0.0..HAND_OVER_MILLISECONDS).contains(&age).then_some((id.to_owned(), Ask::After(turn.parse().ok()?)))
    }

    /// None if the run is not to go after all.
    async fn begin(
        &self,
        id: &str,
        ask: Ask,
        connection: Option<Connection>,
        pace: &dyn Pace,
    ) -> Result<Option<(Rc<Session>, Rc<Lock>)>, RunError> {
        let claim = self.claim(id).await?;
        self.records.flush().await;
        if let Some(unsaved) = self.records.unsaved().filter(|_| self.has_unsaved(id)) {
            return Err(unsaved.cause.into());
        }
        // Another tab may have changed the run, or carried it further, since it was opened here.
        let experiment = self.read_header(id).await?;
        let client = self.client_for(&experiment, connection).await?;
        let mut opened = self.read_entries(&experiment, pace).await?;
        match ask {
            _ if !opened.exports.calls.is_empty() => return Err(RunError::Exported(opened.exports.calls.len())),
            Ask::After(turn) if opened.next_turn != turn.saturating_add(1) => return Ok(None),
            Ask::After(_) | Ask::Resume => {}
            Ask::Retry => {
                opened.ledger.forget_failures();
                opened.ledger.forgive_flaws();
            }
        }
        opened.ledger.settle_all(pace, &mut drop).await;
        let turn =
            Turn { number: opened.next_turn, tally: Tally::of(opened.ledger.results().outcomes), ..Turn::default() };
        let session = Rc::new(Session {
            began: client.transport.now(),
            ledger: Rc::new(RefCell::new(opened.ledger)),
            client,
            limits: Cell::new(experiment.run.limits),
            turn,
        });
        match self.current.borrow_mut().as_mut().filter(|current| current.phase == Phase::Starting) {
            Some(current) => current.session = Some(session.clone()),
            None => return Ok(None),
        }
        // A pause from here on halts the session's client.
        self.write(&claim.lock, vec![put_turn(id, &turn)]).await?;
        self.send(Event::Ready);
        Ok(Some((session, claim.lock)))
    }

    async fn client_for(&self, experiment: &Experiment, connection: Option<Connection>) -> Result<Client, RunError> {
        let Experiment { run, method, .. } = experiment;
        let client = if method.is_local() {
            self.current.borrow_mut().iter_mut().for_each(|current| current.is_local = true);
            let scorer = self.host.scorer(method).await.map_err(RunError::Local)?;
            Client::new(run.endpoint.clone(), None, self.host.transport()).scoring_with(scorer)
        } else {
            let Connection { endpoint, key, .. } = connection_for(&run.endpoint, connection)?;
            Client::new(endpoint, key, self.host.transport())
        };
        Ok(client.under(method.clone()))
    }

    fn send(&self, event: Event) {
        if let Some(current) = self.current.borrow_mut().as_mut() {
            current.phase = current.phase.clone().after(event);
        }
        self.host.changed();
    }
}

/// A run keeps its model, and whether that thinks. All else is the user's present setting, so a raised reply cap
/// applies, and a run that came in a file never sends anything to an address that the user did not enter.
fn connection_for(wanted: &Endpoint, connection: Option<Connection>) -> Result<Connection, RunError> {
    let connection = connection.filter(|connection| connection.endpoint.model == wanted.model);
    let mut connection = connection.ok_or_else(|| RunError::OtherModel(wanted.model.clone()))?;
    if connection.endpoint.provider.needs_key && connection.key.is_none() {
        return Err(RunError::NeedsKey);
    }
    connection.endpoint.thinking_off = wanted.thinking_off;
    Ok(connection)
}

struct TurnStore<'a> {
    records: &'a Records,
    id: &'a str,
    turn: Turn,
    unstored: RefCell<Vec<Change>>,
}

impl Store for TurnStore<'_> {
    fn save<'a>(&'a self, entry: &'a Entry) -> LocalBoxFuture<'a, Result<(), String>> {
        // A reply that is bought twice is paid for twice, so each turn has its own record of it.
        let key = format!("{}{:016x}-{}", run_file::entries_prefix(self.id), entry.key, self.turn.number);
        let change = Change::Put(key, run_file::write_entry(entry));
        let written =
            self.records.write(vec![change.clone()]).inspect_err(move |_| self.unstored.borrow_mut().push(change));
        written.map_err(|error| error.to_string()).boxed_local()
    }

    fn hold(&self, doubtful: Spending) -> LocalBoxFuture<'_, Result<(), String>> {
        let written = self.records.write(vec![put_turn(self.id, &Turn { doubtful, ..self.turn })]);
        written.map_err(|error| error.to_string()).boxed_local()
    }
}
