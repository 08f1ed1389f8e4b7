//! A plan's trials as they are decided with no real model.

use engine::Pace;
use llm::Memories;
use study::{Outcome, Plan, simulate};

use crate::memories::{
    corrections::Corrections,
    free_text::simulate_meeting,
    matched::{Matches, Texts},
};

#[derive(Default)]
pub struct Decided {
    /// In trial order.
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) matches: Matches,
}

impl Decided {
    pub(crate) async fn of(plan: &Plan, memories: &Memories, pace: &dyn Pace) -> Self {
        if !plan.design.has_own_policies() {
            return Self { outcomes: simulate(plan, pace).await, matches: Matches::new() };
        }
        let mut decided = Self::default();
        for meeting in 0..plan.meetings() {
            decided.add(simulate_meeting(plan, memories, meeting));
            pace.yield_now(meeting as f64 / plan.meetings() as f64).await;
        }
        decided
    }

    pub(crate) fn correct(&mut self, plan: &Plan, corrections: &Corrections) {
        corrections.apply(plan, &mut self.outcomes, &mut self.matches);
    }

    /// Adds what [`simulate_meeting`] gave for the next meeting.
    pub fn add(&mut self, trials: Vec<(Outcome, Texts)>) {
        for (outcome, texts) in trials {
            if !texts.is_empty() {
                self.matches.insert(self.outcomes.len(), texts);
            }
            self.outcomes.push(outcome);
        }
    }
}
