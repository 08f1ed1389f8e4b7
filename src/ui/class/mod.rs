//! The Class view: prepare, hand out, run and debrief, with no server and no accounts.

mod debrief;
mod handout;
mod prepare;
mod projector;
mod room;

pub use handout::role_view;
use room::Room;

use super::{prelude::*, state::navigation::Visit};
use crate::{
    browser::{address::Entry, page},
    choices,
    formats::class_link,
};

choices! {
    Tab in "class-tab" {
        Prepare = "prepare",
        HandOut = "handout",
        Run = "run",
        Debrief = "debrief",
    }
}

pub fn view(visit: Visit) -> AnyView {
    let Some(template) = visit.template else { return nothing() };
    let (class, problems) = class_link::read(&visit.fragment, template);
    app().notices.refuse_all(problems);
    let (room, tab) =
        (Room::new(class), RwSignal::new(visit.fragment.get("show").and_then(Tab::from_id).unwrap_or(Tab::Prepare)));
    watch(move || {
        app().navigation.publish(
            room.link.get().map(|link| link.with_unless("show", tab.get().id(), Tab::Prepare.id())),
            Entry::Same,
        )
    });

    let content = move |_| {
        let content = match tab.get() {
            Tab::Prepare => prepare::view(room),
            Tab::HandOut => handout::view(room),
            Tab::Run => projector::view(room),
            Tab::Debrief => debrief::view(room),
        };
        let advance = move |next: Tab| {
            tab.set(next);
            page::arrive();
        };
        let next = Tab::ALL.get(tab.get() as usize + 1).map(|&next| {
            group("row end screen-only", vec![primary(t!("class.next", step = next.hint()), move || advance(next))])
        });
        all(vec![content, next.unwrap_or_else(nothing)])
    };
    all(vec![
        group("page-head screen-only", vec![page_title(t!("class.title")), sentence(t!("class.intro"))]),
        segments(
            "tabs screen-only",
            t!("learn.steps"),
            named(Tab::ALL),
            by_id(move || tab.get(), move |new| tab.set(new)),
        ),
        // Fields must not be filled in before the saved notes have been read.
        when(move || room.is_ready(), move || remount(move || tab.get() as usize, content)),
    ])
}
