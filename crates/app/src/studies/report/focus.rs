//! The budget and the tag mode that a study's tables show.

use engine::{Policy, memory::TagMode};
use study::{OWN_TAGS, Plan, paper};

use crate::{shared::text::Named, t};

/// The budget and tag mode that the tables show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    pub budget: u8,
    pub tags: TagMode,
    /// If there is one, it is the only built-in policy that they show.
    pub reference: Option<Policy>,
}

impl Focus {
    pub const fn new(budget: u8, tags: TagMode) -> Self {
        Self { budget, tags, reference: None }
    }

    pub fn all(plan: &Plan) -> Vec<Self> {
        let at = |&budget: &u32| plan.design.tags.iter().map(move |&tags| Self::new(budget as u8, tags));
        plan.design.budgets.iter().flat_map(at).collect()
    }

    /// Where a plan's tables begin. The user's own memory has no tags, so it is first set beside others without them.
    pub fn usual(plan: &Plan) -> Self {
        let tags = if plan.design.has_own_policies() { OWN_TAGS } else { Self::default().tags };
        Self { tags, ..Self::default() }.within(plan)
    }

    /// This focus if the plan has it, and otherwise the plan's first.
    pub fn within(self, plan: &Plan) -> Self {
        let design = &plan.design;
        Self {
            budget: if design.budgets.contains(&self.budget.into()) { self.budget } else { design.budgets[0] as u8 },
            tags: if design.tags.contains(&self.tags) { self.tags } else { design.tags[0] },
            ..self
        }
    }

    /// The condition of each policy.
    pub fn conditions(self, plan: &Plan) -> Vec<usize> {
        let is_shown = |policy: &&Policy| policy.is_own() || self.reference.is_none_or(|only| only == **policy);
        plan.design
            .policies
            .iter()
            .filter(is_shown)
            .filter_map(|&policy| plan.condition(policy, self.budget, self.tags))
            .collect()
    }

    pub fn name(self) -> String {
        t!("report.focus", budget = self.budget, tags = self.tags.name())
    }
}

impl Default for Focus {
    fn default() -> Self {
        Self::new(paper::BUDGET, TagMode::Shown)
    }
}
