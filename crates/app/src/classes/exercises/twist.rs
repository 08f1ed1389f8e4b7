//! A turn in a case's plot: facts of different students that mean something together, and the beliefs that they undo.

use engine::Holders;
use serde::{Deserialize, Serialize};

use super::exercise::Exercise;

/// It names facts by their words, so that it never comes to point at others when a list is edited.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Twist {
    pub facts: Vec<String>,
    /// One sentence.
    pub means: String,
    pub undoes: Vec<String>,
}

/// A twist that can be told, with its facts as positions in the template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToldTwist<'a> {
    pub facts: Vec<usize>,
    pub means: &'a str,
    pub undoes: Vec<usize>,
}

impl Exercise {
    /// None unless it has a sentence and a fact, and each fact that it names is on someone's sheet.
    pub fn told<'a>(&self, twist: &'a Twist) -> Option<ToldTwist<'a>> {
        let holders = self.holders();
        let position = |text: &String| {
            (0..holders.len()).find(|&fact| self.template.facts[fact].text == *text && holders[fact] != Holders::NOBODY)
        };
        let told = ToldTwist {
            facts: twist.facts.iter().map(position).collect::<Option<_>>()?,
            means: twist.means.trim(),
            undoes: twist.undoes.iter().map(position).collect::<Option<_>>()?,
        };
        (!told.facts.is_empty() && !told.means.is_empty()).then_some(told)
    }

    pub fn told_twists(&self) -> Vec<ToldTwist<'_>> {
        self.twists.iter().filter_map(|twist| self.told(twist)).collect()
    }
}
