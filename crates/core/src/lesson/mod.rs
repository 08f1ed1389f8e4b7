//! The guided lesson and its puzzles. Their words are in `public/lessons/`; their numbers come from the engine.

pub mod figures;
pub mod meeting;
pub mod puzzles;
pub mod steps;

use std::sync::Arc;

use crate::engine::{
    layout::{Layout, Pattern},
    policy::Policy,
    scenario::Scenario,
    template::Template,
    trial::Settings,
};

/// A standard layout under a policy, with every other setting at its default.
pub fn scene(template: &Arc<Template>, layout: Pattern, policy: Policy) -> Scenario {
    Scenario {
        template: template.clone(),
        layout: Layout::Pattern(layout),
        settings: Settings { policy, ..Settings::default() },
    }
}
