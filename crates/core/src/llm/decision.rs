//! A real model's decision.

use super::{
    call::{Call, Purpose, Replies, SentCall},
    prompts::{Brief, DECISION_REMINDER},
    reading,
    recall::Recall,
    scoring::{Question, Scores},
    script::{Script, Step},
    wording::Wording,
};
use crate::engine::trial::{Meeting, Settings};

/// What a model's replies come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Option(usize),
    /// Neither its reply nor one more, after a reminder, plainly picks an option.
    Invalid,
}

impl Pick {
    pub fn option(self) -> Option<usize> {
        match self {
            Self::Option(option) => Some(option),
            Self::Invalid => None,
        }
    }

    /// What the replies to some calls pick, by today's rules. None if the model has yet to be asked again.
    pub fn of(calls: &[SentCall], replies: &Replies, options: &[String]) -> Option<Self> {
        let mut sound = calls.iter().flat_map(|&call| replies.sound(call));
        if let Some(option) = sound.find_map(|reply| reading::decision(&reply.text, options)) {
            return Some(Self::Option(option));
        }
        let answered = calls.iter().filter(|&&call| replies.sound(call).next().is_some());
        (answered.count() >= 2).then_some(Self::Invalid)
    }
}

pub fn prompt(wording: &Wording, recall: &Recall, meeting: &Meeting, settings: &Settings) -> String {
    let (memory, has_tags) = recall.text(meeting, settings);
    Brief::new(&meeting.case.template, settings.seed).decision(wording, &memory, has_tags)
}

/// The option that the model picks, or none if its answer is invalid.
pub fn decide(script: &mut Script, recall: &Recall, meeting: &Meeting, settings: &Settings) -> Step<Option<usize>> {
    if script.method.is_local() {
        let question = Question::of(recall, meeting, settings);
        let scores = Scores::of_reply(script.ask(question.call.clone())?);
        return Ok(scores.and_then(|scores| question.answer(&scores.probabilities)).map(|answer| answer.pick));
    }
    let call = Call::new(Purpose::Decision, prompt(&script.method.wording, recall, meeting, settings), settings.seed);
    choose(script, call, &meeting.case.template.options)
}

/// Makes the memory under the settings' policy, and decides on it.
pub fn recall_and_decide(script: &mut Script, meeting: &Meeting, settings: &Settings) -> Step<Option<usize>> {
    let recall = Recall::of(script, meeting, settings)?;
    decide(script, &recall, meeting, settings)
}

pub(super) fn choose(script: &mut Script, call: Call, options: &[String]) -> Step<Option<usize>> {
    script.ask_and_read(call, DECISION_REMINDER, &|reply| reading::decision(&reply.text, options))
}
