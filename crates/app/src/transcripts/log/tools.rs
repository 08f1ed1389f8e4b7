//! An agent can be called as a tool, and a log does not tell it from any other tool.

use std::collections::{BTreeMap, BTreeSet};

use super::{entries::Entries, reading::LogReading, roles::Role};
use crate::{
    shared::choosing::{Answer, Question, Tick, Ticks},
    t,
};

pub const AGENT_TOOLS: &str = "agent-tools";
/// Such a tool only passes the turn on.
const HAND_OFF: &str = "transfer_to_";

/// Where several agents speak, tools are taken for tools. Where one speaks alone, the others may be among its tools.
pub(super) fn ask(entries: Entries, answer: &Answer) -> LogReading {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for entry in entries.all.iter().filter(|entry| entry.is_tool_result) {
        *counts.entry(&entry.message.speaker).or_default() += 1;
    }
    counts.retain(|name, _| !name.starts_with(HAND_OFF));
    if counts.is_empty() {
        return LogReading::known(entries);
    }
    let items = counts.into_iter().map(|(name, count)| Tick { name: name.to_owned(), count, is_on: false }).collect();
    let ticks = Ticks::new(AGENT_TOOLS, t!("log.agent-tools"), items, answer);

    let speakers = entries.speech().map(|message| message.speaker.as_str());
    let agents: BTreeSet<&str> = speakers.filter(|name| Role::of(name) != Some(Role::User)).collect();
    let has_several_agents = agents.len() > 1;

    let ticked: BTreeSet<&str> = ticks.ticked().collect();
    let mut read = Entries::default();
    for entry in entries.all {
        if entry.is_tool_result && ticked.contains(entry.message.speaker.as_str()) {
            read.say(&entry.message.speaker, &entry.message.text);
        } else {
            read.all.push(entry);
        }
    }
    let question = Question { prompt: t!("log.ask-tools"), ticks: Some(ticks), ..Question::default() };
    let is_settled = has_several_agents || question.is_answered_by(answer);
    LogReading::asking(read, question, is_settled)
}
