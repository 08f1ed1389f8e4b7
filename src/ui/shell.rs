//! What surrounds every view: the header, notices, and the window's events.

use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use super::{model_settings, play, prelude::*, state::stage::Stage, widgets::notices::notices};
use crate::{
    browser::{address, page},
    formats::fragment::{Part, View},
    text::{self, LANGUAGES, Language},
};

const MENU: [View; 5] = [View::Play, View::Learn, View::Class, View::Study, View::Templates];

pub fn listen() {
    page::listen("hashchange", |_| app().navigation.open(address::fragment()));
    page::listen("keydown", |event| _ = event.dyn_ref().map(undo_by_key));
    page::listen("focus", |_| app().returns.notify());
    page::listen("online", |_| app().runs.resume_if_cut_off());
    page::listen("update-blocked", |_| app().notices.refuse(t!("update.other-tabs")));
    play::listen();
}

/// The board that Undo and Redo act on.
fn open_stage() -> Option<&'static Stage> {
    match app().navigation.view() {
        View::Play => Some(&app().play),
        View::Learn => Some(&app().lesson),
        _ => None,
    }
}

/// The key's position counts too, so that the shortcut works on a Russian layout.
fn undo_by_key(event: &KeyboardEvent) {
    let is = |letter: &str, code: &str| {
        event.key().eq_ignore_ascii_case(letter) || (!event.key().is_ascii() && event.code() == code)
    };
    let Some(stage) = untrack(open_stage).filter(|_| (event.ctrl_key() || event.meta_key()) && !page::is_typing(event))
    else {
        return;
    };
    match (is("z", "KeyZ"), is("y", "KeyY")) {
        (true, _) if !event.shift_key() => stage.undo(),
        (false, false) => return,
        _ => stage.redo(),
    }
    event.prevent_default();
}

pub fn view() -> AnyView {
    let navigation = &app().navigation;
    let has_update = RwSignal::new(false);
    page::listen("update-ready", move |_| has_update.set(true));
    // Text is not reactive, so a change of language builds the whole page again.
    let language = move || {
        let is_open = navigation.visit.read().is_some();
        LANGUAGES
            .iter()
            .position(|language| is_open && language.code == text::language().code)
            .map_or(0, |position| position + 1)
    };
    remount(language, move |language| {
        if language == 0 {
            return nothing();
        }
        page::find("#splash").inspect(|splash| splash.remove());
        // Play follows its links in place. Every other view reads its link once, when it is built.
        let key = move || {
            navigation.visit.get().filter(|visit| visit.fragment.view != View::Play).map_or(0, |visit| visit.number)
        };
        all(vec![
            when(move || navigation.view() != View::Role && !navigation.hidden().contains(&Part::Navigation), header),
            remount(key, |_| main()),
            when(move || navigation.view() != View::Role && navigation.hidden().is_empty(), move || footer(has_update)),
            messages(),
            model_settings::view(),
        ])
    })
}

fn main() -> AnyView {
    let Some(visit) = app().navigation.visit.get() else { return nothing() };
    let view = visit.fragment.view;
    page::document().set_title(&[view.name(), t!("app.name")].join(" · "));
    let content = match visit.later {
        Some(later) => (later.other_view)(visit),
        None if view == View::Play => play::view(),
        None => all(vec![page_title(view.name()), sentence(t!("handout.ask-teacher"))]),
    };
    html! { <main class=view.id()>{content}</main> }
}

fn header() -> AnyView {
    let navigation = &app().navigation;
    let item = |view: View| {
        let is_open = move || (navigation.view() == view).then(|| "page".to_owned());
        html! { <a href=move || navigation.link_to(view).to_string() aria-current=is_open>{words(view.name())}</a> }
    };
    let history = || {
        let can = |is_possible: fn(&Stage) -> bool| move || !open_stage().is_some_and(is_possible);
        let step = |label: String, step: fn(&Stage)| {
            Button::new("button quiet", words(label), move || _ = open_stage().map(step))
        };
        all(vec![
            step(t!("common.undo"), Stage::undo).disabled(can(|stage| stage.steps_taken() > 0)).view(),
            step(t!("common.redo"), Stage::redo).disabled(can(Stage::can_redo)).view(),
        ])
    };
    let copy_link = || navigation.address().map_or_else(|problem| app().notices.refuse(problem), copy);
    let languages = || LANGUAGES.iter().map(|language| (language.code.to_owned(), language.name.to_owned())).collect();
    let language = bind(
        || text::language().code.to_owned(),
        |code| _ = Language::of(&code).map(|new| navigation.switch_language(new)),
    );
    let tools = vec![
        when(|| open_stage().is_some(), history),
        select("field bare language", t!("app.language"), Arc::new(languages), language),
        primary(t!("app.copy-link"), copy_link),
    ];
    html! {
        <header class="top">
            {span("brand", t!("app.name"))}
            <nav aria-label=t!("app.views")>{all(MENU.map(item).into())}</nav>
            {group("row tools", tools)}
        </header>
    }
}

fn footer(has_update: RwSignal<bool>) -> AnyView {
    // A reload in the middle of a run or a class is the last thing that anyone wants.
    let is_good_moment = move || has_update.get() && !app().runs.is_busy() && app().navigation.view() != View::Class;
    let offer = move || {
        let buttons = [
            primary(t!("update.accept"), || page::tell("update-accepted", "")),
            quiet(t!("update.later"), move || has_update.set(false)),
        ];
        group("notice update", [sentence(t!("update.ready"))].into_iter().chain(buttons).collect())
    };
    html! { <footer>{note(t!("app.credit"))}{when(is_good_moment, offer)}</footer> }
}

fn messages() -> AnyView {
    let to_copy = app().notices.to_copy;
    let is_open = bind(move || to_copy.read().is_some(), move |_| to_copy.set(None));
    html! {
        <aside aria-label=t!("app.notices")>
            {notices(None)}
            {dialog(t!("common.copy-by-hand"), is_open, move || verbatim(to_copy.get().unwrap_or_default()))}
        </aside>
    }
}
