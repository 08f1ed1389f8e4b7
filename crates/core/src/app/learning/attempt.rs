//! The moves made so far in a puzzle, as text that outlasts a reload.

use crate::{
    app::board::Board,
    engine::{layout::Layout, scenario::Scenario},
    formats::{
        fragment::Fragment,
        play_link::{self, Source},
    },
};

/// A link to the board after each move, one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt(pub String);

impl Attempt {
    /// Call after each move, Undo and restart.
    pub fn follow(&mut self, board: &Board) {
        let (scenario, moves) = (board.scenario(), board.steps_taken());
        let last = play_link::write(scenario, &Source::Builtin(scenario.template.id.clone())).to_string();
        let earlier = self.0.lines().take(moves.saturating_sub(1));
        self.0 = earlier.chain([last.as_str()]).take(moves).collect::<Vec<_>>().join("\n");
    }

    pub fn layouts(&self, start: &Scenario) -> Vec<Layout> {
        let layout = |link: Fragment| play_link::read(&link, start.template.clone()).0.layout;
        self.0.lines().filter_map(|line| Fragment::parse(line).ok()).map(layout).collect()
    }
}
