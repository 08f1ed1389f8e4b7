//! One exercise, and how it is spread over the groups.

use std::sync::Arc;

use engine::{Holders, Profile, Template, choices};
use serde::{Deserialize, Serialize};

use super::group_setup::{GroupCondition, GroupSetup};
use crate::classes::exercises::{Clue, Exercise, Handout};

pub(crate) const MAX_ROUNDS: usize = 2;

choices! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    Remedy in "remedy" {
        FactsFirst = "facts-first",
        Collector = "collector",
        List = "list",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub exercise: Arc<Exercise>,
    /// By group.
    pub setups: Vec<GroupSetup>,
    pub remedy: Option<Remedy>,
    /// The holders in a short group, where the first release dealt them afresh.
    pub redeal: Option<Vec<Holders>>,
    /// Students may have its sheets, so none of the above changes any more.
    pub is_out: bool,
}

impl Round {
    /// `special` groups, at the end, get the remedy if there is one, and otherwise every fact.
    pub fn new(exercise: Arc<Exercise>, groups: &[Vec<usize>], special: usize, remedy: Option<Remedy>) -> Self {
        let setup = |(number, seats): (usize, &Vec<usize>)| GroupSetup {
            condition: match (number + special >= groups.len(), remedy) {
                (false, _) => GroupCondition::Split,
                (true, None) => GroupCondition::Control,
                (true, Some(_)) => GroupCondition::Remedy,
            },
            hands: seats.len().min(exercise.roles.len()),
        };
        Self { setups: groups.iter().enumerate().map(setup).collect(), exercise, remedy, redeal: None, is_out: false }
    }

    /// Each fact's holders among a group's hands.
    pub fn holders(&self, setup: GroupSetup) -> Vec<Holders> {
        match &self.redeal {
            Some(holders) if setup.hands < self.exercise.roles.len() => holders.clone(),
            _ => self.exercise.holders().into_iter().map(|roles| setup.fold(roles)).collect(),
        }
    }

    /// For each hand of a group, the facts on its sheet, in the sheet's order.
    pub fn sheets(&self, setup: GroupSetup) -> Vec<Vec<usize>> {
        let holders = self.holders(setup);
        let order = self.exercise.order();
        let sheet = |hand: usize| order.iter().copied().filter(|&fact| setup.gives(hand, holders[fact])).collect();
        (0..setup.hands).map(sheet).collect()
    }

    /// Whether every group has a true hidden profile. None without labels.
    pub fn is_hidden(&self) -> Option<bool> {
        let mut setups = self.setups.clone();
        setups.sort_by_key(|setup| setup.hands);
        setups.dedup_by_key(|setup| setup.hands);
        let mut is_hidden = true;
        for setup in setups {
            let template = Template { agents: setup.hands, ..Template::clone(&self.exercise.template) };
            is_hidden &= Profile::of(&template, &self.holders(setup))?.is_hidden(template.correct);
        }
        Some(is_hidden)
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
