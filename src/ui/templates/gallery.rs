//! The built-in templates.

use super::{is_found, shelf, tile};
use crate::{
    formats::{
        builtin::{self, Listing},
        fragment::{Fragment, View},
    },
    text::member,
    ui::prelude::*,
};

pub fn view(search: RwSignal<String>) -> AnyView {
    let library = &app().library;
    library.fetch_listings();
    let tiles = live(move || {
        let (listings, search) = (library.listings.get(), search.get());
        let domain = |entry: &Listing| member("domain", builtin::domain(&entry.id));
        let found = listings.iter().filter(|entry| {
            is_found(
                &search,
                &[&entry.title, " ", &entry.id, " ", &domain(entry)].concat(),
                &entry.task,
                &entry.options,
            )
        });
        match found.map(|entry| item(entry, domain(entry))).collect::<Vec<_>>() {
            none if none.is_empty() && !listings.is_empty() => note(t!("templates.none-found")),
            tiles => list("tiles", tiles),
        }
    });
    panel(t!("templates.builtin"), vec![note(t!("templates.model-written")), tiles])
}

fn item(entry: &Listing, domain: String) -> AnyView {
    let (id, address) =
        (entry.id.clone(), app().navigation.in_language(Fragment::new(View::Play).with("t", &entry.id)).to_string());
    let copy = move || {
        let id = id.clone();
        spawn(async move {
            app().library.builtin(&id).await.map_or_else(|problem| app().notices.refuse(problem), shelf::duplicate)
        });
    };
    let title = html! { <h3>{link("", entry.title.clone(), address)}</h3> };
    let duplicate = Button::new("button quiet", words(t!("templates.duplicate")), copy)
        .named([t!("templates.duplicate"), entry.title.clone()].join(": "))
        .once();
    tile(title, &entry.task, entry.options.join(" · "), vec![span("chip", domain), duplicate.view()])
}
