//! Fields that may mark some messages as private, or as another kind than speech. The user says which kinds are speech.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::roles::{Aside, Role};
use crate::shared::choosing::Tick;

pub const KINDS: &str = "kinds";

/// A field with more values is no mark of a kind.
const MOST_KINDS: usize = 12;
const LONGEST_KIND: usize = 30;
/// These say who made a message and how, and not who heard it.
const HARMLESS: &str = "role name author_name content contents parts id tool_call_id status model model_name provider \
    finish_reason stop_reason reasoning reasoning_content thinking";
const NESTS: [&str; 3] = ["metadata", "meta", "additional_kwargs"];
/// They only make a suggestion, or a question.
const UNSPOKEN: &str = "private secret hidden internal confidential briefing prompt instructions system thinking thought \
    thoughts reasoning analysis scratchpad notes debug";
/// In a kind, as in `to=self`. In a label they may be ordinary words.
const UNHEARD: &str = "self myself nobody inner monologue whisper dm draft unsent";
/// Where such a field is false, the others did not hear the message.
const HEARD: &str = "public visible shared spoken sent broadcast delivered";

/// Whether a label, a field or a kind sounds like something that was not said aloud.
pub(super) fn sounds_unspoken(name: &str) -> bool {
    has_word_of(UNSPOKEN, name)
}

fn has_word_of(list: &str, name: &str) -> bool {
    let lower = name.to_lowercase();
    lower.split(|mark: char| !mark.is_alphabetic()).any(|word| list.split(' ').any(|known| known == word))
}

fn sounds_spoken(mark: &str) -> bool {
    match mark.to_lowercase().strip_suffix("=false") {
        Some(field) => !has_word_of(HEARD, field),
        None => !sounds_unspoken(mark) && !has_word_of(UNHEARD, mark),
    }
}

/// For each record, its marks as `field=value`. `read` are the fields that are accounted for.
pub(super) fn of(records: &[&Value], read: &[&str]) -> Vec<Vec<String>> {
    let mut all: Vec<BTreeMap<String, String>> = records.iter().map(|record| short_fields(record)).collect();
    let mut values: BTreeMap<String, (BTreeSet<String>, usize)> = BTreeMap::new();
    for (field, value) in all.iter().flatten().filter(|(field, _)| !read.contains(&field.as_str())) {
        let (distinct, count) = values.entry(field.clone()).or_default();
        distinct.insert(value.clone());
        *count += 1;
    }
    // What every message has alike sets none apart.
    values
        .retain(|_, (distinct, count)| distinct.len() <= MOST_KINDS && (distinct.len() > 1 || *count < records.len()));
    all.iter_mut().for_each(|fields| fields.retain(|field, _| values.contains_key(field)));
    all.iter().map(|fields| fields.iter().map(|(field, value)| format!("{field}={value}")).collect()).collect()
}

pub(super) fn suggested(marks: &[Vec<String>]) -> Vec<Tick> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for mark in marks.iter().flatten() {
        *counts.entry(mark).or_default() += 1;
    }
    counts.into_iter().map(|(mark, count)| Tick { name: mark.to_owned(), count, is_on: sounds_spoken(mark) }).collect()
}

/// The fields whose value is a word or two, or true or false. A time or an id has digits.
fn short_fields(record: &Value) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    let nests = NESTS.iter().map(|nest| (format!("{nest}."), &record[nest]));
    for (path, object) in nests.chain([(String::new(), record)]) {
        for (field, value) in object.as_object().into_iter().flatten() {
            let value = match value {
                Value::Bool(is_so) => is_so.to_string(),
                Value::String(text) if is_kind(text) => text.trim().to_owned(),
                _ => continue,
            };
            // The readers know what these mean.
            let is_known = field == "type" && (Role::of(&value).is_some() || Aside::of_label(&value).is_some());
            if !is_known && !HARMLESS.split(' ').any(|harmless| harmless == field) {
                found.insert(format!("{path}{field}"), value);
            }
        }
    }
    found
}

fn is_kind(text: &str) -> bool {
    let is_short = text.chars().count() <= LONGEST_KIND && text.split_whitespace().count() <= 3;
    is_short && text.starts_with(char::is_alphabetic) && !text.contains(char::is_numeric)
}
