//! Sends a run's pending calls, several at a time, until none is left or something says stop.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, VecDeque},
};

use engine::Pace;
use futures::{StreamExt, stream::FuturesUnordered};
use llm::{
    Call, CallKey, Client, Patience,
    failure::{Cause, Failure},
};

use super::{
    entry::Entry,
    result_store::ResultStore,
    run_state::RunState,
    spending::Limits,
    spending_cap::{Reservation, SpendingCap},
};
use crate::models::call_result::CallResult;

/// So many calls failing in a row means that the rest would too.
const FAILURES_BEFORE_PAUSE: u32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    Finished,
    /// The client was halted.
    Paused,
    Cap,
    Failed(Failure),
}

pub struct Driver<'a> {
    pub run_state: &'a RefCell<RunState>,
    pub client: &'a Client,
    pub store: &'a dyn ResultStore,
    pub pace: &'a dyn Pace,
    /// These two may be changed while it runs.
    pub concurrency: &'a Cell<Option<usize>>,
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
    fn settle(&mut self, run_state: &mut RunState, meeting: usize) {
        for call in run_state.settle(meeting) {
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

/// What came of a call that was given a reservation.
enum Sent {
    /// With the failure if its trials are missing, and with the store's if it is not stored.
    Entered { entry: CallResult, failure: Option<Failure>, unstored: Option<Failure> },
    /// It is still pending, and something may be wrong with every call.
    Unsent(Call, Option<Failure>),
}

impl Driver<'_> {
    /// On any stop, the requests in flight are waited for, so that no reply that was paid for is lost.
    /// The calls to send `again` wait until nothing else is pending, since they may well fail again and pause the run.
    pub async fn drive(&self, mut again: Vec<CallKey>) -> Stop {
        let spending_cap = SpendingCap::new(self.run_state, self.client, self.store, self.limits);
        let mut queue = Queue::default();
        let mut in_flight = FuturesUnordered::new();
        let mut trouble = None;
        let mut failures_in_a_row = 0;
        // A local model's refusal is about one prompt, and trying the next costs nothing.
        let most_failures = if self.client.is_local() { u32::MAX } else { FAILURES_BEFORE_PAUSE };
        loop {
            while in_flight.len() < self.calls_at_once() && !self.client.is_halted() {
                let Some(call) = self.next_call(&mut queue).await else { break };
                let Some(reservation) = spending_cap.reserve(&call) else {
                    queue.ready.push_front(call);
                    break;
                };
                in_flight.push(async move { (self.send(call, &reservation).await, reservation) });
            }
            let Some((sent, reservation)) = in_flight.next().await else {
                if queue.ready.is_empty() && !self.client.is_halted() && !again.is_empty() {
                    self.run_state.borrow_mut().forgive(std::mem::take(&mut again));
                    queue = Queue::default();
                    continue;
                }
                return match trouble {
                    Some(failure) => Stop::Failed(failure),
                    None if self.client.is_halted() => Stop::Paused,
                    None if queue.ready.is_empty() => Stop::Finished,
                    None => Stop::Cap,
                };
            };
            reservation.close();
            let reason_to_stop = match sent {
                Sent::Unsent(call, failure) => {
                    queue.ready.push_front(call);
                    failure
                }
                Sent::Entered { entry, failure, unstored } => {
                    let meetings = queue.waiting.remove(&entry.key);
                    let mut run_state = self.run_state.borrow_mut();
                    run_state.enter(Entry::Call(entry));
                    for meeting in meetings.unwrap_or_default() {
                        queue.settle(&mut run_state, meeting);
                    }
                    failures_in_a_row = if failure.is_some() { failures_in_a_row + 1 } else { 0 };
                    unstored.or(failure.filter(|_| failures_in_a_row >= most_failures))
                }
            };
            if reason_to_stop.is_some() && !self.client.is_halted() {
                self.client.halt();
                trouble = reason_to_stop;
            }
        }
    }

    fn calls_at_once(&self) -> usize {
        let usual = self.client.endpoint.dialect().calls_at_once;
        if self.client.is_local() { 1 } else { self.concurrency.get().unwrap_or(usual).max(1) }
    }

    async fn next_call(&self, queue: &mut Queue) -> Option<Call> {
        while queue.ready.is_empty() && queue.next_meeting < self.run_state.borrow().run.plan.meetings() {
            queue.settle(&mut self.run_state.borrow_mut(), queue.next_meeting);
            queue.next_meeting += 1;
            self.pace.yield_now(0.0).await;
        }
        queue.ready.pop_front()
    }

    async fn send(&self, call: Call, reservation: &Reservation<'_>) -> Sent {
        let result = match self.client.complete_through(reservation, &call, Patience::Great).await {
            Err(_) if reservation.is_turned_back.get() || self.client.is_halted() => return Sent::Unsent(call, None),
            Err(failure) if failure.cause.stops_everything() => return Sent::Unsent(call, Some(failure)),
            result => result,
        };
        let failure = match &result {
            Ok(reply) => reply.flaw(call.sent()).map(Failure::from),
            Err(failure) => Some(failure.clone()),
        };
        let entry = CallResult { key: call.key, attempt: self.run_state.borrow().next_attempt(call.key), result };
        let finished = self.run_state.borrow_mut().take_unsaved();
        let unstored = self.store.save(&entry, finished).await.err().map(|cause| Failure::new(Cause::Storage, &cause));
        Sent::Entered { entry, failure, unstored }
    }
}
