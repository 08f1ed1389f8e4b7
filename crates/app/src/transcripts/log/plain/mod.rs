//! Text in which labels name the speakers. Unless the labels are regular, the user says which of them are speakers.

mod captions;
mod labels;
mod lines;
mod speakers;

use std::collections::BTreeSet;

use self::{captions::Captions, lines::Lines, speakers::Speakers};
use super::{
    entries::{Aside, Entries},
    reading::Reading,
};
use crate::{
    shared::choosing::{Answer, Question, Ticks},
    t,
};

pub const SPEAKERS: &str = "speakers";

pub(super) fn read(text: &str, topics: &[String], answer: &Answer) -> Reading {
    let lines = Lines::of(text);
    let found = Speakers::of(&lines, topics);
    let ticks = Ticks::new(SPEAKERS, t!("check.speakers"), found.suggested, answer);
    let entries = split(&lines, &ticks.ticked().collect());
    let prompt = if ticks.items.is_empty() { t!("log.ask-no-speakers") } else { t!("log.ask-speakers") };
    let question = Question { prompt, ticks: Some(ticks), ..Question::default() };
    let is_settled = found.is_regular || question.is_answered_by(answer);
    Reading::asking(entries, question, is_settled)
}

/// None for a text that is not WebVTT.
pub(super) fn read_captions(text: &str, topics: &[String], answer: &Answer) -> Option<Reading> {
    Some(match captions::read(text)? {
        Captions::Voiced(entries) => Reading::known(entries),
        Captions::Labelled(text) => read(&text, topics, answer),
    })
}

/// A label that is not a speaker stays in its message.
fn split(lines: &Lines, speakers: &BTreeSet<&str>) -> Entries {
    let mut entries = Entries::default();
    let mut aside = (!speakers.is_empty()).then_some(Aside::Outside);
    let mut speaker = "";
    let mut said = Vec::new();
    for line in &lines.all {
        match line.labels.iter().find(|label| label.aside().is_some() || speakers.contains(label.name)) {
            Some(label) => {
                entries.add(aside, speaker, &said.join("\n"));
                aside = label.aside();
                speaker = label.name;
                said = vec![label.text];
            }
            None => said.push(line.text),
        }
    }
    entries.add(aside, speaker, &said.join("\n"));
    entries
}
