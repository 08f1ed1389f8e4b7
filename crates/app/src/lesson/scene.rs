//! The boards that the lesson's steps and puzzles open on.

use std::sync::Arc;

use engine::{Layout, Pattern, Policy, Scenario, Settings, Template};

/// A standard layout under a policy, with every other setting at its default.
#[derive(Clone, Copy)]
pub struct LessonScene {
    pub layout: Pattern,
    pub policy: Policy,
}

impl LessonScene {
    pub const fn new(layout: Pattern, policy: Policy) -> Self {
        Self { layout, policy }
    }

    pub fn on(self, template: &Arc<Template>) -> Scenario {
        let settings = Settings { policy: self.policy, ..Settings::default() };
        Scenario { template: template.clone(), layout: Layout::Pattern(self.layout), settings }
    }
}
