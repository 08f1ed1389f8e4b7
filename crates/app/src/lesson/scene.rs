//! The boards that the lesson's steps and puzzles open on.

use std::sync::Arc;

use engine::{Layout, Pattern, Policy, Scenario, Settings, Template};

/// A standard layout under a policy, with every other setting at its default.
pub fn scene(template: &Arc<Template>, layout: Pattern, policy: Policy) -> Scenario {
    Scenario {
        template: template.clone(),
        layout: Layout::Pattern(layout),
        settings: Settings { policy, ..Settings::default() },
    }
}
