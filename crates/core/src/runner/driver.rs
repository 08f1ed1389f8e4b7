//! Sends a ledger's pending calls, several at a time, until none is left or something says stop.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, VecDeque},
};

use futures::{FutureExt, StreamExt, future::LocalBoxFuture, stream::FuturesUnordered};

use super::{
    ledger::{Entry, Ledger},
    purse::{Purse, Ticket},
    run::{Limits, Spending},
};
use crate::{
    engine::pace::Pace,
    llm::{
        call::{Call, CallKey},
        client::{Client, Patience},
        failure::{Cause, Failure},
        reading::Reading,
    },
};

/// So many calls failing in a row means that the rest would too.
const FAILURES_BEFORE_PAUSE: u32 = 5;

pub trait Store {
    /// Returns once the entry is safe. An error is the cause.
    fn save<'a>(&'a self, entry: &'a Entry) -> LocalBoxFuture<'a, Result<(), String>>;

    /// Returns once it is on record that this drive may have spent so much beyond its stored replies.
    fn hold(&self, _at_stake: Spending) -> LocalBoxFuture<'_, Result<(), String>> {
        std::future::ready(Ok(())).boxed_local()
    }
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

/// What came of a call that was given a ticket.
enum Sent {
    /// With the failure if its trials are missing, and with the store's if it is not stored.
    Entered { entry: Entry, failure: Option<Failure>, unstored: Option<Failure> },
    /// It is still pending, and something may be wrong with every call.
    Unsent(Call, Option<Failure>),
}

impl Driver<'_> {
    /// On any stop, the requests in flight are waited for, so that no reply that was paid for is lost.
    pub async fn drive(&self) -> Stop {
        let purse = Purse::new(self);
        let (mut queue, mut in_flight) = (Queue::default(), FuturesUnordered::new());
        let (mut trouble, mut failures_in_a_row) = (None, 0);
        // A local model's refusal is about one prompt, and trying the next costs nothing.
        let (most_at_once, most_failures) =
            if self.client.is_local() { (1, u32::MAX) } else { (usize::MAX, FAILURES_BEFORE_PAUSE) };
        loop {
            while in_flight.len() < self.concurrency.get().clamp(1, most_at_once) && !self.client.is_halted() {
                let Some(call) = self.next_call(&mut queue).await else { break };
                let Some(ticket) = purse.reserve(&call) else {
                    queue.ready.push_front(call);
                    break;
                };
                in_flight.push(async move { (self.send(call, &ticket).await, ticket) });
            }
            let Some((sent, ticket)) = in_flight.next().await else {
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
                    ledger.enter(entry);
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

    async fn next_call(&self, queue: &mut Queue) -> Option<Call> {
        while queue.ready.is_empty() && queue.next_meeting < self.ledger.borrow().plan.meetings() {
            queue.settle(&mut self.ledger.borrow_mut(), queue.next_meeting);
            queue.next_meeting += 1;
            self.pace.breathe(0.0).await;
        }
        queue.ready.pop_front()
    }

    async fn send(&self, call: Call, ticket: &Ticket<'_>) -> Sent {
        let (result, failure) = match self.client.complete_through(ticket, &call, Patience::Great).await {
            Ok(reply) => {
                let flaw = Reading::CURRENT.flaw(Some(call.purpose), &reply);
                (Ok(reply), flaw.map(|flaw| flaw.failure("")))
            }
            Err(_) if ticket.is_turned_back.get() || self.client.is_halted() => return Sent::Unsent(call, None),
            Err(failure) if failure.cause.stops_everything() => return Sent::Unsent(call, Some(failure)),
            Err(failure) => (Err(failure.advice(self.client.endpoint.provider)), Some(failure)),
        };
        let entry = Entry { key: call.key, result };
        let unstored = self.store.save(&entry).await.err().map(|cause| Failure::new(Cause::Storage, &cause));
        Sent::Entered { entry, failure, unstored }
    }
}
