//! JSON or a table of no known format. The user picks the list, the speaker and the text; usual names only come first.

use std::collections::{BTreeMap, BTreeSet};

use llm::shorten::excerpt;
use serde_json::Value;

use super::{
    entries::Entries,
    kinds::{self, KINDS, sounds_unspoken},
    parts::{add_content, words},
    reading::LogReading,
    roles::{Aside, Role},
    unspoken::TEXT_FIELDS,
};
use crate::{
    shared::{
        choosing::{Answer, Item, KEY, List, Menu, Question, Ticks, WHOLE, lists_in},
        text::number::grouped,
    },
    t,
};

pub const MESSAGES: &str = "messages";
pub const SPEAKER: &str = "speaker";
pub const TEXT: &str = "text";
const NO_SPEAKER: &str = "(none)";

/// Fields that name an agent. A chat message that has one is more than a chat message.
pub(super) const AGENT_FIELDS: [&str; 9] =
    ["speaker", "agent", "agent_name", "agent_id", "sender", "sender_id", "author", "from", "langgraph_node"];
const OTHER_SPEAKER_FIELDS: [&str; 6] = ["who", "name", "author_name", KEY, "source", "role"];
const REPLY_WORDS: [&str; 4] = ["response", "reply", "completion", "output"];
const LIST_WORDS: [&str; 7] = ["messages", "discussion", "conversation", "history", "transcript", "chat", "turns"];
/// The first discussion of several, in Inspect's logs and in ShareGPT.
const FIRST_DISCUSSIONS: [&str; 2] = ["samples[0].messages", "[0].conversations"];
const ITEMS_SAMPLED: usize = 5;
const MOST_OPTIONS: usize = 300;

type Fields = BTreeMap<String, Vec<Value>>;

pub(super) fn is_usual_field(name: &str) -> bool {
    let name = name.to_lowercase();
    speaker_rank(&name).is_some() || TEXT_FIELDS.contains(&name.as_str())
}

pub(super) fn read(data: &Value, answer: &Answer) -> Result<LogReading, String> {
    let alone = Value::Array(data.is_object().then(|| data.clone()).into_iter().collect());
    let mut lists = lists_in(data);
    // A record with a text of its own, such as that of one call, is a list of one.
    lists.extend(lists_in(&alone).into_iter().take(1).filter(has_usual_text));
    lists.sort_by_cached_key(|list| list_rank(list, data));
    let name = |list: &List| {
        let path = if list.path == WHOLE { t!("log.whole-file") } else { list.path.clone() };
        t!("log.list", path = path, count = grouped(list.items.len()))
    };
    let options = lists.iter().take(MOST_OPTIONS).map(|list| (list.path.clone(), name(list))).collect();
    let messages = Menu::new(MESSAGES, t!("log.messages"), options, answer);

    let list = lists.iter().find(|list| list.path == messages.chosen).ok_or_else(|| t!("transcript.not-a-list"))?;
    let records: Vec<Fields> = list.items.iter().map(Item::fields).collect();
    let mut fields = samples(&records);
    if fields.is_empty() {
        return Err(t!("transcript.not-a-list"));
    }
    fields.sort_by_cached_key(|(name, sample)| text_rank(name, sample));
    let text = Menu::new(TEXT, t!("log.text"), field_options(&fields), answer);
    fields.push((NO_SPEAKER.to_owned(), String::new()));
    fields.sort_by_cached_key(|(name, sample)| {
        (speaker_rank(name).is_none(), *name == text.chosen, name.contains("[]"), speaker_rank(name), !is_name(sample))
    });
    let speaker = Menu::new(SPEAKER, t!("log.speaker"), field_options(&fields), answer);

    let values: Vec<&Value> = list.items.iter().map(|item| item.value).collect();
    let marks = kinds::of(&values, &[&speaker.chosen, &text.chosen]);
    let ticks = Ticks::new(KINDS, t!("log.kinds"), kinds::suggested(&marks), answer);
    let spoken: BTreeSet<&str> = ticks.ticked().collect();
    let mut entries = Entries::default();
    for (record, marks) in records.iter().zip(&marks) {
        let is_other_kind = marks.iter().any(|mark| !spoken.contains(mark.as_str()));
        add(&mut entries, record, &speaker.chosen, &text.chosen, is_other_kind);
    }
    let ticks = Some(ticks).filter(|ticks| !ticks.items.is_empty());
    let prompt = if ticks.is_some() { t!("log.ask-list-and-kinds") } else { t!("log.ask-list") };
    let question = Question { prompt, menus: vec![messages, speaker, text], ticks, ..Question::default() };
    let is_settled = question.is_answered_by(answer);
    Ok(LogReading::asking(entries.without_user(), question, is_settled))
}

