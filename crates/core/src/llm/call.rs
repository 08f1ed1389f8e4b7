//! Calls, replies, and the script that strings them together.
//!
//! Whatever needs a model is a pure function of the replies so far: it gives its result, or the next call it needs.
//! The Play view, live studies, resumed studies and batch files all drive those same functions.

use std::collections::HashMap;

use xxhash_rust::xxh64::Xxh64;

use super::{
    method::{self, Method},
    reading::Reading,
};
use crate::choices;

choices! {
    Purpose in "call" {
        Decision = "decision",
        Summary = "summary",
        Filter = "filter",
        Labels = "labels",
        Vote = "vote",
        Message = "message",
        Claims = "claims",
        Merge = "merge",
        Match = "match",
    }
}

/// Identifies a call by its prompt and seed: identical requests share one, and separate seeds never do.
pub type CallKey = u64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub purpose: Purpose,
    pub prompt: String,
    pub seed: u32,
    pub key: CallKey,
}

impl Call {
    pub fn new(purpose: Purpose, prompt: String, seed: u32) -> Self {
        Self::sample(purpose, prompt, seed, 0)
    }

    /// One of several samples of the same prompt, as when two agents hold the same facts.
    pub fn sample(purpose: Purpose, prompt: String, seed: u32, sample: usize) -> Self {
        // Frozen: stored runs and batch files find their replies by this hash.
        let mut hash = Xxh64::new((sample as u64) << 32 | u64::from(seed));
        hash.update(prompt.as_bytes());
        // Some providers take only seeds below 2^31.
        let seed = seed.wrapping_add(sample as u32 * 1000) & 0x7fff_ffff;
        Self { purpose, prompt, seed, key: hash.digest() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub text: String,
    /// Thinking that the provider returned apart from the text.
    pub thinking: String,
    pub ending: Ending,
    pub tokens_in: u32,
    /// Thinking included.
    pub tokens_out: u32,
    /// The request's fields other than the prompt, as they were really sent.
    pub sent: String,
}

choices! {
    #[derive(Default)]
    Ending in "ending" {
        #[default]
        Finished = "finished",
        CutOff = "cut-off",
        Refused = "refused",
    }
}

pub type Replies = HashMap<CallKey, Reply>;

/// Why a result is not there yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// These calls, which do not depend on each other, need replies.
    Calls(Vec<Call>),
    /// The policy needs the author's labels, and a fact has none.
    Labels,
}

pub type Step<T> = Result<T, Blocked>;

/// Looks replies up, and notes which were used so that they can be shown.
pub struct Script<'a> {
    replies: &'a Replies,
    pub(super) method: &'a Method,
    pub exchanges: Vec<(Call, &'a Reply)>,
    /// The calls whose replies could not be read, even after a reminder.
    pub(crate) unreadable: Vec<CallKey>,
}

impl<'a> Script<'a> {
    /// Keys and reads calls as version 1 did. New work uses [`under`](Self::under).
    pub fn new(replies: &'a Replies) -> Self {
        Self::under(&method::FIRST, replies)
    }

    pub fn under(method: &'a Method, replies: &'a Replies) -> Self {
        Self { replies, method, exchanges: Vec::new(), unreadable: Vec::new() }
    }

    /// A reply that is no result, as when it was cut off, leaves its call needed.
    pub fn ask(&mut self, call: Call) -> Step<&'a Reply> {
        let call = Call { key: self.method.key(&call), ..call };
        let is_result = |reply: &&Reply| self.method.reading.flaw(Some(call.purpose), reply).is_none();
        let Some(reply) = self.replies.get(&call.key).filter(is_result) else { return Err(Blocked::Calls(vec![call])) };
        self.exchanges.push((call, reply));
        Ok(reply)
    }

    pub fn reading(&self) -> Reading {
        self.method.reading
    }

    /// Asks, and once more with a reminder of the format if the reply cannot be read.
    pub fn ask_and_read<T>(
        &mut self,
        call: Call,
        reminder: &str,
        read: &dyn Fn(&Reply) -> Option<T>,
    ) -> Step<Option<T>> {
        if let Some(value) = read(self.ask(call)?) {
            return Ok(Some(value));
        }
        let Some((first, _)) = self.exchanges.last() else { return Ok(None) };
        let mut retry = Call::new(first.purpose, [&first.prompt, "\n\n", reminder].concat(), first.seed);
        retry.key ^= first.key;
        let value = read(self.ask(retry)?);
        if value.is_none() {
            self.unreadable.extend(self.exchanges.iter().rev().take(2).map(|(call, _)| call.key));
        }
        Ok(value)
    }
}

/// Every result, or all the calls that any of them still needs.
pub fn together<T>(steps: Vec<Step<T>>) -> Step<Vec<T>> {
    let (mut results, mut needed) = (Vec::new(), Vec::new());
    for step in steps {
        match step {
            Ok(result) => results.push(result),
            Err(Blocked::Calls(calls)) => needed.extend(calls),
            Err(Blocked::Labels) => return Err(Blocked::Labels),
        }
    }
    if needed.is_empty() { Ok(results) } else { Err(Blocked::Calls(needed)) }
}
