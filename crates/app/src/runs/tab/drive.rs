//! One turn of a run: from a start or a resumption to the next stop.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use engine::Pace;
use futures::future::{AbortHandle, AbortRegistration, Abortable};
use llm::{CallKey, Client, Endpoint};

use super::{
    Lock, Runs,
    archive::put_turn,
    session::{Current, Session},
    turn_store::TurnStore,
};
use crate::{
    models::Connection,
    runs::{
        driver::{Driver, Stop},
        phase::{RunError, RunEvent, RunPhase},
        records::run_turn::Turn,
        run::Run,
        run_state::RunState,
    },
    shared::storage::Record,
};

/// How often a run that cannot reach its server looks for it again.
const LOOK_MILLISECONDS: f64 = 2000.0;
/// A reload takes less than this. A tab that is opened again later has not been asked to spend.
const HAND_OVER_MILLISECONDS: f64 = 60_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ask {
    Resume,
    /// Then also sends again the calls that failed at no cost.
    RetryUnpaid,
    /// Then also buys again all that is missing.
    Retry,
    /// Goes on from this turn, unless another tab has had a turn since.
    After(u32),
}

impl Ask {
    /// The calls to send again, of a run that is settled.
    pub fn calls_to_repeat(self, run_state: &RunState) -> Vec<CallKey> {
        match self {
            Self::Resume | Self::After(_) => Vec::new(),
            Self::RetryUnpaid => run_state.unpaid_missing_calls(),
            Self::Retry => run_state.missing_calls(),
        }
    }
}

/// A turn that is ready to go.
struct Begun {
    session: Rc<Session>,
    lock: Rc<Lock>,
    /// The run's records so far.
    records: Vec<Record>,
}

impl Runs {
    pub fn current(&self) -> Option<Current> {
        self.current.borrow().clone()
    }

    pub fn session(&self, id: &str) -> Option<Rc<Session>> {
        self.current().filter(|current| current.id == id)?.session
    }

