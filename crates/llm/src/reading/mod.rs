//! Reading what a model wrote. When in doubt, it gives nothing: a guess would bias the results.

mod announcements;
mod choice;
mod lists;
pub mod names;
mod plain;

use engine::Label;
use serde::de::DeserializeOwned;

use crate::thinking::last_words;
use plain::Remarks;

/// The one option that a reply decides on.
pub fn decision(text: &str, options: &[String]) -> Option<usize> {
    choice::decision(last_words(text), options)
}

/// Whether a reply gets as far as giving an answer, whatever that is.
pub fn announces_answer(text: &str) -> bool {
    !choice::stated_answers(last_words(text)).is_empty()
}

/// What a reply says before its decision.
pub fn reasoning(text: &str) -> String {
    let text = last_words(text);
    let labels = announcements::find(text, &choice::DECISION_WORDS);
    let end = labels.iter().find(|label| label.starts_line).map_or(text.len(), |label| label.start);
    let reasoning = text[..end].trim_matches(|character: char| character.is_whitespace() || "*#".contains(character));
    let unlabelled =
        reasoning.strip_prefix("Reasoning").and_then(|rest| rest.trim_start_matches('*').strip_prefix(':'));
    unlabelled.unwrap_or(reasoning).trim_start_matches('*').trim().to_owned()
}

/// The JSON object in a reply, whatever is round it.
pub(crate) fn object<T: DeserializeOwned>(text: &str) -> Option<T> {
    let text = last_words(text);
    serde_json::from_str(text.get(text.find('{')?..=text.rfind('}')?)?).ok()
}

/// The option that a cell or a field names.
pub(crate) fn option(text: &str, options: &[String]) -> Option<usize> {
    plain::pick(text, options, Remarks::Allowed)
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    lists::yes_or_no(last_words(text))
}

/// A list of numbers from 1 to `count`, as positions from 0.
pub fn number_list(text: &str, count: usize) -> Option<Vec<usize>> {
    lists::number_list(last_words(text), count)
}

/// A label for each of `count` facts, from lines such as `3 | Mill Yard | for | relevant`.
pub fn labels(text: &str, count: usize, options: &[String]) -> Option<Vec<Label>> {
    lists::labels(last_words(text), count, &|cell| option(cell, options))
}
