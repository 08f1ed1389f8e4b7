//! The layout and settings that each saved template was last seen with, so that it opens as it was left.

use std::sync::Arc;

use engine::{Scenario, Template};

use super::play_link;
use crate::shared::links::fragment::{Fragment, View};

pub const SETTING: &str = "last-boards";
const MOST_BOARDS: usize = 200;

/// A line for each, latest first: the saved template's id, and its board's link without the template.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LastBoards(pub String);

impl LastBoards {
    pub fn with(&self, id: &str, scenario: &Scenario) -> Self {
        let own = format!("{id} {}", play_link::write_board(Fragment::new(View::Play), scenario));
        let others = self.0.lines().filter(|line| link_in(line, id).is_none());
        Self([own.as_str()].into_iter().chain(others).take(MOST_BOARDS).collect::<Vec<_>>().join("\n"))
    }

    /// None if the board no longer fits the template, as when another tab has added a fact.
    pub fn of(&self, id: &str, template: Arc<Template>) -> Option<Scenario> {
        let link = Fragment::parse(self.0.lines().find_map(|line| link_in(line, id))?).ok()?;
        let (scenario, problems) = play_link::read(&link, template);
        problems.is_empty().then_some(scenario)
    }
}

fn link_in<'a>(line: &'a str, id: &str) -> Option<&'a str> {
    line.strip_prefix(id)?.strip_prefix(' ')
}
