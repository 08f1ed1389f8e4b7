//! Editing the template. The editor's own code loads when it is first needed.

mod card;
mod question;
mod task;
mod tools;
mod weight;

pub use weight::WeightMenu;

use app::{play::FactId, t};
use leptos::prelude::*;

use super::{model::load_labelling, open_board::OpenBoard};
use crate::{
    browser::page,
    components::{Button, Dialog, OnDemand, Render},
    shared::{Notices, spawn},
    templates::load_packing,
};
use card::FactFields;
use question::Question;
use tools::Tools;

split_point!(tools: fn load_tools() -> Render = || view! { <Tools /> }.into_any());
split_point!(tools: fn load_card() -> Render = || view! { <FactFields id={expect_context::<EditedCard>().0} /> }.into_any());
split_point!(tools: fn load_question() -> Render = || view! { <Question id={expect_context::<EditedCard>().0} /> }.into_any());

#[derive(Clone, Copy)]
struct EditedCard(FactId);

/// Turns the cards into fields, and then focuses the one that `selector` names.
pub fn start_editing(open_board: OpenBoard, notices: Notices, selector: Option<String>) {
    // The first keystroke needs this for its link, without which a reload would show the template as it was.
    spawn(async { _ = load_packing().await });
    spawn(async move {
        // Twelve cards would each report the same failure.
        if let Err(failure) = load_card().await {
            return notices.show(failure.notice());
        }
        open_board.picked.set(None);
        open_board.is_editing.set(true);
        selector.into_iter().for_each(page::focus_soon);
    });
}

#[component]
pub fn EditToggle() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let notices = expect_context::<Notices>();
    let toggle = move || {
        if open_board.is_editing.get() {
            open_board.is_editing.set(false)
        } else {
            start_editing(open_board, notices, None)
        }
    };
    view! {
        <Button kind="icon edit" submits=true on_press=toggle class:primary=open_board.is_editing>
            <span>{move || if open_board.is_editing.get() { t!("editor.done") } else { t!("editor.open") }}</span>
        </Button>
    }
}

/// The checks are for whoever is editing. A reader is told only of labels that are missing, or are a model's.
#[component]
pub fn Editor() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    on_cleanup(move || open_board.is_labelling.set(false));
    view! {
        <Show when=move || open_board.is_editing.get() || { open_board.case.read().unlabelled > 0 } || open_board.template().model_labelled>
            <OnDemand load=load_tools />
        </Show>
        <Dialog title=t!("labelling.title") is_open=open_board.is_labelling on_close=move || open_board.is_labelling.set(false)>
            <OnDemand load=load_labelling />
        </Dialog>
    }
}

#[component]
pub fn CardEditor(id: FactId) -> impl IntoView {
    provide_context(EditedCard(id));
    view! { <div class="card-editor"><OnDemand load=load_card /></div> }
}

/// Asks whether a reworded fact's label still holds.
#[component]
pub fn LabelQuestion(id: FactId) -> impl IntoView {
    provide_context(EditedCard(id));
    view! { <div class="label-question"><OnDemand load=load_question /></div> }
}
