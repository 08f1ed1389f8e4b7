//! The part of a link after `#`: a view, and keys with values.

use std::{fmt::Display, ops::RangeInclusive};

use engine::{Choice, choices};
use llm::shorten::excerpt;

use super::{
    mending::mended,
    percent::{decode, encode},
};
use crate::{
    shared::{
        files::{Problems, VERSION},
        text::number::grouped,
    },
    t,
};

const MAX_ITEMS: usize = 2000;

choices! {
    View in "view" {
        Play = "play",
        Learn = "learn",
        Class = "class",
        Study = "study",
        Agents = "agents",
        Templates = "templates",
        Transcript = "transcript",
        Role = "role",
    }
}

choices! {
    /// Something that a link can hide, for a focused lesson or an iframe.
    PagePart in "part" {
        Navigation = "nav",
        Intro = "intro",
        Picker = "picker",
        Editor = "editor",
        Switches = "switches",
        Holders = "holders",
        Flip = "flip",
        Memory = "memory",
        Policy = "policy",
        Budget = "budget",
        Tags = "tags",
        Disclosure = "disclosure",
        Settings = "settings",
        Discussion = "discussion",
        Decision = "decision",
        Model = "model",
        Matrix = "matrix",
        Landscape = "landscape",
        Curves = "curves",
        Pin = "pin",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    pub view: View,
    pairs: Vec<(String, String)>,
}

impl Fragment {
    pub fn new(view: View) -> Self {
        Self { view, pairs: Vec::new() }.with("v", VERSION)
    }

    pub fn parse(fragment: &str) -> Result<Self, String> {
        let (path, mut parsed) = Self::split(fragment);
        match parsed.get("v").map(|version| (version, version.parse::<u64>())) {
            None | Some((_, Ok(1..=VERSION))) => {}
            Some((_, Ok(newer @ 1..))) => return Err(t!("link.newer", version = newer, known = VERSION)),
            Some((version, _)) => return Err(bad_value("v", version, &VERSION.to_string())),
        }
        parsed.view = match path.as_str() {
            "" if parsed.names_seat() => View::Role,
            "" => View::Play,
            name => View::from_id(name).ok_or_else(|| t!("link.unknown-view", name = excerpt(name, 40)))?,
        };
        Ok(parsed)
    }

    /// Whether this was a student's link, however damaged. Such a link must never lead to a board and its answer.
    pub fn is_for_student(fragment: &str) -> bool {
        let (path, parsed) = Self::split(fragment);
        let role = View::Role.id();
        parsed.names_seat()
            || path.to_ascii_lowercase().starts_with(role)
            || (!path.is_empty() && role.starts_with(&path))
    }

    /// The path, and the keys under the default view.
    fn split(fragment: &str) -> (String, Self) {
        let fragment = mended(fragment);
        let (path, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
        let mut pairs = Vec::new();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            pairs.push((key.to_owned(), decode(value)));
        }
        (path.trim_matches('/').to_owned(), Self { view: View::Play, pairs })
    }

    fn names_seat(&self) -> bool {
        ["g", "s", "d"].iter().all(|key| self.get(key).is_some())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Whether it only names a view, as the navigation does.
    pub fn is_bare(&self) -> bool {
        self.pairs.iter().all(|(key, _)| ["v", "lang"].contains(&key.as_str()))
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.set(key, value.to_string());
        self
    }

    /// Leaves out a value that a reader would assume anyway.
    pub fn with_unless<T: Display + PartialEq>(self, key: &str, value: T, default: T) -> Self {
        if value == default { self } else { self.with(key, value) }
    }

    pub fn without(mut self, key: &str) -> Self {
        self.pairs.retain(|(known, _)| known != key);
        self
    }

    /// `d` stays last, so that a link cut anywhere after its settings is noticed.
    fn set(&mut self, key: &str, value: String) {
        self.pairs.retain(|(known, _)| known != key);
        let position = self.pairs.iter().position(|(known, _)| known == "d").unwrap_or(self.pairs.len());
        self.pairs.insert(position, (key.to_owned(), value));
    }

    /// Names that this release does not know are passed over, like unknown keys.
    pub fn hidden(&self) -> Vec<PagePart> {
        self.get("hide").unwrap_or_default().split(',').filter_map(PagePart::from_id).collect()
    }

    pub fn hiding(self, parts: &[PagePart]) -> Self {
        self.without("hide").with_unless("hide", ids(parts), String::new())
    }
}

impl Display for Fragment {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "#/{}", self.view.id())?;
        for (position, (key, value)) in self.pairs.iter().enumerate() {
            write!(formatter, "{}{key}={}", if position == 0 { '?' } else { '&' }, encode(value))?;
        }
        Ok(())
    }
}

