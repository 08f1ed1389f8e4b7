//! What the tiles of both lists can do with a template.

use std::sync::Arc;

use hidden_profile_core::{
    app::{intake, shelf::ShelfEvent},
    engine::{
        layout::{Layout, Pattern},
        scenario::Scenario,
        template::Template,
    },
    t,
};
use leptos::prelude::*;

use crate::{
    browser::clock,
    ui::{
        components::Button,
        state::{library::Library, navigation::Navigation, notices::Notices},
    },
};

#[derive(Clone, Copy)]
pub struct Actions {
    library: Library,
    navigation: Navigation,
    notices: Notices,
}

impl Actions {
    pub fn new() -> Self {
        Self { library: expect_context(), navigation: expect_context(), notices: expect_context() }
    }

    /// A template that comes with its own holders opens with them.
    pub fn open(self, template: Arc<Template>) {
        let mut scenario = Scenario::new(template);
        if scenario.template.has_holders() {
            scenario.layout = Layout::Pattern(Pattern::Given);
        }
        self.notices.report(self.library.play_link(&scenario).map(|link| self.navigation.go(link)));
    }

    pub fn duplicate(self, original: Arc<Template>) {
        let saved = intake::copy(original, &self.library.shelf.read_untracked(), clock::stamp());
        let copy = saved.template.clone();
        self.library.send(ShelfEvent::Add(vec![saved]));
        self.notices.offer(t!("templates.added", name = copy.title), t!("common.open-in-play"), move || {
            self.open(copy.clone())
        });
    }
}

/// Its accessible name says which template it is for.
#[component]
pub fn TileButton(label: String, title: String, #[prop(into)] on_press: Callback<()>) -> impl IntoView {
    view! { <Button kind="quiet" name=[&*label, &title].join(": ") on_press>{label}</Button> }
}
