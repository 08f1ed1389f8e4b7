//! The three scenes that Play opens on. A test checks that each ends as it says, on this seed and on most others.

use std::sync::Arc;

use engine::{Layout, Pattern, Policy, Scenario, Settings, Template, choices};

use crate::{shared::text::LANGUAGES, templates::builtin};

/// At the usual 60%, First mention has room for enough support, and the team seldom goes wrong.
const BUDGET: u8 = 45;

choices! {
    Scene in "story" {
        GoesWrong = "wrong",
        Fixed = "fixed",
        Broken = "broken",
    }
}

impl Scene {
    /// `template` is the opening example, in any language.
    pub fn on(self, template: Arc<Template>) -> Scenario {
        let (layout, policy) = match self {
            Scene::GoesWrong => (Pattern::Psp, Policy::FIRST),
            Scene::Fixed => (Pattern::Psp, Policy::RAREST),
            Scene::Broken => (Pattern::Spp, Policy::RAREST),
        };
        let settings = Settings { policy, budget: BUDGET, ..Settings::default() };
        Scenario { template, layout: Layout::Pattern(layout), settings }
    }

    /// The scene that a board shows exactly. A scene's sentence is true of nothing else, such as an edit.
    pub fn of(scenario: &Scenario, is_original: bool) -> Option<Self> {
        let is_opening = LANGUAGES.iter().any(|language| builtin::opening_id(language.code) == scenario.template.id);
        let mut scenes = [Scene::GoesWrong, Scene::Fixed, Scene::Broken].into_iter();
        scenes.find(|scene| is_original && is_opening && scene.on(scenario.template.clone()) == *scenario)
    }

    pub fn next(self) -> Option<Self> {
        match self {
            Scene::GoesWrong => Some(Scene::Fixed),
            Scene::Fixed => Some(Scene::Broken),
            Scene::Broken => None,
        }
    }
}
