//! The list of names. It is seated when the teacher leaves it, and until then it is a draft that outlasts a reload.

use app::{
    classes::{ClassEdit, ClassEvent},
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open_class::OpenClass;
use crate::{components::TextField, shared::Drafts};

#[component]
pub fn RosterField() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let left_out = RwSignal::new(None);
    // The text follows its class's id, so that it never shows in another class.
    let draft = RwSignal::from(expect_context::<Drafts>().text("class/roster"));
    let owner = move || {
        open_class
            .class
            .with(|class| if class.is_stored { format!("{:08x}:", class.header.id) } else { ":".to_owned() })
    };
    let typed = Memo::new(move |_| draft.read().strip_prefix(&owner()).map(str::to_owned));
    let type_in = move |text: String| {
        draft.set(owner() + &text);
        Ok(())
    };
    let is_typing = RwSignal::new(false);
    let roster = Memo::new(move |_| typed.get().map(|text| ClassEdit::roster(&text)));
    let seat = move || {
        is_typing.set(false);
        if let Some(Ok(roster)) = roster.get_untracked() {
            draft.set(String::new());
            left_out.set(
                (!roster.left_out.is_empty())
                    .then(|| t!("class.left-out", lines = excerpt(&roster.left_out.join("; "), 120))),
            );
            open_class.send(ClassEvent::Edit(ClassEdit::Names(roster.names)));
        }
    };
    if untrack(|| roster.get().is_some_and(|roster| roster.is_ok())) {
        Effect::new(move || untrack(seat));
    }
    view! {
        <div class="stack roster" on:input=move |_| is_typing.set(true)>
            <TextField
                multiline=true
                label=t!("class.names")
                placeholder=t!("class.names-hint")
                value=Signal::derive(move || typed.get().unwrap_or_else(|| open_class.seating.read().names().join("\n")))
                commit=type_in
                on_leave=seat
                refusal=Signal::derive(move || roster.get().and_then(Result::err).filter(|_| !is_typing.get()))
            />
            <p class="note" role="status">{left_out}</p>
        </div>
    }
}