/// Reads typed values. A bad one is reported and takes its default, so the page stays usable.
pub struct Values<'a> {
    fragment: &'a Fragment,
    pub problems: Problems,
}

impl<'a> Values<'a> {
    pub fn of(fragment: &'a Fragment) -> Self {
        Self { fragment, problems: Vec::new() }
    }

    pub fn read<T>(&mut self, key: &str, expected: &str, read: &dyn Fn(&str) -> Option<T>) -> Option<T> {
        let text = self.fragment.get(key)?;
        let value = read(text.trim());
        if value.is_none() {
            self.problems.push(bad_value(key, text, expected));
        }
        value
    }

    pub fn choice<C: Choice>(&mut self, key: &str) -> Option<C> {
        self.read(key, &ids(C::ALL).replace(',', ", "), &C::from_id)
    }

    pub fn choices<C: Choice>(&mut self, key: &str) -> Option<Vec<C>> {
        self.list(key, &ids(C::ALL).replace(',', ", "), &C::from_id)
    }

    pub fn list<T: PartialEq>(
        &mut self,
        key: &str,
        expected: &str,
        read: &dyn Fn(&str) -> Option<T>,
    ) -> Option<Vec<T>> {
        let is_long = self.fragment.get(key).is_some_and(|text| items(text).count() > MAX_ITEMS);
        let expected = if is_long { &t!("link.long-list", limit = grouped(MAX_ITEMS)) } else { expected };
        self.read(key, expected, &|text| distinct_list(text, read))
    }

    pub fn number(&mut self, key: &str, range: RangeInclusive<u32>) -> Option<u32> {
        self.read(key, &whole_number(&range), &|text| text.parse().ok().filter(|number| range.contains(number)))
    }

    pub fn numbers(&mut self, key: &str, range: RangeInclusive<u32>) -> Option<Vec<u32>> {
        self.list(key, &whole_number(&range), &|item| item.parse().ok().filter(|number| range.contains(number)))
    }
}

/// "17, 42, 91", each once.
pub fn number_list(text: &str, range: &RangeInclusive<u32>) -> Option<Vec<u32>> {
    distinct_list(text, &|item| item.parse().ok().filter(|number| range.contains(number)))
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty())
}

fn distinct_list<T: PartialEq>(text: &str, read: &dyn Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let mut list = Vec::new();
    for item in items(text) {
        let item = read(item).filter(|_| list.len() < MAX_ITEMS)?;
        if !list.contains(&item) {
            list.push(item);
        }
    }
    (!list.is_empty()).then_some(list)
}

pub fn ids<C: Choice>(choices: &[C]) -> String {
    choices.iter().map(|choice| choice.id()).collect::<Vec<_>>().join(",")
}

fn whole_number(range: &RangeInclusive<u32>) -> String {
    t!("link.whole-number", least = range.start(), most = range.end())
}

fn bad_value(key: &str, value: &str, expected: &str) -> String {
    t!("link.bad-value", key = key, value = excerpt(value, 40), expected = expected)
}
