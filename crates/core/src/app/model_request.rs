//! A question put to a model outside any study, and the replies to such questions.

use std::collections::HashSet;

use futures::{StreamExt, stream::FuturesUnordered};

use crate::{
    formats::run_file::{read_entry, write_entry},
    llm::{
        call::{Blocked, Call, CallKey, Replies, Reply, Script},
        client::{Client, Patience},
        endpoint::Endpoint,
        failure::Failure,
        method::Method,
        reading::Reading,
    },
    runner::ledger::Entry,
};

const CALLS_AT_ONCE: usize = 4;
/// One reply that is cut off or refused may be its prompt's fault. So many in a row mean that the rest would be too.
const FLAWS_BEFORE_STOP: usize = 4;

/// One model's replies. They outlast a change of settings, until another model is asked something.
pub struct Notebook {
    base_url: String,
    method: Method,
    replies: Replies,
}

impl Default for Notebook {
    fn default() -> Self {
        Self { base_url: String::new(), method: Method::new(""), replies: Replies::new() }
    }
}

impl Notebook {
    pub fn model(&self) -> &str {
        &self.method.model
    }

    pub fn script(&self) -> Script<'_> {
        Script::under(&self.method, &self.replies)
    }

    pub fn is_for(&self, endpoint: &Endpoint) -> bool {
        self.base_url == endpoint.base_url && self.method.model == endpoint.model
    }

    pub fn turn_to(&mut self, endpoint: &Endpoint) {
        if !self.is_for(endpoint) {
            *self =
                Self { base_url: endpoint.base_url.clone(), method: Method::new(&endpoint.model), ..Self::default() };
        }
    }

    pub fn file(&mut self, key: CallKey, reply: Reply) {
        self.replies.insert(key, reply);
    }

    pub fn forget(&mut self, keys: &[CallKey]) {
        self.replies.retain(|key, _| !keys.contains(key));
    }

    /// So that asking again asks again for these, and only for these.
    pub fn forget_unreadable(&mut self, question: impl FnOnce(&mut Script)) {
        let mut script = self.script();
        question(&mut script);
        let unreadable = script.unreadable;
        self.forget(&unreadable);
    }

    /// For the other side of a reload: the address, the model, and a line for each reply.
    pub fn write(&self) -> String {
        let line = |(&key, reply): (&CallKey, &Reply)| write_entry(&Entry { key, result: Ok(reply.clone()) });
        format!("{}\n{}\n{}", self.base_url, self.method.model, self.replies.iter().map(line).collect::<String>())
    }

    pub fn read(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let (base_url, method) = (lines.next()?.to_owned(), Method::new(lines.next()?));
        let replies = lines.filter_map(read_entry).filter_map(|entry| Some((entry.key, entry.result.ok()?))).collect();
        Some(Self { base_url, method, replies })
    }
}

/// Sends calls until `blocked` names no more. After a failure none is begun, and those in flight are still filed.
pub async fn pursue(
    client: &Client,
    blocked: &dyn Fn() -> Option<Blocked>,
    file: &dyn Fn(CallKey, Reply),
) -> Result<(), Failure> {
    let complete = async |call: Call| (client.complete(&call, Patience::Little).await, call);
    while let Some(Blocked::Calls(calls)) = blocked() {
        let (mut seen, mut in_flight) = (HashSet::new(), FuturesUnordered::new());
        let (mut failure, mut flaw, mut flaws_in_a_row) = (None, None, 0);
        let mut waiting = calls.into_iter().filter(|call| seen.insert(call.key));
        in_flight.extend(waiting.by_ref().take(CALLS_AT_ONCE).map(complete));
        while let Some((result, call)) = in_flight.next().await {
            match result.map(|reply| (Reading::CURRENT.flaw(Some(call.purpose), &reply), reply)) {
                Ok((None, reply)) => {
                    file(call.key, reply);
                    flaws_in_a_row = 0;
                }
                Ok((own, _)) => (flaw, flaws_in_a_row) = (flaw.or(own), flaws_in_a_row + 1),
                Err(own) => failure = failure.or(Some(own)),
            }
            if failure.is_none() && flaws_in_a_row < FLAWS_BEFORE_STOP {
                in_flight.extend(waiting.next().map(complete));
            }
        }
        failure.or(flaw.map(|flaw| flaw.failure(""))).map_or(Ok(()), Err)?;
    }
    Ok(())
}
