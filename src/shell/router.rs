//! Opens links: fetches what a link needs, and then shows its view.

use std::sync::Arc;

use app::{
    classes::invitation,
    play::{Story, play_link},
    shared::{
        links::{
            fragment::{Fragment, View},
            study_link,
        },
        text::{self, Language},
    },
    t,
    templates::builtin::{DEFAULT_ID, OPENING_ID},
};
use engine::{Case, Scenario, Template};
use leptos::prelude::*;

use super::app_state::App;
use crate::{
    agents::AgentsView,
    backup::Backup,
    browser::{
        address::{self, Address},
        page,
    },
    classes::{ClassView, StudentView},
    lesson::LearnView,
    shared::{Notice, Visit, language, spawn},
    studies::StudyView,
    templates::TemplatesView,
    transcripts::TranscriptView,
};

split_point!(views: fn load_views() -> fn(Visit) -> AnyView = |visit| match visit.fragment.view {
    View::Play | View::Class | View::Role => ().into_any(),
    View::Learn => view! { <LearnView visit /> }.into_any(),
    View::Study => view! { <StudyView link=visit.fragment /> }.into_any(),
    View::Agents => view! { <AgentsView link=visit.fragment /> }.into_any(),
    View::Templates => view! { <TemplatesView><Backup /></TemplatesView> }.into_any(),
    View::Transcript => view! { <TranscriptView visit /> }.into_any(),
});

// A hall of phones fetches this at once, and needs none of the other views.
split_point!(class: fn load_class() -> fn(Visit) -> AnyView = |visit| match visit.fragment.view {
    View::Role => view! { <StudentView link=visit.fragment /> }.into_any(),
    _ => view! { <ClassView visit /> }.into_any(),
});

#[derive(Clone, Copy)]
pub struct Router {
    app: &'static App,
    /// The number of the latest link. One that is overtaken while it loads is dropped.
    latest: StoredValue<usize>,
}

impl Router {
    pub fn new(app: &'static App) -> Self {
        Self { app, latest: StoredValue::new(0) }
    }

    /// A bad link gets a message and a usable page. Its text stays in the address bar until the next change.
    pub fn open(self, mut address: Address) {
        // The students' page never shows anything else, even if a chat has cut the whole fragment off.
        if invitation::is_page(&address::base()) && !Fragment::is_for_student(&address.fragment) {
            address.fragment = Fragment::new(View::Role).to_string();
        }
        address::forget_waiting();
        *self.latest.write_value() += 1;
        self.app.notices.clear();
        self.app.navigation.is_opening.set(true);
        spawn(self.follow(address, self.latest.get_value()));
    }

    async fn follow(self, address: Address, number: usize) {
        let App { navigation, notices, .. } = self.app;
        let is_first = navigation.visit.read_untracked().is_none();
        self.choose_language(&address.fragment, is_first).await;
        let prepared = self.prepare(&address.fragment, number).await;
        if is_first && !prepared.as_ref().is_ok_and(|visit| visit.fragment.view == View::Play) {
            self.set_board_behind().await;
        }
        if self.latest.get_value() != number {
            return;
        }
        navigation.is_opening.set(false);
        match prepared {
            Ok(visit) => self.show(visit, &address, is_first),
            Err(refusal) => {
                notices.show(refusal);
                // A student whose sheet fails must not see a board, which shows the answer.
                let is_for_student = Fragment::is_for_student(&address.fragment);
                if is_first || is_for_student {
                    let fragment = Fragment::new(if is_for_student { View::Role } else { View::Play });
                    navigation.visit.set(Some(Visit { number, fragment, template: None, render: None }));
                } else {
                    // The link may have changed the language all the same.
                    navigation.visit.notify();
                }
            }
        }
        if is_first {
            self.restore();
        }
    }

    async fn choose_language(self, link: &str, is_first: bool) {
        let linked = Fragment::parse(link).ok().and_then(|fragment| Language::of(fragment.get("lang")?));
        *self.app.navigation.names_language.write_value() |= linked.is_some();
        let wanted = linked.unwrap_or_else(|| if is_first { language::preferred() } else { text::language() });
        if language::adopt(wanted).await.is_none() {
            self.app.notices.refuse(t!("common.not-fetched", name = wanted.name));
        }
    }

    async fn prepare(self, link: &str, number: usize) -> Result<Visit, Notice> {
        let refusal = |text: String| Notice { text, is_refusal: true, offer: None };
        let fragment = study_link::at_its_door(Fragment::parse(link).map_err(refusal)?);
        let render = match fragment.view {
            View::Play => None,
            View::Class | View::Role => Some(load_class().await.map_err(|failure| failure.notice())?),
            _ => Some(load_views().await.map_err(|failure| failure.notice())?),
        };
        let all_templates = self.app.all_templates;
        let template: Option<Result<Arc<Template>, String>> = match fragment.view {
            View::Study | View::Agents | View::Templates | View::Role => None,
            View::Transcript if fragment.get("t").or(fragment.get("d")).is_none() => None,
            // Only the first release's links to a class hold its design.
            View::Class if fragment.is_bare() || fragment.get("class").is_some() => None,
            // With nothing to reproduce, the example is the one in the user's language.
            View::Learn => Some(all_templates.translated(DEFAULT_ID).await),
            View::Play if is_absent(link) => Some(all_templates.translated(OPENING_ID).await),
            _ => Some(all_templates.linked(&fragment).await),
        };
        Ok(Visit { number, fragment, template: template.transpose().map_err(refusal)?, render })
    }

    fn show(self, visit: Visit, address: &Address, is_first: bool) {
        let App { navigation, notices, play, .. } = self.app;
        if !is_first && untrack(|| navigation.view()) != visit.fragment.view {
            page::arrive();
        }
        navigation.arrive(visit.clone());
        let (View::Play, Some(template)) = (visit.fragment.view, visit.template) else { return };
        let (scenario, problems) = if is_absent(&address.fragment) {
            (Story::start(&Case::new(template)), Vec::new())
        } else {
            play_link::read(&visit.fragment, template)
        };
        notices.refuse_all(problems);
        let undone = address.mark.clone();
        if is_first { play.reset(scenario, undone) } else { play.follow_link(scenario, undone) }
    }

    /// Gives Play the board that this tab last had, or else the story, while the address is another's.
    async fn set_board_behind(self) {
        let App { navigation, all_templates, play, .. } = self.app;
        let mut scenario = None::<Scenario>;
        if let Some(link) = untrack(|| navigation.latest(View::Play)) {
            scenario = all_templates.linked(&link).await.ok().map(|template| play_link::read(&link, template).0);
        }
        if scenario.is_none() {
            scenario =
                all_templates.translated(OPENING_ID).await.ok().map(|template| Story::start(&Case::new(template)));
        }
        // No view is open yet, so the link is noted and the address bar is left alone.
        play.reset(scenario.unwrap_or_else(|| play.scenario.get_untracked()), None);
    }

    /// Picks up what earlier visits left. It waits for the first link, so that its messages are in the right language.
    fn restore(self) {
        self.app.models.restore();
        self.app.runs.resume_after_reload();
        spawn(self.app.all_templates.reload());
    }
}

fn is_absent(link: &str) -> bool {
    link.trim_start_matches('#').is_empty()
}
