//! A real model's decision.

use super::{
    call::{Call, Purpose, Script, Step},
    prompts::{Brief, DECISION_REMINDER},
    recall::Recall,
    scoring::{Answer, Question, Scores},
    wording::Wording,
};
use crate::engine::trial::{Meeting, Settings};

pub fn prompt(recall: &Recall, meeting: &Meeting, settings: &Settings) -> String {
    prompt_in(&Wording::BUILT_IN, recall, meeting, settings)
}

pub fn prompt_in(wording: &Wording, recall: &Recall, meeting: &Meeting, settings: &Settings) -> String {
    let (memory, has_tags) = recall.text(meeting, settings);
    Brief::new(&meeting.case.template, settings.seed).decision_in(wording, &memory, has_tags)
}

/// The option that the model picks. None if it is invalid: neither its reply nor one retry names exactly one.
pub fn decide(script: &mut Script, recall: &Recall, meeting: &Meeting, settings: &Settings) -> Step<Option<usize>> {
    Ok(weigh(script, recall, meeting, settings)?.map(|answer| answer.pick))
}

/// [`decide`], with each option's probability if the model gives them, and otherwise none.
pub fn weigh(script: &mut Script, recall: &Recall, meeting: &Meeting, settings: &Settings) -> Step<Option<Answer>> {
    if script.method.is_local() {
        let question = Question::of(recall, meeting, settings);
        let scores = Scores::of_reply(script.ask(question.call.clone())?);
        return Ok(scores.and_then(|scores| question.answer(&scores.probabilities)));
    }
    let call =
        Call::new(Purpose::Decision, prompt_in(&script.method.wording, recall, meeting, settings), settings.seed);
    Ok(choose(script, call, &meeting.case.template.options)?.map(|pick| Answer { probabilities: Vec::new(), pick }))
}

/// Makes the memory under the settings' policy, and decides on it.
pub fn recall_and_decide(script: &mut Script, meeting: &Meeting, settings: &Settings) -> Step<Option<usize>> {
    let recall = Recall::of(script, meeting, settings)?;
    decide(script, &recall, meeting, settings)
}

pub(super) fn choose(script: &mut Script, call: Call, options: &[String]) -> Step<Option<usize>> {
    let reading = script.reading();
    script.ask_and_read(call, DECISION_REMINDER, &|reply| reading.decision(reply, options))
}
