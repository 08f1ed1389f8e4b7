//! Reach a goal by dragging facts. Par is the fewest drags that the engine's own search finds.

use std::sync::Arc;

use engine::{Case, Drag, Flip, Goal, Pace, Pattern, Policy, Search, Template};

use super::scene::scene;

pub struct Puzzle {
    pub id: &'static str,
    pub start: (Pattern, Policy),
    pub goal: Goal,
}

pub const PUZZLES: [Puzzle; 6] = [
    Puzzle { id: "rescue", start: (Pattern::Spp, Policy::RAREST), goal: Goal::CorrectLeads },
    Puzzle { id: "speak-first", start: (Pattern::Psp, Policy::FIRST), goal: Goal::CorrectLeads },
    Puzzle { id: "crack", start: (Pattern::Psp, Policy::RAREST), goal: Goal::CorrectLosesLead },
    Puzzle { id: "take-turns", start: (Pattern::Spp, Policy::SPEAKERS), goal: Goal::DecoyLeads },
    Puzzle { id: "filibuster", start: (Pattern::Spp, Policy::FIRST), goal: Goal::DecoyLeads },
    Puzzle { id: "decoy", start: (Pattern::Psp, Policy::RAREST), goal: Goal::DecoyLeads },
];

impl Puzzle {
    /// A solution at par. Each translation of the template has its own, since its tokens and draws differ.
    pub async fn solution(&self, template: &Arc<Template>, pace: &dyn Pace) -> Option<Vec<Drag>> {
        let case = Case::new(template.clone());
        let start = scene(template, self.start.0, self.start.1);
        let search = Search { case: &case, draws: &start.draws(), settings: start.settings, goal: self.goal, pace };
        match search.run(&start.holders()).await? {
            Flip::Found { drags, .. } => Some(drags),
            Flip::Impossible | Flip::NotFound { .. } => None,
        }
    }
}
