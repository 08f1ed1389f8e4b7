//! What the tiles of both lists can do with a template.

use std::sync::Arc;

use app::{
    t,
    templates::{TemplatesEvent, intake},
};
use engine::{Scenario, Template};
use leptos::prelude::*;

use super::all_templates::AllTemplates;
use crate::{
    browser::clock,
    components::Button,
    shared::{Navigation, Notices},
};

#[derive(Clone, Copy)]
pub struct Actions {
    all_templates: AllTemplates,
    navigation: Navigation,
    notices: Notices,
}

impl Actions {
    pub fn new() -> Self {
        Self { all_templates: expect_context(), navigation: expect_context(), notices: expect_context() }
    }

    pub fn open(self, template: Arc<Template>) {
        let scenario = self.all_templates.last_board(&template).unwrap_or_else(|| Scenario::as_given(template));
        self.notices.report(self.all_templates.play_link(&scenario).map(|link| self.navigation.go(link)));
    }

    pub fn duplicate(self, original: Arc<Template>) {
        let saved = intake::copy(original, &self.all_templates.saved_templates.read_untracked(), clock::stamp());
        let copy = saved.template.clone();
        self.all_templates.send(TemplatesEvent::Add(vec![saved]));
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
