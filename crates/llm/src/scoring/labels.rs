//! The small model's labels. It cannot write, so each part of a label is a question with letters to choose from.
//!
//! The recorded run depends on the questions. They were written before it, and must never be tuned on the templates.

use engine::{Choice, Label, MAX_OPTIONS, Stance};

use super::{
    LetterScores,
    prompt::{likeliest, multiple_choice},
};
use crate::{
    call::{Call, Purpose},
    prompts::one_line,
    reply_lookup::{Blocked, ReplyLookup, Step, together},
};

/// All that the model is told of a decision.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub task: &'a str,
    pub criteria: &'a [String],
    pub options: &'a [String],
}

/// A fact is about the first option that it names. One that names none is no evidence.
pub(crate) fn of(lookup: &mut ReplyLookup, setting: Setting, facts: &[&str]) -> Step<Vec<Label>> {
    let subjects = matcher::subjects(setting.options, facts);
    together(facts.iter().zip(subjects).map(|(fact, subject)| label(lookup, setting, fact, subject)).collect())
}

/// Whether a fact is good or bad for an option. The letters stand for [`Stance::ALL`], in order.
pub fn stance_question(task: &str, fact: &str, option: &str) -> String {
    let question = format!("{task}\nFact: {}\nIs this fact good or bad for {}?", one_line(fact), one_line(option));
    multiple_choice(&question, &["good", "bad"])
}

fn label(lookup: &mut ReplyLookup, setting: Setting, fact: &str, subject: Option<usize>) -> Step<Label> {
    if !is_relevant(lookup, setting.criteria, fact)? {
        return Ok(Label::irrelevant());
    }
    let Some(option) = subject else { return Ok(Label { relevant: Some(true), ..Label::default() }) };
    let stance = choose(lookup, stance_question(setting.task, fact, &setting.options[option]), Stance::ALL.len())?;
    Ok(Label::relevant(option, Stance::ALL[stance]))
}

/// With no criteria to go by, every fact is.
fn is_relevant(lookup: &mut ReplyLookup, criteria: &[String], fact: &str) -> Step<bool> {
    let question = format!("Fact: {}\nWhat is this fact about?", one_line(fact));
    for some in criteria.chunks(MAX_OPTIONS - 1) {
        let choices: Vec<&str> = some.iter().map(String::as_str).chain(["something else"]).collect();
        if choose(lookup, multiple_choice(&question, &choices), choices.len())? < some.len() {
            return Ok(true);
        }
    }
    Ok(criteria.is_empty())
}

fn choose(lookup: &mut ReplyLookup, prompt: String, choices: usize) -> Step<usize> {
    let call = Call::new(Purpose::Labels, prompt, 0);
    let scores = LetterScores::of_reply(lookup.ask(call.clone())?);
    let scores = scores.filter(|scores| scores.probabilities.len() == choices);
    scores.map(|scores| likeliest(&scores.probabilities)).ok_or(Blocked::Calls(vec![call]))
}
