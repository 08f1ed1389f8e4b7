//! The prompt of a model that scores options and writes nothing.
//!
//! The recorded run depends on it. It was written before any run, and must never be tuned on the built-in templates.

use engine::Template;

use crate::{
    call::{Call, Purpose},
    prompts::{one_line, rotation, stated_task},
};

const OPTIONS: &str = "\nOPTIONS:\n";
const LAST_LINE: &str = "Answer with the letter.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoringPrompt {
    pub call: Call,
    /// The option under each letter.
    order: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScoredAnswer {
    /// In the template's order.
    pub probabilities: Vec<f64>,
    /// The likeliest, or of several the first that was listed.
    pub pick: usize,
}

impl ScoredAnswer {
    /// From the probability of each letter, where the options were listed in this seed's order.
    pub fn of(template: &Template, seed: u32, by_letter: &[f64]) -> Option<Self> {
        Self::in_order(&rotation(template, seed).collect::<Vec<_>>(), by_letter)
    }

    fn in_order(order: &[usize], by_letter: &[f64]) -> Option<Self> {
        let mut probabilities = vec![0.0; order.len()];
        for (&option, &probability) in order.iter().zip(by_letter) {
            probabilities[option] = probability;
        }
        (by_letter.len() == order.len()).then(|| Self { probabilities, pick: order[likeliest(by_letter)] })
    }

    pub fn runner_up(&self) -> usize {
        let others = (0..self.probabilities.len()).filter(|&option| option != self.pick);
        others
            .max_by(|&first, &second| self.probabilities[first].total_cmp(&self.probabilities[second]))
            .unwrap_or(self.pick)
    }
}

impl ScoringPrompt {
    pub fn new(template: &Template, memory: &str, seed: u32) -> Self {
        let order: Vec<usize> = rotation(template, seed).collect();
        let options = lettered(order.iter().map(|&option| template.options[option].as_str()));
        let memory = if memory.is_empty() { "(nothing was kept)" } else { memory };
        // The model draws no samples, so every seed with this prompt has the same call.
        Self { call: Call::new(Purpose::Decision, wording(memory, &stated_task(template), &options), 0), order }
    }

    /// None unless there is a probability for each letter.
    pub fn answer(&self, by_letter: &[f64]) -> Option<ScoredAnswer> {
        ScoredAnswer::in_order(&self.order, by_letter)
    }
}

/// `options` has a line for each.
pub fn wording(memory: &str, task: &str, options: &str) -> String {
    ["Evidence:\n", memory, "\n\n", task, "\nGoing by the evidence, which option is best?", OPTIONS, options, LAST_LINE]
        .concat()
}

pub(super) fn multiple_choice(question: &str, choices: &[&str]) -> String {
    [question, OPTIONS, &lettered(choices.iter().copied()), LAST_LINE].concat()
}

fn lettered<'a>(choices: impl Iterator<Item = &'a str>) -> String {
    choices.enumerate().map(|(position, choice)| format!("({}) {}\n", letter(position), one_line(choice))).collect()
}

/// Of several, the first.
pub(super) fn likeliest(by_letter: &[f64]) -> usize {
    (0..by_letter.len()).rev().max_by(|&first, &second| by_letter[first].total_cmp(&by_letter[second])).unwrap_or(0)
}

pub fn letter(position: usize) -> char {
    char::from(b'A' + position as u8)
}

/// How many options a question's prompt lists. None for any other prompt.
pub fn options_in(prompt: &str) -> Option<usize> {
    Some(prompt.strip_suffix(LAST_LINE)?.rsplit_once(OPTIONS)?.1.lines().count())
}
