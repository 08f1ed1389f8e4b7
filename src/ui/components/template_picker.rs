//! Chooses among the user's templates and the built-in ones.

use std::sync::Arc;

use hidden_profile_core::{
    app::shelf::id_of,
    engine::template::Template,
    formats::shelf::{PREFIX, Saved},
    t,
};
use leptos::prelude::*;

use super::choice::Select;
use crate::{
    browser::clock,
    ui::state::{job::Job, library::Library, notices::Notices},
};

/// A shelf of thousands goes into the menu only when someone reaches for it.
const FEW_SAVED: usize = 500;
const LIST_DELAY_MILLISECONDS: f64 = 300.0;

#[component]
pub fn TemplatePicker(
    #[prop(into)] current: Signal<Arc<Template>>,
    #[prop(into)] on_choose: Callback<Arc<Template>>,
    #[prop(optional)] kind: &'static str,
) -> impl IntoView {
    let (library, notices, job) = (expect_context::<Library>(), expect_context::<Notices>(), Job::new());
    // The menu is not needed to show the page, so its list waits until the page is there, or someone reaches for it.
    clock::after(LIST_DELAY_MILLISECONDS, move || library.fetch_listings());
    let is_reached_for = RwSignal::new(false);
    let reach = move || {
        library.fetch_listings();
        is_reached_for.maybe_update(|is_so| !std::mem::replace(is_so, true));
    };
    let own_id = |saved: &Saved| [PREFIX, id_of(saved)].concat();
    let chosen = Memo::new(move |_| {
        let template = current.get();
        match library.shelf.read().holding(&template) {
            Some(saved) => own_id(saved),
            None if library.is_original(&template) => template.id.clone(),
            None => String::new(),
        }
    });
    let options = Signal::derive(move || {
        let (shelf, listings, chosen) = (library.shelf.read(), library.listings.get(), chosen.get());
        let own = shelf.entries().iter().map(own_id).zip(shelf.names()).rev();
        let offered = own.filter(|(id, _)| is_reached_for.get() || shelf.entries().len() <= FEW_SAVED || *id == chosen);
        let mut options: Vec<_> = offered.map(|(id, name)| (id, t!("picker.mine", title = name))).collect();
        options.extend(listings.iter().map(|entry| (entry.id.clone(), entry.title.clone())));
        if options.iter().all(|(id, _)| *id != chosen) {
            let title = current.get().title.clone();
            let name = if chosen.is_empty() { t!("picker.unsaved", title = title) } else { title };
            options.insert(0, (chosen, name));
        }
        options
    });
    let choose = move |id: String| {
        let saved = id.strip_prefix(PREFIX).and_then(|id| library.shelf.read_untracked().get(id).cloned());
        job.start(async move |_| {
            let template = if let Some(saved) = saved { Ok(saved.template) } else { library.builtin(&id).await };
            notices.report(template.map(|template| on_choose.run(template)));
        });
    };
    view! { <Select kind label=t!("picker.label") options value=chosen on_choose=choose on:focusin=move |_| reach() on:pointerenter=move |_| reach() /> }
}