    /// None leaves it to the provider.
    pub fn set_concurrency(&self, calls: Option<usize>) {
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
            phase: RunPhase::Starting,
            session: None,
            is_local: false,
            connection: connection.clone(),
            abort,
        };
        self.current.replace(Some(current));
        self.host.changed();
        let end = match self.begin(id, ask, connection, pace).await {
            Ok(Some(begun)) => Ok(self.take_turn(begun, ask, registration, pace).await),
            Ok(None) => Ok(Stop::Paused),
            Err(error) => Err(error),
        };
        self.send(RunEvent::Ended(end));
        Ok(())
    }

    async fn take_turn(&self, begun: Begun, ask: Ask, cancellation: AbortRegistration, pace: &dyn Pace) -> Stop {
        let Session { run_state, client, limits, turn, .. } = &*begun.session;
        let store = TurnStore::new(&self.records, &begun.session, begun.records);
        let doubtful_before = run_state.borrow().doubtful();
        let again = ask.calls_to_repeat(&run_state.borrow());
        let driver = Driver { run_state, client, store: &store, pace, concurrency: &self.concurrency, limits };
        let stop = Abortable::new(driver.drive(again), cancellation).await.unwrap_or(Stop::Paused);

        let doubtful = run_state.borrow().doubtful().minus(doubtful_before);
        let tally = run_state.borrow().results().tally();
        let closing = store.close(&Turn { doubtful, tally, has_ended: true, ..*turn }).await;
        _ = self.write(&begun.lock, closing).await;
        stop
    }

    /// Waits for the calls in flight, which are already paid for.
    pub fn pause(&self) {
        if let Some(session) = self.current().and_then(|current| current.session) {
            session.client.halt();
        }
        self.send(RunEvent::Pause);
    }

    /// Drops the calls in flight. They count against the cap at their maximum.
    pub fn cancel(&self) {
        if let Some(current) = self.current() {
            current.abort.abort();
        }
        self.pause();
    }

    /// A run must not go on with a key, an address or a reply cap that the user has withdrawn. Says whether it paused.
    pub fn connection_changed(&self, new: Option<&Connection>) -> bool {
        let Some(current) = self.current().filter(|current| !current.is_local) else { return false };
        let is_same = current.connection.as_ref().zip(new).is_some_and(|(old, new)| old.sends_as(new));
        if let Some(current) = self.current.borrow_mut().as_mut() {
            current.connection = new.cloned();
        }
        if is_same {
            return false;
        }
        self.send(RunEvent::NewConnection);
        self.pause();
        current.phase.may_spend()
    }

    pub(super) fn cap_changed(&self, id: &str) {
        if self.session(id).is_some() {
            self.send(RunEvent::NewCap);
        }
    }

    /// Looks for the server of a run that could not reach it, at no cost, for as long as that run waits.
    /// Gives what to drive once it is back.
    pub async fn wait_for_server(&self) -> Option<(String, Ask)> {
        let Current { id, session, .. } = self.current()?;
        let session = session?;
        let is_waiting = || {
            let is_offline = self.current().is_some_and(|current| matches!(current.phase, RunPhase::Offline(_)));
            is_offline && self.session(&id).is_some_and(|own| Rc::ptr_eq(&own, &session))
        };
        while is_waiting() {
            session.client.transport.sleep(LOOK_MILLISECONDS).await;
            if is_waiting() && session.client.is_reachable().await && is_waiting() {
                return Some((id, Ask::After(session.turn.number)));
            }
        }
        None
    }

    /// A note for the other side of a reload, if the run is to go on there.
    pub fn hand_over(&self) -> Option<String> {
        let current = self.current().filter(|current| current.phase == RunPhase::Running)?;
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
    ) -> Result<Option<Begun>, RunError> {
        let claim = self.claim(id).await?;
        self.records.flush().await;
        if let Some(unsaved) = self.records.unsaved().filter(|_| self.has_unsaved(id)) {
            return Err(unsaved.cause.into());
        }
        // Another tab may have changed the run, or carried it further, since it was opened here.
        let run = self.read_header(id, pace).await?;
        let client = self.client_for(&run, connection).await?;
        let opened = self.open(&run, pace).await?;
        if !opened.exports.calls.is_empty() {
            return Err(RunError::Exported(opened.exports.calls.len()));
        }
        if let Ask::After(turn) = ask
            && opened.next_turn != turn.saturating_add(1)
        {
            return Ok(None);
        }
        let turn = Turn { number: opened.next_turn, tally: opened.run_state.results().tally(), ..Turn::default() };
        let session = Rc::new(Session {
            began: client.transport.now(),
            run_state: Rc::new(RefCell::new(opened.run_state)),
            client,
            limits: Cell::new(run.limits),
            turn,
        });
        match self.current.borrow_mut().as_mut().filter(|current| current.phase == RunPhase::Starting) {
            Some(current) => current.session = Some(session.clone()),
            None => return Ok(None),
        }
        // A pause from here on halts the session's client.
        self.write(&claim.lock, vec![put_turn(id, &turn)]).await?;
        self.send(RunEvent::Ready);
        Ok(Some(Begun { session, lock: claim.lock, records: opened.records }))
    }

    async fn client_for(&self, run: &Run, connection: Option<Connection>) -> Result<Client, RunError> {
        let method = &run.method;
        let client = if method.is_local() {
            if let Some(current) = self.current.borrow_mut().as_mut() {
                current.is_local = true;
            }
            let scorer = self.host.scorer(method).await.map_err(RunError::Local)?;
            Client::new(run.endpoint.clone(), None, self.host.transport()).scoring_with(scorer)
        } else {
            let Connection { endpoint, key, .. } = connection_for(&run.endpoint, connection)?;
            Client::new(endpoint, key, self.host.transport())
        };
        Ok(client.under(method.clone()))
    }

    fn send(&self, event: RunEvent) {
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
