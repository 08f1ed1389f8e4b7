//! Sends a ledger's pending calls, several at a time, until none is left or something says stop.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, VecDeque},
};

use futures::{StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use super::{
    entry::{CallResult, Entry},
    ledger::Ledger,
    purse::{Purse, Ticket},
    spending::{Limits, Spending},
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
    /// Returns once the result is safe, together with the other entries. An error is the cause.
    fn save<'a>(&'a self, result: &'a CallResult, others: Vec<Entry>) -> LocalBoxFuture<'a, Result<(), String>>;

    /// Returns once it is on record that this drive may have spent so much beyond its stored replies.
    fn hold(&self, at_stake: Spending) -> LocalBoxFuture<'_, Result<(), String>>;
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

/// What came of a call that was given a ticket.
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
        let purse = Purse::new(self);
        let (mut queue, mut in_flight) = (Queue::default(), FuturesUnordered::new());
        let (mut trouble, mut failures_in_a_row) = (None, 0);
        // A local model's refusal is about one prompt, and trying the next costs nothing.
        let most_failures = if self.client.is_local() { u32::MAX } else { FAILURES_BEFORE_PAUSE };
        loop {
            while in_flight.len() < self.calls_at_once() && !self.client.is_halted() {
                let Some(call) = self.next_call(&mut queue).await else { break };
                let Some(ticket) = purse.reserve(&call) else {
                    queue.ready.push_front(call);
                    break;
                };
                in_flight.push(async move { (self.send(call, &ticket).await, ticket) });
            }
            let Some((sent, ticket)) = in_flight.next().await else {
                if queue.ready.is_empty() && !self.client.is_halted() && !again.is_empty() {
                    self.ledger.borrow_mut().forgive(std::mem::take(&mut again));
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
            ticket.close();
            let reason_to_stop = match sent {
                Sent::Unsent(call, failure) => {
                    queue.ready.push_front(call);
                    failure
                }
                Sent::Entered { entry, failure, unstored } => {
                    let (meetings, mut ledger) = (queue.waiting.remove(&entry.key), self.ledger.borrow_mut());
                    ledger.enter(Entry::Call(entry));
                    meetings.into_iter().flatten().for_each(|meeting| queue.settle(&mut ledger, meeting));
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
        while queue.ready.is_empty() && queue.next_meeting < self.ledger.borrow().run.plan.meetings() {
            queue.settle(&mut self.ledger.borrow_mut(), queue.next_meeting);
            queue.next_meeting += 1;
            self.pace.breathe(0.0).await;
        }
        queue.ready.pop_front()
    }

    async fn send(&self, call: Call, ticket: &Ticket<'_>) -> Sent {
        let result = match self.client.complete_through(ticket, &call, Patience::Great).await {
            Err(_) if ticket.is_turned_back.get() || self.client.is_halted() => return Sent::Unsent(call, None),
            Err(failure) if failure.cause.stops_everything() => return Sent::Unsent(call, Some(failure)),
            result => result,
        };
        let failure = match &result {
            Ok(reply) => reply.flaw(call.sent()).map(Failure::from),
            Err(failure) => Some(failure.clone()),
        };
        let entry = CallResult { key: call.key, attempt: self.ledger.borrow().next_attempt(call.key), result };
        let finished = self.ledger.borrow_mut().take_unsaved();
        let unstored = self.store.save(&entry, finished).await.err().map(|cause| Failure::new(Cause::Storage, &cause));
        Sent::Entered { entry, failure, unstored }
    }
}