fn add(entries: &mut Entries, record: &Fields, speaker_field: &str, text_field: &str, is_other_kind: bool) {
    let field = |name: &str| record.get(name).and_then(|values| values.first()).map(words);
    let beside_text = |name: &str| field(&[text_field.trim_end_matches(last_key(text_field)), name].concat());
    let kinds: Vec<String> =
        ["role", "type"].iter().filter_map(|name| beside_text(name).or_else(|| field(name))).collect();
    let role = kinds.iter().find_map(|kind| Role::of(kind));
    let aside = match role {
        // In one agent's own history, the `user` is its briefing and the words of the others.
        Some(Role::User) if speaker_field == KEY => Some(Aside::Instructions),
        _ => role.and_then(Role::aside).or_else(|| kinds.iter().find_map(|kind| Aside::of_label(kind))),
    };
    let aside = aside.or(is_other_kind.then_some(Aside::OtherKind));
    let speaker = field(speaker_field).or_else(|| field("role")).unwrap_or_default();
    match record.get(text_field) {
        Some(values) => values.iter().for_each(|value| add_content(entries, aside, &speaker, value)),
        None => entries.leave_out(Aside::NoText, &speaker, ""),
    }
}

/// Each field, with the first thing that it holds.
fn samples(records: &[Fields]) -> Vec<(String, String)> {
    let mut samples = BTreeMap::new();
    for (name, values) in records.iter().flatten() {
        samples.entry(name.as_str()).or_insert_with(|| words(&values[0]));
    }
    samples.into_iter().map(|(name, sample)| (name.to_owned(), sample)).collect()
}

fn field_options(fields: &[(String, String)]) -> Vec<(String, String)> {
    let option = |(name, sample): &(String, String)| match name.as_str() {
        NO_SPEAKER => (name.clone(), t!("log.no-speaker")),
        _ => (name.clone(), format!("{name}: {}", excerpt(sample, 40))),
    };
    fields.iter().take(MOST_OPTIONS).map(option).collect()
}

fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

fn is_name(sample: &str) -> bool {
    sample.contains(char::is_alphabetic) && sample.chars().count() <= 40
}

fn speaker_rank(field: &str) -> Option<usize> {
    AGENT_FIELDS.iter().chain(&OTHER_SPEAKER_FIELDS).position(|usual| usual.eq_ignore_ascii_case(last_key(field)))
}

/// A field that runs through a list is more often a list of messages than the text of one.
fn is_usual_text(field: &str) -> bool {
    TEXT_FIELDS.contains(&last_key(field).to_lowercase().as_str()) && !field.replace("choices[]", "").contains("[]")
}

fn text_rank(field: &str, sample: &str) -> impl Ord + use<> {
    let is_reply = REPLY_WORDS.iter().any(|word| field.starts_with(word));
    (
        sounds_unspoken(field),
        !is_usual_text(field),
        !is_reply,
        field.matches('.').count(),
        std::cmp::Reverse(sample.len()),
    )
}

fn has_usual_text(list: &List) -> bool {
    list.items.iter().take(ITEMS_SAMPLED).any(|item| item.fields().keys().any(|name| is_usual_text(name)))
}

fn list_rank(list: &List, data: &Value) -> impl Ord + use<> {
    let path = list.path.to_lowercase();
    let is_whole_list = path == WHOLE && data.is_array();
    let is_usual = is_whole_list || LIST_WORDS.iter().any(|word| last_key(&path).contains(word));
    (!FIRST_DISCUSSIONS.contains(&path.as_str()), !has_usual_text(list), !is_usual)
}
