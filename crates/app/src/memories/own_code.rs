//! The two kinds of code that a user can test, and the lines that go out to each.

use engine::{NameProblem, Policy, choices};
use study::Plan;

use super::{briefings::Briefing, cases::OwnCase};

choices! {
    OwnCode in "own-code" {
        Pipeline = "pipeline",
        Memory = "memory",
    }
}

/// A discussion or a briefing, on its way out.
pub struct CaseLine {
    pub id: String,
    /// With its line break.
    pub text: String,
    /// How many messages a memory may choose among.
    pub messages: usize,
}

impl OwnCode {
    pub fn of(policy: Policy) -> Self {
        if policy.is_pipeline() { Self::Pipeline } else { Self::Memory }
    }

    pub fn named(self, name: &str) -> Result<Policy, NameProblem> {
        match self {
            Self::Pipeline => Policy::pipeline(name),
            Self::Memory => Policy::own(name),
        }
    }

    pub fn cases_in(self, plan: &Plan) -> usize {
        match self {
            Self::Pipeline => plan.meetings(),
            Self::Memory => plan.meetings() * plan.design.budgets.len(),
        }
    }

    pub fn lines_of_meeting(self, plan: &Plan, meeting: usize) -> Vec<CaseLine> {
        let briefing = |briefing: Briefing| CaseLine { text: briefing.line(), id: briefing.id, messages: 0 };
        let case = |case: OwnCase| CaseLine { text: case.line(), messages: case.messages.len(), id: case.id };
        match self {
            Self::Pipeline => vec![briefing(Briefing::of_meeting(plan, meeting))],
            Self::Memory => OwnCase::of_meeting(plan, meeting).into_iter().map(case).collect(),
        }
    }

    pub fn lines(self, plan: &Plan) -> impl Iterator<Item = CaseLine> {
        (0..plan.meetings()).flat_map(move |meeting| self.lines_of_meeting(plan, meeting))
    }
}
