//! A question about a file, and the user's answer. A suggestion is only shown, and counts once it is confirmed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::shared::report::Table;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub prompt: String,
    pub menus: Vec<Menu>,
    pub ticks: Option<Ticks>,
    /// The start of what would be read with the choices as they stand.
    pub preview: Table,
}

/// One of several, such as the column that holds the names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Menu {
    pub id: String,
    pub label: String,
    /// The lines of the file that it is about, if it is about a part of it.
    pub about: Vec<String>,
    /// Each option's id, and its name.
    pub options: Vec<(String, String)>,
    pub chosen: String,
}

/// Any of several, such as the labels that are speakers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ticks {
    pub id: &'static str,
    pub label: String,
    pub items: Vec<Tick>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tick {
    pub name: String,
    /// How often it is in the file.
    pub count: usize,
    pub is_on: bool,
}

/// It goes by names and not positions, so it survives edits to the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub menus: BTreeMap<String, String>,
    /// Those that were declined too, so that a new one can be told from them.
    pub ticks: Option<BTreeMap<String, bool>>,
}

impl Menu {
    /// The first option is the suggestion, which stands unless the answer names another.
    pub fn new(id: &str, label: String, options: Vec<(String, String)>, answer: &Answer) -> Self {
        let answered = options.iter().find(|(option, _)| answer.menus.get(id) == Some(option));
        let chosen = answered.or(options.first()).map(|(option, _)| option.clone()).unwrap_or_default();
        Self { id: id.to_owned(), label, about: Vec::new(), options, chosen }
    }
}

impl Ticks {
    /// The items come with their suggestions, which stand unless the answer names them.
    pub fn new(id: &'static str, label: String, mut items: Vec<Tick>, answer: &Answer) -> Self {
        for item in &mut items {
            item.is_on = answer.tick(&item.name).unwrap_or(item.is_on);
        }
        Self { id, label, items }
    }

    pub fn ticked(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter(|item| item.is_on).map(|item| item.name.as_str())
    }

    fn is_answered_by(&self, answer: &Answer) -> bool {
        let Some(answered) = &answer.ticks else { return false };
        if self.items.is_empty() {
            return answered.is_empty();
        }
        self.items.iter().all(|item| answered.contains_key(&item.name))
    }
}

impl Question {
    /// The answer that confirms the choices as they stand.
    pub fn confirmed(&self) -> Answer {
        let states = |ticks: &Ticks| ticks.items.iter().map(|item| (item.name.clone(), item.is_on)).collect();
        Answer {
            menus: self.menus.iter().map(|menu| (menu.id.clone(), menu.chosen.clone())).collect(),
            ticks: self.ticks.as_ref().map(states),
        }
    }

    /// Whether no choice rests on a suggestion.
    pub fn is_answered_by(&self, answer: &Answer) -> bool {
        let has_menus = self.menus.iter().all(|menu| answer.menus.get(&menu.id) == Some(&menu.chosen));
        has_menus && self.ticks.as_ref().is_none_or(|ticks| ticks.is_answered_by(answer))
    }
}

impl Answer {
    pub fn choose(&mut self, menu: &str, option: &str) {
        self.menus.insert(menu.to_owned(), option.to_owned());
    }

    pub fn set_tick(&mut self, name: &str, is_on: bool) {
        self.ticks.get_or_insert_default().insert(name.to_owned(), is_on);
    }

    pub fn tick(&self, name: &str) -> Option<bool> {
        self.ticks.as_ref()?.get(name).copied()
    }
}
