//! A turn in a case's plot: facts of different students that mean something together, and the beliefs that they undo.

use serde::{Deserialize, Serialize};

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
