//! The points for or against one option, as they are typed or pasted, with their weights.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::pasted_list::lines;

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

    /// A line keeps its weight while it is being changed, but not when it is typed over.
    pub fn retype(&mut self, text: String) {
        let before: Vec<&str> = lines(&self.text).collect();
        let after: Vec<&str> = lines(&text).collect();
        for (position, &old) in before.iter().enumerate().filter(|(_, old)| !after.contains(old)) {
            let new = after.get(position).filter(|new| after.len() == before.len() && !before.contains(new));
            let weight = self.weights.get(old).copied();
            // What is left of a line that was backspaced away must not lend its weight to the next one typed.
            // But words typed in front of a line may become a line of their own, and leave it as it was.
            if new.is_some_and(|new| !new.ends_with(old)) || old.chars().count() == 1 {
                self.weights.remove(old);
            }
            let heir = new.filter(|new| share_an_end(old, new));
            self.weights.extend(heir.map(|&heir| heir.to_owned()).zip(weight));
        }
        self.text = text;
    }

    pub fn weigh(&mut self, position: usize, weight: u8) {
        if let Some(line) = lines(&self.text).nth(position) {
            self.weights.insert(line.to_owned(), weight);
        }
    }
}

fn share_an_end(old: &str, new: &str) -> bool {
    old.chars().next() == new.chars().next() || old.chars().next_back() == new.chars().next_back()
}
