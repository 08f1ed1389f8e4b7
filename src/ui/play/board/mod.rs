//! Who knows what: the task, and a region for Everyone, for each agent and for Nobody.

mod card;
mod carry;
mod keys;
mod moves;
mod region;

use std::sync::Arc;

use carry::{Carry, Ghost};
use hidden_profile_core::{
    app::arrange::swapped,
    engine::{layout::Place, scenario::Action, template::Template},
    formats::fragment::Part,
    t,
};
use leptos::prelude::*;
use moves::Moves;
use region::Region;
use web_sys::FocusEvent;

use super::{
    arrange::Arrange,
    editor::{EditToggle, Editor},
    talk::{TalkBar, WatchButton},
};
use crate::{
    browser::page,
    ui::{
        components::{Button, TemplatePicker},
        state::stage::Stage,
    },
};

/// A longer task scrolls in its own box.
const SHORT_TASK_CHARACTERS: usize = 200;

#[component]
pub fn Board() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let moves = Moves::new();
    let carry = Carry::new(moves);
    provide_context(moves);
    provide_context(carry);
    let agents = Memo::new(move |_| stage.template().agents);
    let seats = move || (0..agents.get()).map(|agent| view! { <Region place=Place::Agent(agent) /> }).collect_view();
    let is_by_keyboard = RwSignal::new(false);
    let note_focus = move |event: FocusEvent| {
        is_by_keyboard.set(page::closest(&event, ":is(.fact, .place):focus-visible").is_some());
    };
    let swap = move || stage.act(Action::SetLayout(swapped(&stage.outlook.get())));
    view! {
        <div
            class="board"
            class:editing=move || stage.is_editing.get() && stage.shows(Part::Editor)
            class:carrying=move || carry.lifted.read().is_some()
            class:by-keyboard=is_by_keyboard
            on:focusin=note_focus
            on:keydown=move |event| keys::on_key(moves, &event)
            on:touchmove=move |event| carry.hold_page_still(&event)
            on:contextmenu=move |event| carry.hold_page_still(&event)
        >
            <h2 class="unseen">{t!("board.title")}</h2>
            <Task />
            <Show when=move || stage.shows(Part::Editor)><Editor /></Show>
            <Legend />
            <Region place=Place::Everyone />
            <div class="agents">{seats}</div>
            <div class="board-foot">
                <WatchButton />
                <Show when=move || stage.shows(Part::Switches) && stage.case.read().unlabelled == 0>
                    <Button on_press=swap>{t!("intro.swap")}</Button>
                </Show>
                <Show when=move || stage.shows(Part::Holders)><Region place=Place::Nobody /></Show>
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
    let stage = expect_context::<Stage>();
    let open = move |template: Arc<Template>| stage.open_template(template);
    let may_scroll = move || (stage.template().task.chars().count() > SHORT_TASK_CHARACTERS).then_some("0");
    view! {
        <div class="task">
            <Show when=move || stage.shows(Part::Picker)>
                <TemplatePicker
                    kind="bare picker"
                    current=Signal::derive(move || stage.template())
                    on_choose=open
                />
            </Show>
            <p class="task-text" class:long=move || may_scroll().is_some() tabindex=may_scroll>{move || stage.template().task.clone()}</p>
            <Show when=move || stage.shows(Part::Editor)><EditToggle /></Show>
        </div>
    }
}

#[component]
fn Legend() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let name = move |option: usize| stage.outlook.read_untracked().names[option].clone();
    view! {
        <p class="legend" hidden=move || !stage.case.read().has_any_label()>
            <span class="support">{move || t!("legend.support", option = name(stage.template().correct))}</span>
            <span class="decoy">{move || t!("legend.decoy", option = name(stage.case.get().rival))}</span>
            <span class="irrelevant">{t!("legend.irrelevant")}</span>
            <span class="left-out">{t!("legend.left-out")}</span>
            <span class="stances">{t!("legend.stance")}</span>
        </p>
    }
}
