//! One exercise, and how it is spread over the groups.

use std::sync::Arc;

use engine::{Holders, Profile, Template, choices};

use super::group_setup::{GroupCondition, GroupSetup};
use crate::classes::exercises::{Clue, Exercise, Handout};

pub(crate) const MAX_ROUNDS: usize = 2;

choices! {
    Remedy in "remedy" {
        FactsFirst = "facts-first",
        Collector = "collector",
        List = "list",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub exercise: Arc<Exercise>,
    pub tables: Vec<GroupSetup>,
    pub remedy: Option<Remedy>,
    /// The holders in a short group, where the first release dealt them afresh.
    pub redeal: Option<Vec<Holders>>,
    /// Students may have its sheets, so none of the above changes any more.
    pub is_out: bool,
}

impl Round {
    /// `special` groups, at the end, get the remedy if there is one, and otherwise every fact.
    pub fn new(exercise: Arc<Exercise>, groups: &[Vec<usize>], special: usize, remedy: Option<Remedy>) -> Self {
        let table = |(number, seats): (usize, &Vec<usize>)| GroupSetup {
            condition: match (number + special >= groups.len(), remedy) {
                (false, _) => GroupCondition::Split,
                (true, None) => GroupCondition::Control,
                (true, Some(_)) => GroupCondition::Remedy,
            },
            hands: seats.len().min(exercise.roles.len()),
        };
        Self { tables: groups.iter().enumerate().map(table).collect(), exercise, remedy, redeal: None, is_out: false }
    }

    /// Each fact's holders among a table's hands.
    pub fn holders(&self, table: GroupSetup) -> Vec<Holders> {
        match &self.redeal {
            Some(holders) if table.hands < self.exercise.roles.len() => holders.clone(),
            _ => self.exercise.holders().into_iter().map(|roles| table.fold(roles)).collect(),
        }
    }

    /// For each hand of a table, the facts on its sheet, in the sheet's order.
    pub fn sheets(&self, table: GroupSetup) -> Vec<Vec<usize>> {
        let holders = self.holders(table);
        let order = self.exercise.order();
        let sheet = |hand: usize| order.iter().copied().filter(|&fact| table.gives(hand, holders[fact])).collect();
        (0..table.hands).map(sheet).collect()
    }

    /// Whether every group has a true hidden profile. None without labels.
    pub fn is_hidden(&self) -> Option<bool> {
        let mut tables = self.tables.clone();
        tables.sort_by_key(|table| table.hands);
        tables.dedup_by_key(|table| table.hands);
        tables.into_iter().try_fold(true, |is_so, table| {
            let template = Template { agents: table.hands, ..Template::clone(&self.exercise.template) };
            Some(Profile::of(&template, &self.holders(table))?.is_hidden(template.correct) && is_so)
        })
    }

    /// The facts of its [`handout`](Self::handout), in order.
    pub fn handed_facts(&self) -> Vec<usize> {
        let holders = self.exercise.holders();
        self.exercise.order().into_iter().filter(|&fact| holders[fact] != Holders::NOBODY).collect()
    }

    pub fn handout(&self) -> Handout {
        let exercise = &self.exercise;
        let holders = self.exercise.holders();
        let clue = |fact: usize| Clue {
            text: exercise.template.facts[fact].text.clone(),
            option: exercise.template.facts[fact].label.option,
            roles: holders[fact],
            redealt: self.redeal.as_ref().map(|holders| holders[fact]),
        };
        Handout {
            story: exercise.story.clone(),
            task: exercise.template.task.clone(),
            options: exercise.template.options.clone(),
            roles: exercise.roles.clone(),
            clues: self.handed_facts().into_iter().map(clue).collect(),
        }
    }
}
