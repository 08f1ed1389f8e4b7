//! Text in which labels name the speakers. Unless the labels are regular, the user says which of them are speakers.

mod captions;
mod labels;
mod lines;
mod speakers;
mod turns;

use self::{captions::Captions, lines::Lines, speakers::Speakers, turns::split};
use super::reading::LogReading;
use crate::{
    shared::choosing::{Answer, Menu, Question, Ticks},
    t,
};

pub const SPEAKERS: &str = "speakers";
pub const PROMPT_ENDS: &str = "prompt-ends";
const AT_BLANK_LINE: &str = "blank-line";
const AT_SPEAKER: &str = "speaker";

pub(super) fn read(text: &str, topics: &[String], answer: &Answer) -> LogReading {
    let lines = Lines::of(text);
    let found = Speakers::of(&lines, topics);
    let ticks = Ticks::new(SPEAKERS, t!("check.speakers"), found.suggested, answer);
    let speakers = ticks.ticked().collect();
    let mut entries = split(&lines, &speakers, false);
    let mut prompt = if ticks.items.is_empty() { t!("log.ask-no-speakers") } else { t!("log.ask-speakers") };

    // A prompt may list what each speaker knows, in lines that look like their speech.
    let with_long_prompts = split(&lines, &speakers, true);
    let mut menus = Vec::new();
    if (1..entries.speech().count()).contains(&with_long_prompts.speech().count()) {
        let ends = [(AT_BLANK_LINE, t!("log.at-blank-line")), (AT_SPEAKER, t!("log.at-speaker"))];
        let menu =
            Menu::new(PROMPT_ENDS, t!("log.prompt-ends"), ends.map(|(id, name)| (id.to_owned(), name)).into(), answer);
        if menu.chosen == AT_BLANK_LINE {
            entries = with_long_prompts;
        }
        menus.push(menu);
        prompt = t!("log.ask-prompt");
    }
    let is_regular = found.is_regular && menus.is_empty();
    let question = Question { prompt, menus, ticks: Some(ticks), ..Question::default() };
    let is_settled = is_regular || question.is_answered_by(answer);
    LogReading::asking(entries, question, is_settled)
}

/// None for a text that is not WebVTT.
pub(super) fn read_captions(text: &str, topics: &[String], answer: &Answer) -> Option<LogReading> {
    Some(match captions::read(text)? {
        Captions::Voiced(entries) => LogReading::known(entries),
        Captions::Labelled(text) => read(&text, topics, answer),
    })
}
