//! Who knows what: the task, and a region for Everyone, for each agent and for Nobody.

mod card;
mod carry;
mod keys;
mod moves;
mod region;

use std::sync::Arc;

use app::{play::arrange::swapped, shared::links::fragment::PagePart, t};
use engine::{Action, Place, Template};
use leptos::prelude::*;
use web_sys::FocusEvent;

use super::{
    arrange::Arrange,
    editor::{EditToggle, Editor},
    open_board::OpenBoard,
    talk::{TalkBar, WatchButton},
};
use crate::{browser::page, components::Button, templates::TemplatePicker};
use carry::{Carry, Ghost};
use moves::Moves;
use region::Region;

/// A longer task scrolls in its own box.
const SHORT_TASK_CHARACTERS: usize = 200;

#[component]
pub fn Board() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let moves = Moves::new();
    let carry = Carry::new(moves);
    provide_context(moves);
    provide_context(carry);
    let agents = Memo::new(move |_| open_board.template().agents);
    let seats = move || (0..agents.get()).map(|agent| view! { <Region place=Place::Agent(agent) /> }).collect_view();
    let is_by_keyboard = RwSignal::new(false);
    let note_focus = move |event: FocusEvent| {
        is_by_keyboard.set(page::closest(&event, ":is(.fact, .place):focus-visible").is_some());
    };
    let swap = move || open_board.act(Action::SetLayout(swapped(&open_board.board_result.get())));
    view! {
        <div
            class="board"
            class:editing=move || open_board.is_editing.get() && open_board.shows(PagePart::Editor)
            class:carrying=move || carry.lifted.read().is_some()
            class:by-keyboard=is_by_keyboard
            on:focusin=note_focus
            on:keydown=move |event| keys::on_key(moves, &event)
            on:touchmove=move |event| carry.hold_page_still(&event)
            on:contextmenu=move |event| carry.hold_page_still(&event)
        >
            <h2 class="unseen">{t!("board.title")}</h2>
            <Task />
            <Show when=move || open_board.shows(PagePart::Editor)><Editor /></Show>
            <Legend />
            <Region place=Place::Everyone />
            <div class="agents">{seats}</div>
            <div class="board-foot">
                <WatchButton />
                <Show when=move || open_board.shows(PagePart::Switches) && open_board.case.read().unlabelled == 0>
                    <Button on_press=swap>{t!("intro.swap")}</Button>
                </Show>
                <Show when=move || open_board.shows(PagePart::Holders)><Region place=Place::Nobody /></Show>
                <Arrange />
            </div>
            <p id="board-keys" class="keys">{t!("board.keys")}</p>
            <TalkBar />
            <Ghost />
        </div>
    }
}

#[component]
fn Task() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let open = move |template: Arc<Template>| open_board.open_template(template);
    let may_scroll = move || (open_board.template().task.chars().count() > SHORT_TASK_CHARACTERS).then_some("0");
    view! {
        <div class="task">
            <Show when=move || open_board.shows(PagePart::Picker)>
                <TemplatePicker
                    kind="bare picker"
                    current=Signal::derive(move || open_board.template())
                    on_choose=open
                />
            </Show>
            <p class="task-text" class:long=move || may_scroll().is_some() tabindex=may_scroll>{move || open_board.template().task.clone()}</p>
            <Show when=move || open_board.shows(PagePart::Editor)><EditToggle /></Show>
        </div>
    }
}

#[component]
fn Legend() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let name = move |option: usize| open_board.board_result.read_untracked().names[option].clone();
    view! {
        <p class="legend" hidden=move || !open_board.case.read().has_any_label()>
            <span class="support">{move || t!("legend.support", option = name(open_board.template().correct))}</span>
            <span class="decoy">{move || t!("legend.decoy", option = name(open_board.case.get().rival))}</span>
            <span class="irrelevant">{t!("legend.irrelevant")}</span>
            <span class="left-out">{t!("legend.left-out")}</span>
            <span class="stances">{t!("legend.stance")}</span>
        </p>
    }
}
