//! The moves made so far in a puzzle, as text that outlasts a reload.

use engine::{Layout, Scenario};

use crate::{
    play::{
        Board,
        play_link::{self, TemplateSource},
    },
    shared::links::fragment::Fragment,
};

/// A link to the board after each move, one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleAttempt(pub String);

impl PuzzleAttempt {
    /// Call after each move, Undo and restart.
    pub fn follow(&mut self, board: &Board) {
        let scenario = board.scenario();
        let moves = board.steps_taken();
        let last = play_link::write(scenario, &TemplateSource::Builtin(scenario.template.id.clone())).to_string();
        let earlier = self.0.lines().take(moves.saturating_sub(1));
        self.0 = earlier.chain([last.as_str()]).take(moves).collect::<Vec<_>>().join("\n");
    }

    pub fn layouts(&self, start: &Scenario) -> Vec<Layout> {
        let layout = |link: Fragment| play_link::read(&link, start.template.clone()).0.layout;
        self.0.lines().filter_map(|line| Fragment::parse(line).ok()).map(layout).collect()
    }
}
