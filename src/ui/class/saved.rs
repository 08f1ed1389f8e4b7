//! The open class's name, the list of the others, and a new one.

use hidden_profile_core::{
    app::{
        classes::{Header, register::Register},
        learning::course::HOMEWORK_STEP,
    },
    formats::fragment::{Fragment, View},
    legacy::classes::class_record::{self, SavedClass},
    t, text,
};
use leptos::prelude::*;

use super::room::{Room, link_to, link_to_new};
use crate::{
    browser::clock,
    ui::{
        components::{Button, Dialog},
        state::{navigation::Navigation, notices::Notices, vault::Vault},
    },
};

#[component]
pub fn SavedClasses() -> impl IntoView {
    let (room, navigation, is_open) = (expect_context::<Room>(), expect_context::<Navigation>(), RwSignal::new(false));
    let count = move || room.register.with(|register| register.classes.len() + register.released.len());
    let homework = navigation.in_language(Fragment::new(View::Learn).with("step", HOMEWORK_STEP)).to_string();
    let lines = move || {
        let register = room.register.get();
        let all = register.classes.iter().rev().map(|header| Line::of(header, &register));
        let all = all.chain(register.released.iter().map(Line::released));
        all.map(|line| view! { <Listed line on_open=move || is_open.set(false) /> }).collect_view()
    };
    view! {
        <div class="row">
            <span class="strong class-name">{move || room.header.read().name.clone()}</span>
            <Button disabled=Signal::derive(move || count() == 0) on_press=move || is_open.set(true)>
                {move || t!("class.saved-count", count = count())}
            </Button>
            <Button on_press=move || navigation.go(link_to_new())>{t!("class.new")}</Button>
            <a class="button quiet" href=homework>{t!("homework.short")}</a>
        </div>
        <Dialog title=t!("class.saved") is_open on_close=move || is_open.set(false)>
            <ul class="ruled">{lines}</ul>
        </Dialog>
    }
}

struct Line {
    name: String,
    detail: String,
    link: String,
    places: Vec<String>,
    /// The titles of the teacher's own exercises that no other class has.
    exercises: Vec<String>,
}

fn detail(title: &str, students: usize, date: f64) -> String {
    t!("class.saved-detail", title = title, students = students, date = clock::written(date, text::language().code))
}

impl Line {
    fn of(header: &Header, register: &Register) -> Self {
        let detail = detail(&header.cohort.rounds[0].exercise.template.title, header.cohort.present(), header.created);
        Self {
            name: header.name.clone(),
            detail,
            link: link_to(header.id).to_string(),
            places: Register::places(header),
            exercises: register.only_in(header).map(|exercise| exercise.template.title.clone()).collect(),
        }
    }

    fn released(saved: &SavedClass) -> Self {
        Self {
            name: saved.title.clone(),
            detail: clock::written(saved.changed, text::language().code),
            link: if saved.link.starts_with('#') { saved.link.clone() } else { String::new() },
            places: vec![class_record::key(&saved.link)],
            exercises: Vec::new(),
        }
    }
}

#[component]
fn Listed(line: Line, #[prop(into)] on_open: Callback<()>) -> impl IntoView {
    let (room, vault, notices) = (expect_context::<Room>(), expect_context::<Vault>(), expect_context::<Notices>());
    let Line { name, detail, link, places, exercises } = line;
    let is_current = link == link_to(room.header.read_untracked().id).to_string();
    let deleted = match exercises.is_empty() {
        true => t!("common.deleted", name = name),
        false => t!("class.deleted-with", name = name, exercises = text::list(&exercises)),
    };
    let (delete_name, delete) = ([t!("common.delete"), name.clone()].join(": "), move || {
        vault.delete(places.clone(), deleted.clone(), notices)
    });
    // Deleting the open class would change the page, and take the offer to undo with it.
    let tool = match is_current {
        true => view! { <span class="note">{t!("class.open-now")}</span> }.into_any(),
        false => {
            view! { <Button kind="quiet" name=delete_name on_press=delete>{t!("common.delete")}</Button> }.into_any()
        }
    };
    view! {
        <li class="row spread saved-class">
            <div><a href=link on:click=move |_| on_open.run(())>{name}</a><span class="detail">{detail}</span></div>
            {tool}
        </li>
    }
}
