//! Chooses among the user's templates and the built-in ones.

use std::sync::Arc;

use app::{
    shared::{
        links::fragment::{Fragment, View},
        text,
    },
    t,
    templates::{
        builtin, id_of,
        template_record::{PREFIX, SavedTemplate},
    },
};
use engine::Template;
use leptos::prelude::*;

use super::all_templates::AllTemplates;
use crate::{
    browser::clock,
    components::Select,
    shared::{Job, Navigation, Notices},
};

/// Thousands of saved templates go into the menu only when someone reaches for it.
const FEW_SAVED: usize = 500;
/// The entry that leads to the Templates view. No template has this id.
const ALL_ID: &str = "*";
const LIST_DELAY_MILLISECONDS: f64 = 300.0;

#[component]
pub fn TemplatePicker(
    #[prop(into)] current: Signal<Arc<Template>>,
    #[prop(into)] on_choose: Callback<Arc<Template>>,
    #[prop(optional)] kind: &'static str,
) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let navigation = expect_context::<Navigation>();
    let job = Job::new();
    // The menu is not needed to show the page, so its list waits until the page is there, or someone reaches for it.
    clock::after(LIST_DELAY_MILLISECONDS, move || all_templates.fetch_listings());
    let is_reached_for = RwSignal::new(false);
    let reach = move || {
        all_templates.fetch_listings();
        is_reached_for.maybe_update(|is_so| !std::mem::replace(is_so, true));
    };
    let own_id = |saved: &SavedTemplate| [PREFIX, id_of(saved)].concat();
    let chosen = Memo::new(move |_| {
        let template = current.get();
        match all_templates.saved_templates.read().holding(&template) {
            Some(saved) => own_id(saved),
            None if all_templates.is_original(&template) => template.id.clone(),
            None => String::new(),
        }
    });
    // The everyday decisions in the interface's language head the menu.
    let listed = move |is_at_head: bool| {
        let heads = |id: &str| builtin::is_everyday(id) && builtin::language(id) == Some(text::language().code);
        let listings = all_templates.listings.get();
        let wanted = listings.iter().filter(|entry| heads(&entry.id) == is_at_head);
        wanted.map(|entry| (entry.id.clone(), entry.title.clone())).collect::<Vec<_>>()
    };
    let more = Signal::derive(move || listed(false));
    let options = Signal::derive(move || {
        let saved_templates = all_templates.saved_templates.read();
        let listings = all_templates.listings.get();
        let chosen = chosen.get();
        let own = saved_templates.entries().iter().map(own_id).zip(saved_templates.names()).rev();
        let offered =
            own.filter(|(id, _)| is_reached_for.get() || saved_templates.entries().len() <= FEW_SAVED || *id == chosen);
        let mut options = vec![(ALL_ID.to_owned(), t!("picker.all"))];
        options.extend(offered.map(|(id, name)| (id, t!("picker.mine", title = name))));
        options.extend(listed(true));
        if options.iter().all(|(id, _)| *id != chosen) && listings.iter().all(|entry| entry.id != chosen) {
            let title = current.get().title.clone();
            let name = if chosen.is_empty() { t!("picker.unsaved", title = title) } else { title };
            options.insert(1, (chosen, name));
        }
        options
    });
    let choose = move |id: String| {
        if id == ALL_ID {
            return navigation.go(Fragment::new(View::Templates));
        }
        let saved =
            id.strip_prefix(PREFIX).and_then(|id| all_templates.saved_templates.read_untracked().get(id).cloned());
        job.start(async move |_| {
            let template = if let Some(saved) = saved { Ok(saved.template) } else { all_templates.builtin(&id).await };
            notices.report(template.map(|template| on_choose.run(template)));
        });
    };
    view! { <Select kind label=t!("picker.label") options more value=chosen on_choose=choose on:focusin=move |_| reach() on:pointerenter=move |_| reach() /> }
}
