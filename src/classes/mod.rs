//! The Class view: prepare, hand out, run, take the results and reveal, with no accounts.

mod cases;
mod class_file;
mod guide;
mod handout;
mod hands;
mod import;
mod live;
mod live_connection;
mod open_class;
mod opening;
mod picker;
mod prepare;
mod projector;
mod results;
mod reveal;
mod roster;
mod run;
mod saved;
mod second;
mod sheet;
mod student;
mod twists;
mod way;

pub use student::StudentView;

use app::{
    classes::{Class, ClassEvent, ClassList},
    shared::{links::fragment::Fragment, text::Named},
    t,
};
use engine::Choice;
use leptos::prelude::*;

use crate::{
    browser::page,
    components::{Button, Refusal, Segments, named},
    shared::{Job, Visit},
};
use guide::Guide;
use handout::HandOut;
use import::KeptDraft;
use live::LiveClass;
use open_class::{ClassTab, OpenClass};
use opening::ClassOpener;
use prepare::Prepare;
use projector::Projector;
use results::Results;
use reveal::Reveal;
use run::Run;
use saved::SavedClasses;
use second::SecondRound;

#[component]
pub fn ClassView(visit: Visit) -> impl IntoView {
    let opened = RwSignal::new(None);
    let failure = RwSignal::new(None);
    let link = visit.fragment.clone();
    let opener = ClassOpener::new();
    Job::new().start(async move |_| match opener.open(&visit).await {
        Ok(found) => opened.set(Some(found)),
        Err(problem) => failure.set(Some(problem)),
    });
    view! {
        <Refusal text=failure />
        {move || opened.get().map(|(class, class_list)| view! { <ClassPage class class_list link=link.clone() /> })}
    }
}

#[component]
fn ClassPage(class: Class, class_list: ClassList, link: Fragment) -> impl IntoView {
    let open_class = OpenClass::new(class, class_list, link);
    provide_context(open_class);
    provide_context(LiveClass::start(open_class));
    provide_context(KeptDraft::restore());
    page::focus_soon("main h1".to_owned());
    let open = move |tab: ClassTab| {
        open_class.send(ClassEvent::Keep);
        open_class.tab.set(tab);
    };
    let open_by_id = move |id: String| {
        if let Some(tab) = ClassTab::from_id(&id) {
            open(tab);
        }
    };
    let next = Memo::new(move |_| ClassTab::STEPS.get(open_class.tab.get() as usize + 1).copied());
    let open_next = move || {
        if let Some(tab) = next.get() {
            open(tab);
        }
    };
    let rounds = || (0..2).map(|round: usize| (round.to_string(), t!("class.round", number = round + 1))).collect();
    let has_rounds = move || {
        open_class.seating.read().rounds.len() > 1
            && [ClassTab::HandOut, ClassTab::Run, ClassTab::Results].contains(&open_class.tab.get())
    };
    view! {
        <div class="row spread screen-only">
            <div class="page-head">
                <h1 tabindex="-1">{t!("class.title")}</h1>
                <p>
                    {t!("class.intro")}" "
                    <Button kind="quiet in-text" on_press=move || open_class.tab.set(ClassTab::Guide)>{ClassTab::Guide.name()}</Button>
                </p>
            </div>
            <SavedClasses />
        </div>
        <div class="class-steps screen-only">
            <Segments
                kind="tabs"
                label=t!("learn.steps")
                options=named(&ClassTab::STEPS)
                value=Signal::derive(move || open_class.tab.get().id().to_owned())
                on_choose=open_by_id
            />
            <Show when=has_rounds>
                <Segments
                    kind="bare"
                    label=t!("class.rounds")
                    options=rounds()
                    value=Signal::derive(move || open_class.round.get().to_string())
                    on_choose=move |id: String| open_class.show_round(id.parse().unwrap_or(0))
                />
            </Show>
            <Show when=move || next.get().is_some()>
                <Button submits=true on_press=open_next>
                    {move || next.get().map(|next| t!("class.next", step = next.hint()))}
                </Button>
            </Show>
        </div>
        {move || match open_class.tab.get() {
            ClassTab::Prepare => view! { <Prepare /> }.into_any(),
            ClassTab::HandOut => view! { <HandOut /> }.into_any(),
            ClassTab::Run => view! { <Run /> }.into_any(),
            ClassTab::Results => view! { <Results /> }.into_any(),
            ClassTab::Second => view! { <SecondRound /> }.into_any(),
            ClassTab::Guide => view! { <Guide /> }.into_any(),
        }}
        <Projector />
        <Reveal />
    }
}
