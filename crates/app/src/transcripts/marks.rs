//! Corrections. Each holds on to words and not to a position, so it survives edits around it.

use engine::Template;
use llm::reading::names::{overlaps_much, spaced_words};
use xxhash_rust::xxh64::xxh64;

use super::log::Message;

/// A shorter quote, such as "Yes.", counts only in its own speaker's messages.
const TELLING_LETTERS: usize = 20;
const QUOTE_CHARACTERS: usize = 400;

/// A ruling on whether some words state a fact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub fact_text: String,
    /// These two find the fact again if its text is edited.
    pub fact_position: usize,
    pub fact_count: usize,
    /// None for the memory.
    pub speaker: Option<String>,
    pub quote: String,
    pub states_it: bool,
    /// The model that made it, or none for the user.
    pub model: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Omission {
    Speaker(String),
    /// A hash of its speaker and its letters.
    Message(u64),
}

/// A text without its spaces, marks and capitals.
pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_telling(letters: &str) -> bool {
    letters.chars().count() >= TELLING_LETTERS
}

impl Mark {
    pub fn new(template: &Template, fact: usize, speaker: Option<&str>, quote: &str, states_it: bool) -> Self {
        Self {
            fact_text: template.facts[fact].text.clone(),
            fact_position: fact,
            fact_count: template.facts.len(),
            speaker: speaker.map(str::to_owned),
            quote: quote.chars().take(QUOTE_CHARACTERS).collect(),
            states_it,
            model: None,
        }
    }

    /// A later mark with the same key takes this one's place.
    pub(crate) fn key(&self) -> u64 {
        let quote = letters(&self.quote);
        let speaker = self.speaker.as_deref().filter(|_| !is_telling(&quote)).unwrap_or_default();
        let kind = format!("{} {}{speaker}", self.speaker.is_some(), self.model.is_some());
        xxh64([&*self.fact_text, &quote, &kind].join("\0").as_bytes(), 0)
    }

    pub(crate) fn fact_in(&self, template: &Template) -> Option<usize> {
        let position = self.fact_position;
        let is_edited = || {
            let now = template.facts.get(position).filter(|_| self.fact_count == template.facts.len());
            now.is_some_and(|now| overlaps_much(&spaced_words(&now.text), &spaced_words(&self.fact_text)))
        };
        template.facts.iter().position(|fact| fact.text == self.fact_text).or_else(|| is_edited().then_some(position))
    }

    /// A test of a text, by its speaker and its [`letters`].
    pub(crate) fn finder(&self) -> impl Fn(Option<&str>, &str) -> bool {
        let quote = letters(&self.quote);
        move |speaker, text| {
            let is_anyones = is_telling(&quote) && speaker.is_some() == self.speaker.is_some();
            (is_anyones || speaker == self.speaker.as_deref()) && text.contains(&quote)
        }
    }
}

impl Omission {
    pub fn of(message: &Message) -> Self {
        Self::Message(xxh64([&*message.speaker, &letters(&message.text)].join("\0").as_bytes(), 0))
    }
}
