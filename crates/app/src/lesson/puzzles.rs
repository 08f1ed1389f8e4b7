//! Reach a goal by dragging facts. Par is the fewest drags that the engine's own search finds.

use std::sync::Arc;

use engine::{Case, Drag, Flip, Goal, Pace, Pattern, Policy, Search, Template};

use super::scene::LessonScene;

pub struct Puzzle {
    pub id: &'static str,
    pub start: LessonScene,
    pub goal: Goal,
}

pub const PUZZLES: [Puzzle; 6] = [
    Puzzle { id: "rescue", start: LessonScene::new(Pattern::Spp, Policy::RAREST), goal: Goal::CorrectLeads },
    Puzzle { id: "speak-first", start: LessonScene::new(Pattern::Psp, Policy::FIRST), goal: Goal::CorrectLeads },
    Puzzle { id: "crack", start: LessonScene::new(Pattern::Psp, Policy::RAREST), goal: Goal::CorrectLosesLead },
    Puzzle { id: "take-turns", start: LessonScene::new(Pattern::Spp, Policy::SPEAKERS), goal: Goal::DecoyLeads },
    Puzzle { id: "filibuster", start: LessonScene::new(Pattern::Spp, Policy::FIRST), goal: Goal::DecoyLeads },
    Puzzle { id: "decoy", start: LessonScene::new(Pattern::Psp, Policy::RAREST), goal: Goal::DecoyLeads },
];

impl Puzzle {
    /// A solution at par. Each translation of the template has its own, since its tokens and draws differ.
    pub async fn solution(&self, template: &Arc<Template>, pace: &dyn Pace) -> Option<Vec<Drag>> {
        let case = Case::new(template.clone());
        let start = self.start.on(template);
        let search = Search { case: &case, draws: &start.draws(), settings: start.settings, goal: self.goal, pace };
        match search.run(&start.holders()).await? {
            Flip::Found { drags, .. } => Some(drags),
            Flip::Impossible | Flip::NotFound { .. } => None,
        }
    }
}
