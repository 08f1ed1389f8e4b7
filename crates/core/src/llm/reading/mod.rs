//! Reading what a model wrote. When in doubt, a reader gives nothing: a guess would bias the results.

mod choice;
mod first;
mod labels;
mod lists;
mod names;

pub use names::{named_options, spaced_words};

use super::{
    call::{Ending, Purpose, Reply},
    failure::Particular,
    prompts::one_line,
    thinking,
};
use crate::engine::template::Label;

/// A version of the rules for reading. What is read goes into later prompts, so a run keeps the one that it began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reading {
    First,
    Second,
    /// The second, with facts found by [`speech`](super::speech).
    Third,
}

impl Reading {
    pub const CURRENT: Self = Self::Third;

    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn numbered(number: u32) -> Option<Self> {
        [Self::First, Self::Second, Self::Third].into_iter().find(|reading| reading.number() == number)
    }

    /// Why a reply is no result at all. `purpose` is none to ask whether it would be for any purpose.
    pub fn flaw(self, purpose: Option<Purpose>, reply: &Reply) -> Option<Particular> {
        // Where one option or a list is wanted, an empty reply is asked again and then invalid, like any unreadable one.
        let is_passed_on = matches!(purpose, None | Some(Purpose::Message | Purpose::Summary | Purpose::Claims));
        match reply.ending {
            _ if self == Self::First => None,
            Ending::CutOff => Some(Particular::CutOff),
            Ending::Refused => Some(Particular::Refused),
            Ending::Finished => {
                let is_silent = || after_thinking(&reply.text).is_empty() || reply.text == reply.thinking;
                (is_passed_on && is_silent()).then_some(Particular::Silent)
            }
        }
    }

    /// What a reply says to others, on one line.
    pub(super) fn speech(self, reply: &Reply) -> String {
        match self {
            Self::First => one_line(first::after_thinking(&reply.text)),
            Self::Second | Self::Third => one_line(&thinking::speech(&reply.text)),
        }
    }

    /// The part of a reply that holds its answer.
    pub(super) fn answer(self, reply: &Reply) -> &str {
        if self == Self::First { first::whole_lines(reply) } else { whole_lines(reply) }
    }

    pub(super) fn decision(self, reply: &Reply, options: &[String]) -> Option<usize> {
        let read = if self == Self::First { first::decision } else { choice::decision };
        read(self.answer(reply), options)
    }

    pub(super) fn yes_or_no(self, reply: &Reply) -> Option<bool> {
        lists::yes_or_no(if self == Self::First { first::after_thinking(&reply.text) } else { self.answer(reply) })
    }

    pub(super) fn number_list(self, reply: &Reply, count: usize) -> Option<Vec<usize>> {
        lists::number_list(self.answer(reply), count)
    }

    pub(super) fn labels(self, reply: &Reply, count: usize, options: &[String]) -> Option<Vec<Label>> {
        let read = if self == Self::First { first::stated_option } else { choice::stated_option };
        lists::labels(self.answer(reply), count, &|cell| read(cell, options))
    }
}

/// What follows the model's thinking, or nothing if the thinking never ended.
pub fn after_thinking(text: &str) -> &str {
    thinking::last_words(text)
}

/// The part of a reply that can be trusted. Whatever a cut-off reply holds may be a draft.
pub fn whole_lines(reply: &Reply) -> &str {
    if reply.ending == Ending::Finished { after_thinking(&reply.text) } else { "" }
}

/// The one option that a reply decides on.
pub fn decision(text: &str, options: &[String]) -> Option<usize> {
    choice::decision(after_thinking(text), options)
}

/// Whether a reply gets as far as giving an answer, whatever that is.
pub(super) fn announces_answer(text: &str) -> bool {
    !choice::stated_answers(after_thinking(text)).is_empty()
}

/// What a reply says before its decision.
pub fn reasoning(text: &str) -> String {
    let text = after_thinking(text);
    let labels = labels::find(text, &choice::DECISION_WORDS);
    let end = labels.iter().find(|label| label.starts_line).map_or(text.len(), |label| label.start);
    let reasoning = text[..end].trim_matches(|character: char| character.is_whitespace() || "*#".contains(character));
    let unlabelled =
        reasoning.strip_prefix("Reasoning").and_then(|rest| rest.trim_start_matches('*').strip_prefix(':'));
    unlabelled.unwrap_or(reasoning).trim_start_matches('*').trim().to_owned()
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    lists::yes_or_no(after_thinking(text))
}

/// A list of numbers from 1 to `count`, as positions from 0.
pub fn number_list(text: &str, count: usize) -> Option<Vec<usize>> {
    lists::number_list(after_thinking(text), count)
}

/// A label for each of `count` facts, from lines such as `3 | Mill Yard | for | relevant`.
pub fn labels(text: &str, count: usize, options: &[String]) -> Option<Vec<Label>> {
    lists::labels(after_thinking(text), count, &|cell| choice::stated_option(cell, options))
}
