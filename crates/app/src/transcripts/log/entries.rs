//! What was said aloud in a log, and what was left out of it. Nothing is thrown away.

use std::collections::{BTreeMap, BTreeSet};

use llm::thinking;

use super::{
    roles::{Aside, Role},
    unspoken,
};
use crate::t;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub speaker: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogEntry {
    pub message: Message,
    /// Why it is left out, unless the user brings it back.
    pub aside: Option<Aside>,
    /// Its speaker is then the tool.
    pub(super) is_tool_result: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    /// Speech and asides, in the log's order.
    pub entries: Vec<LogEntry>,
    /// The speech, and the asides that were brought back.
    pub messages: Vec<Message>,
    /// Whether it could be read in another way.
    pub has_choices: bool,
    pub(super) left_out: Vec<Aside>,
}

/// A log while it is being read.
#[derive(Default)]
pub(super) struct Entries {
    pub(super) all: Vec<LogEntry>,
    /// By the id of a call, whom it asks.
    callees: BTreeMap<String, Callee>,
    latest_callee: Option<Callee>,
}

#[derive(Clone)]
pub(super) enum Callee {
    Tool(String),
    Agent(String),
}

impl Log {
    pub fn count(&self, aside: Aside) -> usize {
        self.left_out.iter().filter(|&&own| own == aside).count()
    }

    /// Counts as speech the asides that are `wanted`.
    pub fn bring_back(&mut self, wanted: impl Fn(&Message) -> bool) {
        self.messages.clear();
        self.left_out.clear();
        for entry in &self.entries {
            match entry.aside {
                Some(aside) if !wanted(&entry.message) => self.left_out.push(aside),
                _ => self.messages.push(entry.message.clone()),
            }
        }
    }
}

impl Entries {
    pub(super) fn finish(self) -> Log {
        let mut log = Log { entries: self.all, ..Log::default() };
        log.bring_back(|_| false);
        log
    }

    pub(super) fn speech(&self) -> impl Iterator<Item = &Message> {
        self.all.iter().filter(|entry| entry.aside.is_none()).map(|entry| &entry.message)
    }

    /// Where several agents have names, what an unnamed `user` sends is not one of them speaking.
    pub(super) fn without_user(mut self) -> Self {
        let speakers = self.speech().map(|message| message.speaker.as_str());
        let named: BTreeSet<&str> = speakers.filter(|name| Role::of(name).is_none()).collect();
        if named.len() > 1 {
            for entry in self.all.iter_mut().filter(|entry| Role::of(&entry.message.speaker) == Some(Role::User)) {
                entry.aside.get_or_insert(Aside::User);
            }
        }
        self
    }

    /// Speech if there is no `aside`. An empty speaker is an unnamed one.
    pub(super) fn add(&mut self, aside: Option<Aside>, speaker: &str, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        match aside.or_else(|| Aside::of_label(speaker)) {
            Some(aside) => self.leave_out(aside, speaker, text),
            None => self.say(speaker, text),
        }
    }

    pub(super) fn leave_out(&mut self, aside: Aside, speaker: &str, text: &str) {
        self.push(Some(aside), speaker, text, false);
    }

    pub(super) fn call(&mut self, caller: &str, id: &str, callee: Callee, arguments: &str) {
        let (Callee::Tool(name) | Callee::Agent(name)) = &callee;
        self.leave_out(Aside::Tools, caller, &format!("{name}({arguments})"));
        self.latest_callee = Some(callee.clone());
        self.callees.insert(id.to_owned(), callee);
    }

    /// A result with neither a known id nor a name answers the latest call.
    pub(super) fn result(&mut self, id: &str, name: Option<&str>, text: &str) {
        let named = name.map(|name| Callee::Tool(name.to_owned()));
        let callee = self.callees.get(id).cloned().or(named).or(self.latest_callee.clone());
        match callee.unwrap_or_else(|| Callee::Tool("tool".to_owned())) {
            Callee::Agent(agent) => self.say(&agent, text),
            Callee::Tool(tool) => self.push(Some(Aside::Tools), &tool, text, true),
        }
    }

    pub(super) fn say(&mut self, speaker: &str, text: &str) {
        let parts = unspoken::split(text);
        let (private, spoken) = parts.as_ref().map_or(("", text), |(private, spoken)| (private, spoken));
        if parts.is_some() || thinking::has_thought(spoken) {
            self.leave_out(Aside::Thinking, speaker, &[private, &thinking::thoughts(spoken)].join("\n"));
        }
        let speech = thinking::speech(spoken);
        if !speech.is_empty() {
            self.push(None, speaker, &speech, false);
        }
    }

    fn push(&mut self, aside: Option<Aside>, speaker: &str, text: &str, is_tool_result: bool) {
        let speaker = if speaker.trim().is_empty() { t!("transcript.unnamed") } else { speaker.trim().to_owned() };
        self.all.push(LogEntry { message: Message { speaker, text: text.trim().to_owned() }, aside, is_tool_result });
    }
}
