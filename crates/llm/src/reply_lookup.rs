//! Finds the replies that a piece of work needs, or says which calls are still to be sent.
//!
//! Whatever needs a model is a pure function of the replies so far: it gives its result, or the next calls that it
//! needs. The Play view, live studies, resumed studies and batch files all drive those same functions.

use crate::{
    call::{Call, CallKey, Replies, Reply, SentCall},
    method::Method,
};

/// Why a result is not there yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blocked {
    /// These calls, which do not depend on each other, have no reply that will do.
    Calls(Vec<Call>),
    /// The policy needs the author's labels, and a fact has none.
    Labels,
}

pub type Step<T> = Result<T, Blocked>;

/// A call, with the reply to it that was used.
pub struct Answered<'a> {
    pub call: Call,
    pub reply: &'a Reply,
}

/// Looks replies up, and notes which were used.
pub struct ReplyLookup<'a> {
    pub replies: &'a Replies,
    pub method: &'a Method,
    pub exchanges: Vec<Answered<'a>>,
    /// The calls whose replies could not be read, even after a reminder.
    pub unreadable: Vec<CallKey>,
}

impl<'a> ReplyLookup<'a> {
    pub fn new(method: &'a Method, replies: &'a Replies) -> Self {
        Self { replies, method, exchanges: Vec::new(), unreadable: Vec::new() }
    }

    /// A reply that is no result, as when it was cut off, leaves its call needed.
    pub fn ask(&mut self, call: Call) -> Step<&'a Reply> {
        let call = self.keyed(call);
        let Some(reply) = self.replies.sound(call.sent()).next() else { return Err(Blocked::Calls(vec![call])) };
        self.exchanges.push(Answered { call, reply });
        Ok(reply)
    }

    /// Asks, and once more with a reminder of the format. None if neither reply can be read.
    pub fn ask_and_read<T>(
        &mut self,
        call: Call,
        reminder: &str,
        read: &dyn Fn(&Reply) -> Option<T>,
    ) -> Step<Option<T>> {
        let first = self.keyed(call);
        if let Some(value) = self.read(&first, read)? {
            return Ok(Some(value));
        }
        let mut second = Call::new(first.purpose, [&first.prompt, "\n\n", reminder].concat(), first.seed);
        second.key ^= first.key;
        let second = self.keyed(second);
        let value = self.read(&second, read)?;
        if value.is_none() {
            self.unreadable.extend([first.key, second.key]);
        }
        Ok(value)
    }

    /// For a reply that later steps are built on. If it cannot be read, its call is still needed.
    pub fn ask_until_read<T>(&mut self, call: Call, reminder: &str, read: &dyn Fn(&Reply) -> Option<T>) -> Step<T> {
        let value = self.ask_and_read(call, reminder, read)?;
        value.ok_or_else(|| {
            let unread = self.exchanges.pop().map(|answered| answered.call);
            Blocked::Calls(unread.into_iter().collect())
        })
    }

    /// The calls that have been used, from a position in the exchanges on.
    pub fn sent_from(&self, position: usize) -> Vec<SentCall> {
        self.exchanges[position..].iter().map(|answered| answered.call.sent()).collect()
    }

    fn keyed(&self, call: Call) -> Call {
        Call { key: self.method.key(&call), ..call }
    }

    fn read<T>(&mut self, call: &Call, read: &dyn Fn(&Reply) -> Option<T>) -> Step<Option<T>> {
        let sound: Vec<&Reply> = self.replies.sound(call.sent()).collect();
        let Some(&first) = sound.first() else { return Err(Blocked::Calls(vec![call.clone()])) };
        let readable = sound.into_iter().find_map(|reply| Some((reply, read(reply)?)));
        let (reply, value) = readable.unzip();
        self.exchanges.push(Answered { call: call.clone(), reply: reply.unwrap_or(first) });
        Ok(value)
    }
}

/// Every result, or all the calls that any of them still needs.
pub fn together<T>(steps: Vec<Step<T>>) -> Step<Vec<T>> {
    let mut results = Vec::new();
    let mut needed = Vec::new();
    for step in steps {
        match step {
            Ok(result) => results.push(result),
            Err(Blocked::Calls(calls)) => needed.extend(calls),
            Err(Blocked::Labels) => return Err(Blocked::Labels),
        }
    }
    if needed.is_empty() { Ok(results) } else { Err(Blocked::Calls(needed)) }
}
