//! Someone else's discussion and memory, set against a template's facts.

use super::Matcher;
use crate::engine::{
    funnel::{Funnel, Trail},
    layout::Holders,
    template::Template,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub speaker: String,
    pub text: String,
}

/// The matches for each fact. The user may correct them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check(pub Vec<Matches>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matches {
    /// The messages that state the fact.
    pub messages: Vec<usize>,
    /// None if no memory was given.
    pub kept: Option<bool>,
}

impl Check {
    pub fn of(template: &Template, messages: &[Message], memory: &str) -> Self {
        let matcher = Matcher::new(template);
        let kept = (!memory.trim().is_empty()).then_some(false);
        let mut check = Self(vec![Matches { messages: Vec::new(), kept }; template.facts.len()]);
        for (position, message) in messages.iter().enumerate() {
            check.add(Some(position), &matcher.stated_in(&message.text));
        }
        check.add(None, &matcher.stated_in(&without_tags(memory)));
        check
    }

    /// Notes facts as stated by a message, or by the memory.
    pub fn add(&mut self, message: Option<usize>, facts: &[usize]) {
        for (_, matches) in self.0.iter_mut().enumerate().filter(|(fact, _)| facts.contains(fact)) {
            match message {
                Some(message) if matches.messages.contains(&message) => {}
                Some(message) => matches.messages.push(message),
                None => matches.kept = Some(true),
            }
        }
    }

    /// A transcript's speakers are not the template's agents, so the trails only say whether anyone held or said a fact.
    pub fn funnel(&self) -> Funnel {
        let someone = |is_so: bool| if is_so { Holders::only(0) } else { Holders::NOBODY };
        let trail = |matches: &Matches| Trail {
            holders: someone(true),
            said_by: someone(!matches.messages.is_empty()),
            kept: matches.kept,
        };
        Funnel(self.0.iter().map(trail).collect())
    }
}

/// Drops a tag such as "[A1,A3]" from the start of each line.
fn without_tags(memory: &str) -> String {
    let untagged = |line: &'_ str| {
        let tagged = line.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        tagged.filter(|(_, text)| text.starts_with(' ')).map_or(line, |(_, text)| text).to_owned() + "\n"
    };
    memory.lines().map(untagged).collect()
}
