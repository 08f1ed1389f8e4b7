//! The list of names. It is seated when the teacher leaves it, and until then it is a draft that outlasts a reload.
//! A table is seated when the teacher has seen which column gives the names.

use app::{
    classes::{
        ClassEdit, ClassEvent,
        roster::{Roster, RosterTable},
    },
    shared::choosing::Answer,
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::open_class::OpenClass;
use crate::{
    components::{Chooser, TextField},
    shared::Drafts,
};

#[component]
pub fn RosterField() -> impl IntoView {
    let open_class = expect_context::<OpenClass>();
    let left_out = RwSignal::new(None);
    // The text follows its class's id, so that it never shows in another class. Until a class is stored, each reload gives it a new id.
    let draft = RwSignal::from(expect_context::<Drafts>().text("class/roster"));
    let owner = move || open_class.class.with(|class| (class.header.id, class.is_stored));
    let typed = Memo::new(move |_| {
        let (id, was_stored, text): (u32, bool, String) = serde_json::from_str(&draft.read()).ok()?;
        let (own_id, is_stored) = owner();
        (id == own_id || !(was_stored || is_stored)).then_some(text)
    });
    let type_in = move |text: String| {
        let (id, is_stored) = owner();
        draft.set(serde_json::json!([id, is_stored, text]).to_string());
        Ok(())
    };
    let is_typing = RwSignal::new(false);
    let column = RwSignal::new(Answer::default());
    let table = Memo::new(move |_| RosterTable::of(&typed.get()?, &column.read()));
    let roster =
        Memo::new(move |_| typed.get().filter(|_| table.read().is_none()).map(|text| ClassEdit::roster(&text)));
    let seat_names = move |roster: Roster| {
        draft.set(String::new());
        column.set(Answer::default());
        let lines = excerpt(&roster.left_out.join("; "), 120);
        left_out.set((!lines.is_empty()).then(|| t!("class.left-out", lines = lines)));
        open_class.send(ClassEvent::Edit(ClassEdit::Names(roster.names)));
    };
    let seat = move || {
        is_typing.set(false);
        if let Some(Ok(roster)) = roster.get_untracked() {
            seat_names(roster);
        }
    };
    let seatable =
        move || table.get().map(|table| ClassEdit::roster(&table.roster.names.join("\n")).map(|_| table.roster));
    let question = Signal::derive(move || table.get().map(|table| table.question).unwrap_or_default());
    // A table that waits is refused too, so that the class is not handed out without its names.
    let refusal = move || match seatable() {
        Some(table) => Some(table.err().unwrap_or_else(|| t!("names.waiting"))),
        None => roster.get().and_then(Result::err).filter(|_| !is_typing.get()),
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
                refusal=Signal::derive(refusal)
            />
            <Show when=move || table.read().is_some()>
                <Chooser kind="names" question draft=column on_confirm=move |_| _ = seatable().and_then(Result::ok).map(seat_names) />
            </Show>
            <p class="note" role="status">{left_out}</p>
        </div>
    }
}
