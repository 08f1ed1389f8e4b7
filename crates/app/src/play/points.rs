//! The points for or against one option, as they are typed or pasted, with their weights.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// In words.
const LONGEST_HEADING: usize = 2;
/// What begins a line of a pasted list, beside a number.
const LIST_MARKS: [&str; 12] = ["- ", "– ", "— ", "+ ", "* ", "•", "[ ]", "[x]", "☐", "☑", "✓", "✔"];

/// What is typed in one box, a point to a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    text: String,
    /// By the point's words, so that a line which is cut and pasted back has its weight again.
    weights: BTreeMap<String, u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub text: String,
    pub weight: u8,
}

impl Points {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn each(&self) -> Vec<Point> {
        let point = |text: &str| Point { text: text.to_owned(), weight: self.weights.get(text).copied().unwrap_or(1) };
        lines(&self.text).map(point).collect()
    }

    /// A line keeps its weight while it is being changed.
    pub fn retype(&mut self, text: String) {
        let before: Vec<&str> = lines(&self.text).collect();
        let after: Vec<&str> = lines(&text).collect();
        for (position, &old) in before.iter().enumerate().filter(|(_, old)| !after.contains(old)) {
            let new = after.get(position).filter(|new| after.len() == before.len() && !before.contains(new));
            // What is left of a line that was backspaced away must not lend its weight to the next one typed.
            let is_spent = new.is_some() || old.chars().count() == 1;
            let weight = if is_spent { self.weights.remove(old) } else { None };
            self.weights.extend(new.map(|&new| new.to_owned()).zip(weight));
        }
        self.text = text;
    }

    pub fn weigh(&mut self, position: usize, weight: u8) {
        if let Some(line) = lines(&self.text).nth(position) {
            self.weights.insert(line.to_owned(), weight);
        }
    }
}

/// The lines that say something: without the marks of a pasted list, or headings such as "Pros:".
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_heading = |line: &str| line.ends_with(':') && line.split_whitespace().count() <= LONGEST_HEADING;
    text.lines().map(unmarked).filter(move |line| line.contains(char::is_alphanumeric) && !is_heading(line))
}

fn unmarked(line: &str) -> &str {
    let mut line = line.trim();
    let is_number = |word: &str| word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
    if let Some((_, rest)) = line.split_once(char::is_whitespace).filter(|(first, _)| is_number(first)) {
        line = rest.trim();
    }
    // In this order, so that "- [ ] Cheap" loses both.
    LIST_MARKS.iter().fold(line, |line, mark| line.strip_prefix(mark).unwrap_or(line).trim())
}
