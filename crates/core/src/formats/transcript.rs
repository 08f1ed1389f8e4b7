//! The first release's way to read a pasted discussion. [`log`](super::log) does the work, and says more.

use super::log;
use crate::llm::matching::check::Message;

pub const MAX_CHARACTERS: usize = 500_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub messages: Vec<Message>,
    /// System prompts are left out: they list an agent's facts without anyone saying them.
    pub instructions: usize,
}

pub fn parse(text: &str, options: &[String]) -> Result<Transcript, String> {
    log::read(text, options)
        .map(|log| Transcript { instructions: log.count(log::Aside::Instructions), messages: log.messages })
}
