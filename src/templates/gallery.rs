//! The built-in templates.

use app::{
    shared::{
        links::fragment::{Fragment, View},
        text::member,
    },
    t,
    templates::{
        builtin::{self, ListedTemplate},
        intake::is_found,
    },
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    all_templates::AllTemplates,
    tile::{Actions, TileButton},
};
use crate::shared::{Navigation, Notices, spawn};

#[component]
pub fn Gallery(search: RwSignal<String>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    all_templates.fetch_listings();
    let found = Memo::new(move |_| {
        let is_wanted = |entry: &&ListedTemplate| {
            is_found(&search.read(), &[&entry.title, &entry.id, &domain(entry), &entry.task, &entry.options.join(" ")])
        };
        all_templates.listings.read().iter().filter(is_wanted).cloned().collect::<Vec<_>>()
    });
    view! {
        <section class="panel">
            <h2>{t!("templates.builtin")}</h2>
            <p class="note">{t!("templates.model-written")}</p>
            <ul class="tiles"><For each=move || found.get() key=|entry| entry.id.clone() let:entry><Tile entry /></For></ul>
            <Show when=move || found.read().is_empty() && !all_templates.listings.read().is_empty()>
                <p class="note">{t!("templates.none-found")}</p>
            </Show>
        </section>
    }
}

fn domain(entry: &ListedTemplate) -> String {
    member("domain", builtin::domain(&entry.id))
}

#[component]
fn Tile(entry: ListedTemplate) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let actions = Actions::new();
    let address =
        expect_context::<Navigation>().in_language(Fragment::new(View::Play).with("t", &entry.id)).to_string();
    let domain = domain(&entry);
    let ListedTemplate { id, title, task, options } = entry;
    let duplicate = move || {
        let id = id.clone();
        spawn(
            async move { notices.report(all_templates.builtin(&id).await.map(|original| actions.duplicate(original))) },
        );
    };
    view! {
        <li>
            <h3><a href=address>{title.clone()}</a></h3>
            <p>{excerpt(&task, 160)}</p>
            <p class="note">{options.join(" · ")}</p>
            <div class="row">
                <span class="chip">{domain}</span>
                <TileButton label=t!("templates.duplicate") title on_press=duplicate />
            </div>
        </li>
    }
}
