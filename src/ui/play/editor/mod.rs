//! Editing the template. The editor's own code loads when it is first needed.

mod card;
mod task;
mod tools;

use hidden_profile_core::{app::board::FactId, t};
use leptos::prelude::*;

use super::model::load_labelling;
use crate::{
    browser::page,
    ui::{
        components::{Button, Dialog, OnDemand, Render},
        state::{job::spawn, library::Library, notices::Notices, stage::Stage},
    },
};

split_point!(tools: fn load_tools() -> Render = || view! { <tools::Tools /> }.into_any());
split_point!(tools: fn load_card() -> Render = || view! { <card::FactFields id={expect_context::<EditedCard>().0} /> }.into_any());

#[derive(Clone, Copy)]
struct EditedCard(FactId);

/// Turns the cards into fields, and then focuses the one that `selector` names.
pub fn start_editing(stage: Stage, notices: Notices, selector: Option<String>) {
    spawn(async move {
        // Twelve cards would each report the same failure.
        if let Err(failure) = load_card().await {
            return notices.show(failure.notice());
        }
        stage.picked.set(None);
        stage.is_editing.set(true);
        selector.into_iter().for_each(page::focus_soon);
    });
}

#[component]
pub fn EditToggle() -> impl IntoView {
    let (stage, notices) = (expect_context::<Stage>(), expect_context::<Notices>());
    let toggle =
        move || if stage.is_editing.get() { stage.is_editing.set(false) } else { start_editing(stage, notices, None) };
    view! {
        <Button submits=true on_press=toggle>
            {move || if stage.is_editing.get() { t!("editor.done") } else { t!("editor.open") }}
        </Button>
    }
}

/// A built-in template passes every check, so until it is edited there is nothing to show.
#[component]
pub fn Editor() -> impl IntoView {
    let (stage, library) = (expect_context::<Stage>(), expect_context::<Library>());
    on_cleanup(move || stage.is_labelling.set(false));
    view! {
        <Show when=move || stage.is_editing.get() || !library.is_original(&stage.template())>
            <OnDemand load=load_tools />
        </Show>
        <Dialog title=t!("labelling.title") is_open=stage.is_labelling on_close=move || stage.is_labelling.set(false)>
            <OnDemand load=load_labelling />
        </Dialog>
    }
}

#[component]
pub fn CardEditor(id: FactId) -> impl IntoView {
    provide_context(EditedCard(id));
    view! { <div class="card-editor"><OnDemand load=load_card /></div> }
}
