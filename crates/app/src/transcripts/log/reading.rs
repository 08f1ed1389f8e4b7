//! A log as far as it can be read, and what must be asked before it counts.

use llm::shorten::excerpt;

use super::entries::{Entries, Log};
use crate::{
    shared::{choosing::Question, report::Table, text::number::grouped},
    t,
};

const MESSAGES_PREVIEWED: usize = 5;
const CHARACTERS_PREVIEWED: usize = 160;

/// The log is private, so that no verdict can come from a suggestion.
#[derive(Debug)]
pub struct LogReading {
    log: Log,
    question: Option<Question>,
    is_settled: bool,
}

impl LogReading {
    pub(super) fn known(entries: Entries) -> Self {
        Self { log: entries.finish(), question: None, is_settled: true }
    }

    pub(super) fn asking(entries: Entries, question: Question, is_settled: bool) -> Self {
        let log = Log { has_choices: true, ..entries.finish() };
        Self { question: Some(Question { preview: preview(&log), ..question }), log, is_settled }
    }

    /// Whether the format is known, its labels are regular, or the user has answered.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// A settled reading may have one too, for a user who wants it read another way.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    /// The error is the question that is still open.
    pub fn into_log(self) -> Result<Log, String> {
        match self.question {
            Some(question) if !self.is_settled => Err(question.prompt),
            _ => Ok(self.log),
        }
    }
}

fn preview(log: &Log) -> Table {
    let name = t!("log.preview", count = grouped(log.messages.len()));
    let mut table = Table::new(name, vec![t!("log.speaker"), t!("log.text")]);
    for message in log.messages.iter().take(MESSAGES_PREVIEWED) {
        table.add(vec![excerpt(&message.speaker, 60), excerpt(&message.text, CHARACTERS_PREVIEWED)]);
    }
    table
}
