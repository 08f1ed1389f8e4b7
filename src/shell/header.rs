//! The menu bar.

use app::{
    shared::{
        links::fragment::View,
        text::{self, LANGUAGES, Language, Named},
    },
    t,
};
use leptos::prelude::*;
use web_sys::MouseEvent;

use super::router::Router;
use crate::{
    browser::{address, page},
    components::{Button, Select},
    play::{OpenBoard, ShareButton},
    shared::Navigation,
};

const MENU: [View; 5] = [View::Play, View::Learn, View::Class, View::Study, View::Agents];

/// `open_board` is the board of the open view, if it has one.
#[component]
pub fn Header(router: Router, open_board: Signal<Option<OpenBoard>>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let languages: Vec<_> =
        LANGUAGES.iter().map(|language| (language.code.to_owned(), language.name.to_owned())).collect();
    let switch_language = move |code: String| {
        if let Some(language) = Language::of(&code) {
            navigation.switch_language(language);
        }
    };
    let undo = move || {
        if let Some(open_board) = open_board.get() {
            open_board.undo();
        }
    };
    let redo = move || {
        if let Some(open_board) = open_board.get() {
            open_board.redo();
        }
    };
    let cannot_undo =
        Memo::new(move |_| open_board.get().is_none_or(|open_board| open_board.board.read().steps_taken() == 0));
    let cannot_redo = Memo::new(move |_| open_board.get().is_none_or(|open_board| !open_board.board.read().can_redo()));
    // A phone keeps the views and the language behind a button.
    let is_unfolded = RwSignal::new(false);
    let fold_after_link = move |event: MouseEvent| {
        if page::closest(&event, "a").is_some() {
            is_unfolded.set(false);
        }
    };
    view! {
        <header class="top" class:unfolded=is_unfolded>
            <button
                type="button"
                class="button quiet menu"
                aria-label=t!("app.menu")
                aria-expanded=move || is_unfolded.get().to_string()
                on:click=move |_| is_unfolded.set(!is_unfolded.get())
            ></button>
            <span class="brand">{t!("app.name")}</span>
            <nav aria-label=t!("app.views") on:click=fold_after_link>
                {MENU.into_iter().map(|view| view! { <MenuItem view router /> }).collect_view()}
            </nav>
            <div class="languages" data-focus="language">
                <Select
                    kind="bare language"
                    label=t!("app.language")
                    options=languages
                    value=text::language().code.to_owned()
                    on_choose=switch_language
                />
            </div>
            <div class="row tools">
                <Show when=move || open_board.read().is_some()>
                    <Button kind="quiet icon undo" repeats=true disabled=cannot_undo on_press=undo>
                        <span>{t!("common.undo")}</span>
                    </Button>
                    <Button kind="quiet icon redo" repeats=true disabled=cannot_redo on_press=redo>
                        <span>{t!("common.redo")}</span>
                    </Button>
                </Show>
                <Button kind="icon link" submits=true on_press=move || navigation.copy_link()><span>{t!("app.copy-link")}</span></Button>
                <Show when=move || navigation.view() == View::Play><ShareButton /></Show>
            </div>
        </header>
    }
}

#[component]
fn MenuItem(view: View, router: Router) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let link = Memo::new(move |_| navigation.link_to(view).to_string());
    let is_open = move || navigation.view() == view;
    let leads_here = move || view == View::Agents && [View::Templates, View::Transcript].contains(&navigation.view());
    let current = move || is_open().then_some("page").or(leads_here().then_some("true"));
    // If the view failed to load, the address is its already, and the browser would do nothing.
    let try_again = move |_| {
        let address = address::current();
        if !is_open() && address.fragment == link.get() {
            router.open(address);
        }
    };
    view! { <a href=link aria-current=current on:click=try_again>{view.name()}</a> }
}
