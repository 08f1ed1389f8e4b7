//! A question put to a model outside any study.

use std::{collections::HashSet, rc::Rc};

use futures::{StreamExt, stream::FuturesUnordered};
use llm::{
    Blocked, Call, CallKey, Client, Method, Replies, Reply, ReplyLookup, Step,
    failure::{Cause, Failure},
};

use super::calls_out::CallsOut;

/// One reply that is cut off or refused may be its prompt's fault. So many in a row mean that the rest would be too.
const FLAWS_BEFORE_STOP: usize = 4;

pub type ModelQuestion = dyn Fn(&mut ReplyLookup) -> Step<()>;

/// Sends calls until a question has its answer, and gives `file` each reply that has no flaw.
///
/// The calls to send `again` have replies among those that are `known`. Their new ones are filed only once the question
/// has its answer, so that a failure leaves the old answer as it was.
pub async fn pursue(
    client: &Rc<Client>,
    calls_out: &CallsOut,
    question: &ModelQuestion,
    mut known: Replies,
    again: &[CallKey],
    file: &dyn Fn(CallKey, Reply),
) -> Result<(), Failure> {
    let method = Method::new(&client.endpoint.model);
    for &key in again {
        known.remove(key);
    }
    let mut sent = HashSet::new();
    while let Err(Blocked::Calls(mut calls)) = question(&mut ReplyLookup::new(&method, &known)) {
        if client.is_halted() {
            return Ok(());
        }
        let cause = calls.first().map_or(Cause::Unreadable, |call| call.purpose.when_unread());
        calls.retain(|call| sent.insert(call.key));
        // Only a reply that cannot be read leaves its call needed.
        if calls.is_empty() {
            return Err(cause.into());
        }
        let mut take = |key: CallKey, reply: Reply| {
            known.add(key, reply.clone());
            if !again.contains(&key) {
                file(key, reply);
            }
        };
        send(client, calls_out, calls, &mut take).await?;
    }
    for &key in again {
        for reply in known.to(key) {
            file(key, reply.clone());
        }
    }
    Ok(())
}

/// After a failure or a halt no call is begun, and those in flight are still taken.
async fn send(
    client: &Rc<Client>,
    calls_out: &CallsOut,
    calls: Vec<Call>,
    take: &mut dyn FnMut(CallKey, Reply),
) -> Result<(), Failure> {
    let complete = async |call: Call| (calls_out.complete(client, &call).await, call);
    let mut waiting = calls.into_iter();
    let calls_at_once = client.endpoint.dialect().calls_at_once;
    let mut in_flight: FuturesUnordered<_> = waiting.by_ref().take(calls_at_once).map(complete).collect();
    let mut failure = None;
    let mut first_flaw = None;
    let mut flaws_in_a_row = 0;
    while let Some((result, call)) = in_flight.next().await {
        match result.map(|reply| (reply.flaw(call.sent()), reply)) {
            Ok((None, reply)) => {
                take(call.key, reply);
                flaws_in_a_row = 0;
            }
            Ok((Some(flaw), _)) => {
                first_flaw.get_or_insert(flaw);
                flaws_in_a_row += 1;
            }
            Err(own) => {
                failure.get_or_insert(own);
            }
        }
        if failure.is_none() && !client.is_halted() && flaws_in_a_row < FLAWS_BEFORE_STOP {
            in_flight.extend(waiting.next().map(complete));
        }
    }
    failure.or(first_flaw.map(Failure::from)).map_or(Ok(()), Err)
}
