//! Sends a ledger's pending calls, several at a time, until none is left or something says stop.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, VecDeque},
};

use futures::{StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use super::{
    ledger::{Entry, Ledger},
    run::Limits,
};
use crate::{
    engine::pace::Pace,
    llm::{
        call::{Call, CallKey},
        client::{Client, Patience},
        failure::{Cause, Failure},
    },
};

/// So many calls failing in a row means that the rest would too.
const FAILURES_BEFORE_PAUSE: u32 = 5;

pub trait Store {
    /// Returns once the entry is safe. An error is the cause.
    fn save<'a>(&'a self, entry: &'a Entry) -> LocalBoxFuture<'a, Result<(), String>>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Finished,
    /// The client was halted.
    Paused,
    Cap,
    Failed(Failure),
}

pub struct Driver<'a> {
    pub ledger: &'a RefCell<Ledger>,
    pub client: &'a Client,
    pub store: &'a dyn Store,
    pub pace: &'a dyn Pace,
    /// These two may be changed while it runs.
    pub concurrency: &'a Cell<usize>,
    pub limits: &'a Cell<Limits>,
}

/// The calls that can be sent now, and the meetings that wait for each call that has not returned.
#[derive(Default)]
struct Queue {
    ready: VecDeque<Call>,
    waiting: HashMap<CallKey, Vec<usize>>,
    next_meeting: usize,
}

impl Queue {
    fn settle(&mut self, ledger: &mut Ledger, meeting: usize) {
        for call in ledger.settle(meeting) {
            let meetings = self.waiting.entry(call.key).or_default();
            if meetings.is_empty() {
                self.ready.push_back(call);
            }
            if !meetings.contains(&meeting) {
                meetings.push(meeting);
            }
        }
    }
}

impl Driver<'_> {
    /// On any stop, the requests in flight are waited for, so that no reply that was paid for is lost.
    pub async fn drive(&self) -> Stop {
        let (mut queue, mut in_flight) = (Queue::default(), FuturesUnordered::new());
        let (mut trouble, mut failures_in_a_row) = (None, 0);
        loop {
            let mut is_capped = false;
            while in_flight.len() < self.concurrency.get().max(1) && !self.client.is_halted() {
                let Some(call) = self.next_call(&mut queue).await else { break };
                is_capped = self.limits.get().is_reached(self.ledger.borrow().spending(), in_flight.len());
                if is_capped {
                    queue.ready.push_front(call);
                    break;
                }
                in_flight.push(self.send(call));
            }
            match in_flight.next().await {
                None if self.client.is_halted() => return trouble.map_or(Stop::Paused, Stop::Failed),
                None => return if is_capped { Stop::Cap } else { Stop::Finished },
                Some(Ok((entry, failure))) => {
                    failures_in_a_row = if failure.is_some() { failures_in_a_row + 1 } else { 0 };
                    if failures_in_a_row >= FAILURES_BEFORE_PAUSE && !self.client.is_halted() {
                        self.client.halt();
                        trouble = failure;
                    }
                    let (meetings, mut ledger) = (queue.waiting.remove(&entry.key), self.ledger.borrow_mut());
                    ledger.enter(entry);
                    meetings.into_iter().flatten().for_each(|meeting| queue.settle(&mut ledger, meeting));
                }
                Some(Err(failure)) if !self.client.is_halted() => {
                    self.client.halt();
                    trouble = Some(failure);
                }
                Some(Err(_)) => {}
            }
        }
    }

    async fn next_call(&self, queue: &mut Queue) -> Option<Call> {
        while queue.ready.is_empty() && queue.next_meeting < self.ledger.borrow().plan.meetings() {
            queue.settle(&mut self.ledger.borrow_mut(), queue.next_meeting);
            queue.next_meeting += 1;
            self.pace.breathe(0.0).await;
        }
        queue.ready.pop_front()
    }

    /// The stored entry, with its failure if the call is missing. An error leaves the call pending and stops the run.
    async fn send(&self, call: Call) -> Result<(Entry, Option<Failure>), Failure> {
        let (result, failure) = match self.client.complete(&call, Patience::Great).await {
            Ok(reply) => (Ok(reply), None),
            Err(failure) if failure.cause.stops_everything() || self.client.is_halted() => return Err(failure),
            Err(failure) => (Err(failure.advice(self.client.endpoint.provider)), Some(failure)),
        };
        let entry = Entry { key: call.key, result };
        self.store.save(&entry).await.map_err(|cause| Failure::new(Cause::Storage, &cause))?;
        Ok((entry, failure))
    }
}
