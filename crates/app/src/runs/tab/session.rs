//! The run that a tab is driving.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use futures::future::AbortHandle;
use llm::Client;

use crate::{
    models::Connection,
    runs::{phase::RunPhase, records::run_turn::Turn, run_state::RunState, spending::Limits},
};

/// The run that this tab last started.
#[derive(Clone)]
pub struct Current {
    pub id: String,
    pub phase: RunPhase,
    pub session: Option<Rc<Session>>,
    /// It uses the model on this machine, and so no connection.
    pub is_local: bool,
    pub(crate) connection: Option<Connection>,
    pub(crate) abort: AbortHandle,
}

pub struct Session {
    pub run_state: Rc<RefCell<RunState>>,
    pub client: Client,
    pub limits: Cell<Limits>,
    /// The turn as it began.
    pub turn: Turn,
    pub(crate) began: f64,
}

impl Session {
    /// At the rate so far.
    pub fn seconds_left(&self, pending: usize) -> Option<usize> {
        let done = self.turn.tally.pending.checked_sub(pending).filter(|&done| done > 0)?;
        Some(((self.client.transport.now() - self.began) / 1000.0 * pending as f64 / done as f64) as usize)
    }
}
