//! The menu bar.

use app::{
    shared::{
        links::fragment::View,
        text::{self, LANGUAGES, Language, Named},
    },
    t,
};
use leptos::prelude::*;

use super::router::Router;
use crate::{
    browser::address,
    components::{Button, Select},
    play::OpenBoard,
    shared::{Navigation, Notices},
};

const MENU: [View; 5] = [View::Play, View::Learn, View::Class, View::Study, View::Templates];

/// `open_board` is the board of the open view, if it has one.
#[component]
pub fn Header(router: Router, open_board: Signal<Option<OpenBoard>>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let notices = expect_context::<Notices>();
    let languages: Vec<_> =
        LANGUAGES.iter().map(|language| (language.code.to_owned(), language.name.to_owned())).collect();
    let switch_language = move |code: String| {
        if let Some(language) = Language::of(&code) {
            navigation.switch_language(language);
        }
    };
    let copy_link = move || match navigation.address() {
        Ok(link) => notices.copy(link),
        Err(problem) => notices.refuse(problem),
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
    view! {
        <header class="top">
            <span class="brand">{t!("app.name")}</span>
            <nav aria-label=t!("app.views")>{MENU.into_iter().map(|view| view! { <MenuItem view router /> }).collect_view()}</nav>
            <div class="row tools">
                <Show when=move || open_board.read().is_some()>
                    <Button kind="quiet undo" repeats=true disabled=cannot_undo on_press=undo>
                        <span>{t!("common.undo")}</span>
                    </Button>
                    <Button kind="quiet redo" repeats=true disabled=cannot_redo on_press=redo>
                        <span>{t!("common.redo")}</span>
                    </Button>
                </Show>
                <div data-focus="language">
                    <Select
                        kind="bare language"
                        label=t!("app.language")
                        options=languages
                        value=text::language().code.to_owned()
                        on_choose=switch_language
                    />
                </div>
                <Button submits=true on_press=copy_link>{t!("app.copy-link")}</Button>
            </div>
        </header>
    }
}

#[component]
fn MenuItem(view: View, router: Router) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let link = Memo::new(move |_| navigation.link_to(view).to_string());
    let is_open = move || navigation.view() == view;
    // If the view failed to load, the address is its already, and the browser would do nothing.
    let try_again = move |_| {
        let address = address::current();
        if !is_open() && address.fragment == link.get() {
            router.open(address);
        }
    };
    view! { <a href=link aria-current=move || is_open().then_some("page") on:click=try_again>{view.name()}</a> }
}
