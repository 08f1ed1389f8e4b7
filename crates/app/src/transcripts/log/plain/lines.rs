//! A text's lines, each with the labels that it may open with.

use llm::thinking;

use super::labels::{Label, labels};

pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) labels: Vec<Label<'a>>,
    /// Inside a thought, a line such as "Draft: Mill Yard" names no speaker.
    pub(super) is_in_thought: bool,
}

pub(super) struct Lines<'a> {
    /// Without the blank ones.
    pub(super) all: Vec<Line<'a>>,
    /// Such a thought ends with its speaker's turn, so the lines after it keep their labels.
    pub(super) has_unclosed_thought: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let texts = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut all: Vec<Line> = texts.map(|text| Line { text, labels: labels(text), is_in_thought: false }).collect();
        let mut has_unclosed_thought = false;
        let mut opened_at = None;
        for position in 0..all.len() {
            let text = all[position].text;
            if !thinking::has_thought(text) {
                continue;
            }
            let opens = thinking::is_unfinished(text);
            let only_closes = !opens && thinking::next_thought(text).is_none();
            match opened_at {
                Some(start) if only_closes => {
                    for line in &mut all[start + 1..=position] {
                        line.labels.clear();
                        line.is_in_thought = true;
                    }
                }
                Some(_) => has_unclosed_thought = true,
                None => {}
            }
            opened_at = opens.then_some(position);
        }
        Self { all, has_unclosed_thought: has_unclosed_thought || opened_at.is_some() }
    }
}
