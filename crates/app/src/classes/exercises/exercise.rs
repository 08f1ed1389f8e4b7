//! A case for people: a template whose holders are named roles, and a story round it.

use std::sync::Arc;

use engine::{Holders, Template, draws::Draws};
use serde::{Deserialize, Serialize};

use super::twist::{ToldTwist, Twist};
use crate::{shared::text::list, t};

/// The built-in cases. They are in `public/cases/` and not among the templates, so Play refuses their ids.
pub const CASES: [&str; 3] = ["hire", "mystery", "investment"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exercise {
    /// It has an agent for each role.
    pub template: Arc<Template>,
    pub story: String,
    pub roles: Vec<RoleBriefing>,
    /// For the reveal and the key. They reach no student.
    pub twists: Vec<Twist>,
    /// The name of its file, such as `hire-en`, if it is built in.
    pub case: Option<String>,
}

/// A role. Both texts may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RoleBriefing {
    pub name: String,
    pub briefing: String,
}

impl Exercise {
    /// A template with exactly these holders, and roles with no names.
    pub fn dealt(template: &Template, roles: usize, holders: &[Holders]) -> Self {
        let mut template = Template { agents: roles, ..template.clone() };
        for (fact, &held) in template.facts.iter_mut().zip(holders) {
            fact.holders = Some(held);
        }
        Self {
            template: template.into(),
            story: String::new(),
            roles: vec![RoleBriefing::default(); roles],
            twists: Vec::new(),
            case: None,
        }
    }

    pub fn holders(&self) -> Vec<Holders> {
        let everyone = Holders::everyone(self.roles.len());
        self.template.facts.iter().map(|fact| fact.holders.unwrap_or(everyone)).collect()
    }

    /// Every fact by its option, and shuffled within it, since an author's order tends to give the labels away.
    ///
    /// Frozen: a report names its facts by their positions in this order.
    pub fn order(&self) -> Vec<usize> {
        let mut order = Draws::new(&self.template, 0).random_order;
        order.sort_by_key(|&fact| self.template.facts[fact].label.option.unwrap_or(usize::MAX));
        order
    }

    /// Who has a fact, in words.
    pub fn holder_names(&self, holders: Holders) -> String {
        match holders.count() {
            0 => t!("board.nobody"),
            count if count == self.roles.len() => t!("board.everyone"),
            _ => list(&holders.agents().map(|role| self.role_name(role)).collect::<Vec<_>>()),
        }
    }

    pub fn role_name(&self, role: usize) -> String {
        match self.roles[role].name.as_str() {
            "" => t!("class.seat", number = role + 1),
            name => name.to_owned(),
        }
    }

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
