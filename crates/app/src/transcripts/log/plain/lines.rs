//! A text's lines, each with the labels that it may open with.

use llm::thinking;

use super::labels::{Label, is_debugging, labels, without_stamp};

pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) labels: Vec<Label<'a>>,
    /// Inside a thought, a line such as "Draft: Mill Yard" names no speaker.
    pub(super) is_in_thought: bool,
    /// It opens with a time or a logger's stamp.
    pub(super) is_stamped: bool,
    pub(super) follows_blank: bool,
}

pub(super) struct Lines<'a> {
    /// Without the blank ones.
    pub(super) all: Vec<Line<'a>>,
    /// Such a thought ends with its speaker's turn, so the lines after it keep their labels.
    pub(super) has_unclosed_thought: bool,
}

impl<'a> Lines<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let mut all = Vec::new();
        let mut follows_blank = false;
        for text in text.lines().map(str::trim) {
            if !text.is_empty() {
                let is_stamped = without_stamp(text).len() < text.len();
                all.push(Line { text, labels: labels(text), is_in_thought: false, is_stamped, follows_blank });
            }
            follows_blank = text.is_empty();
        }
        // Where the talk is logged at a higher level, a line for debugging is the program's own.
        if all.iter().any(|line| line.is_stamped && !line.labels.is_empty() && !is_debugging(line.text)) {
            all.iter_mut().filter(|line| is_debugging(line.text)).for_each(|line| line.labels.clear());
        }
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
