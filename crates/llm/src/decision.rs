//! A real model's decision.

use engine::{Meeting, Settings};

use crate::{
    call::{Call, Purpose, Replies, SentCall},
    decider_input::DeciderInput,
    prompts::{Brief, DECISION_REMINDER},
    reading,
    reply_lookup::{ReplyLookup, Step},
    scoring::LetterScores,
    wording::Wording,
};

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

pub fn prompt(wording: &Wording, decider_input: &DeciderInput, meeting: &Meeting, settings: &Settings) -> String {
    let memory = decider_input.text(meeting, settings);
    Brief::new(&meeting.case.template, settings.seed).decision(wording, &memory.text, memory.has_tags)
}

/// The option that the model picks, or none if its answer is invalid.
pub fn decide(
    lookup: &mut ReplyLookup,
    decider_input: &DeciderInput,
    meeting: &Meeting,
    settings: &Settings,
) -> Step<Option<usize>> {
    if lookup.method.is_local() {
        let question = decider_input.scoring_prompt(meeting, settings);
        let scores = LetterScores::of_reply(lookup.ask(question.call.clone())?);
        return Ok(scores.and_then(|scores| question.answer(&scores.probabilities)).map(|answer| answer.pick));
    }
    let prompt = prompt(&lookup.method.wording, decider_input, meeting, settings);
    let call = Call::new(Purpose::Decision, prompt, settings.seed);
    choose(lookup, call, &meeting.case.template.options)
}

/// Makes the memory under the settings' policy, and decides on it.
pub fn remember_and_decide(lookup: &mut ReplyLookup, meeting: &Meeting, settings: &Settings) -> Step<Option<usize>> {
    let decider_input = DeciderInput::of(lookup, meeting, settings)?;
    decide(lookup, &decider_input, meeting, settings)
}

pub(crate) fn choose(lookup: &mut ReplyLookup, call: Call, options: &[String]) -> Step<Option<usize>> {
    lookup.ask_and_read(call, DECISION_REMINDER, &|reply| reading::decision(&reply.text, options))
}
