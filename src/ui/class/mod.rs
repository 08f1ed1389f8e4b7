//! The Class view: prepare, hand out, run, take the results and reveal, with no accounts.

mod cases;
mod handout;
mod import;
mod live;
mod opening;
mod picker;
mod prepare;
mod projector;
mod radio;
mod results;
mod reveal;
mod room;
mod roster;
mod saved;
mod second;
mod sheet;
mod student;

use hidden_profile_core::{
    app::classes::{Class, ClassEvent, register::Register},
    formats::fragment::Fragment,
    t,
    text::Choice,
};
use leptos::prelude::*;
use room::{Room, Tab};

use super::{
    components::{Button, Refusal, Segments, named},
    state::{job::Job, navigation::Visit},
};
use crate::browser::page;

pub use student::StudentView;

#[component]
pub fn ClassView(visit: Visit) -> impl IntoView {
    let (opened, failure, link) = (RwSignal::new(None), RwSignal::new(None), visit.fragment.clone());
    let opener = opening::Opener::new();
    Job::new().start(async move |_| match opener.open(&visit).await {
        Ok(found) => opened.set(Some(found)),
        Err(problem) => failure.set(Some(problem)),
    });
    view! {
        <Refusal text=failure />
        {move || opened.get().map(|(class, register)| view! { <Desk class register link=link.clone() /> })}
    }
}

#[component]
fn Desk(class: Class, register: Register, link: Fragment) -> impl IntoView {
    let room = Room::new(class, register, link);
    provide_context(room);
    provide_context(live::Broadcast::start(room));
    provide_context(import::KeptDraft::restore());
    page::focus_soon("main h1".to_owned());
    let open = move |tab: Tab| {
        room.send(ClassEvent::Keep);
        room.tab.set(tab);
    };
    let next = Memo::new(move |_| Tab::ALL.get(room.tab.get() as usize + 1).copied());
    let rounds = || (0..2).map(|round: usize| (round.to_string(), t!("class.round", number = round + 1))).collect();
    let has_rounds =
        move || room.cohort.read().rounds.len() > 1 && ![Tab::Prepare, Tab::Second].contains(&room.tab.get());
    view! {
        <div class="row spread screen-only">
            <div class="page-head">
                <h1 tabindex="-1">{t!("class.title")}</h1>
                <p>{t!("class.intro")}</p>
            </div>
            <saved::SavedClasses />
        </div>
        <div class="class-steps screen-only">
            <Segments
                kind="tabs"
                label=t!("learn.steps")
                options=named(Tab::ALL)
                value=Signal::derive(move || room.tab.get().id().to_owned())
                on_choose=move |id: String| Tab::from_id(&id).into_iter().for_each(open)
            />
            <Show when=has_rounds>
                <Segments
                    kind="bare"
                    label=t!("class.rounds")
                    options=rounds()
                    value=Signal::derive(move || room.round.get().to_string())
                    on_choose=move |id: String| room.show_round(id.parse().unwrap_or(0))
                />
            </Show>
            <Show when=move || next.get().is_some()>
                <Button submits=true on_press=move || next.get().into_iter().for_each(open)>
                    {move || next.get().map(|next| t!("class.next", step = next.hint()))}
                </Button>
            </Show>
        </div>
        {move || match room.tab.get() {
            Tab::Prepare => view! { <prepare::Prepare /> }.into_any(),
            Tab::HandOut => view! { <handout::HandOut /> }.into_any(),
            Tab::Run => view! { <projector::Run /> }.into_any(),
            Tab::Results => view! { <results::Results /> }.into_any(),
            Tab::Second => view! { <second::SecondRound /> }.into_any(),
        }}
        <projector::Projector />
        <reveal::Reveal />
    }
}
