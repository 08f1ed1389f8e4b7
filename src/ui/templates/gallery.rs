//! The built-in templates.

use hidden_profile_core::{
    app::intake::is_found,
    formats::{
        builtin::{self, Listing},
        fragment::{Fragment, View},
    },
    t,
    text::{excerpt, member},
};
use leptos::prelude::*;

use super::tile::{Actions, TileButton};
use crate::ui::state::{job::spawn, library::Library, navigation::Navigation, notices::Notices};

#[component]
pub fn Gallery(search: RwSignal<String>) -> impl IntoView {
    let library = expect_context::<Library>();
    library.fetch_listings();
    let found = Memo::new(move |_| {
        let is_wanted = |entry: &&Listing| {
            is_found(&search.read(), &[&entry.title, &entry.id, &domain(entry), &entry.task, &entry.options.join(" ")])
        };
        library.listings.read().iter().filter(is_wanted).cloned().collect::<Vec<_>>()
    });
    view! {
        <section class="panel">
            <h2>{t!("templates.builtin")}</h2>
            <p class="note">{t!("templates.model-written")}</p>
            <ul class="tiles"><For each=move || found.get() key=|entry| entry.id.clone() let:entry><Tile entry /></For></ul>
            <Show when=move || found.read().is_empty() && !library.listings.read().is_empty()>
                <p class="note">{t!("templates.none-found")}</p>
            </Show>
        </section>
    }
}

fn domain(entry: &Listing) -> String {
    member("domain", builtin::domain(&entry.id))
}

#[component]
fn Tile(entry: Listing) -> impl IntoView {
    let (library, notices, actions) = (expect_context::<Library>(), expect_context::<Notices>(), Actions::new());
    let address =
        expect_context::<Navigation>().in_language(Fragment::new(View::Play).with("t", &entry.id)).to_string();
    let (domain, Listing { id, title, task, options }) = (domain(&entry), entry);
    let duplicate = move || {
        let id = id.clone();
        spawn(async move { notices.report(library.builtin(&id).await.map(|original| actions.duplicate(original))) });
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
