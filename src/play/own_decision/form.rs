//! The form for a decision of one's own. What is typed outlasts closing it, and a reload.

use std::sync::Arc;

use app::{
    play::{
        Story,
        own_decision::{OwnDecision, OwnOption},
    },
    shared::files::json,
    t,
    templates::{TemplatesEvent, new_entries},
};
use engine::{Action, Case, MAX_OPTIONS};
use leptos::prelude::*;

use super::option::{OptionFields, taking};
use crate::{
    browser::{clock, page},
    components::{Button, Refusal, TextField},
    play::open_board::OpenBoard,
    shared::Drafts,
    templates::AllTemplates,
};

#[component]
pub fn Form(is_open: RwSignal<bool>) -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let drafts = expect_context::<Drafts>();
    let draft = RwSignal::from(drafts.text("own-decision"));
    // What the form held when it was last emptied with points in it.
    let last = RwSignal::from(drafts.text("own-decision/last"));
    let read = |text: String| serde_json::from_str::<OwnDecision>(&text).unwrap_or_default();
    let decision = RwSignal::new(read(draft.get_untracked()));
    Effect::new(move || draft.set(json::write(&*decision.read())));

    let template = Memo::new(move |_| decision.read().template().map(Arc::new));
    let was_tried = RwSignal::new(false);
    let is_empty = move || *decision.read() == OwnDecision::default();
    let clear = move || {
        if decision.read().has_points() {
            last.set(json::write(&*decision.read()));
        }
        draft.set(String::new());
        decision.set(OwnDecision::default());
        was_tried.set(false);
    };
    let show = move || {
        was_tried.set(true);
        let Ok(template) = template.get() else { return };
        if all_templates.saved_templates.read().holding(&template).is_none() {
            all_templates.send(TemplatesEvent::Add(new_entries(vec![template.clone()], clock::stamp())));
        }
        open_board.is_editing.set(false);
        open_board.act(Action::Replace(Story::start(&Case::new(template))));
        // From here on the decision is edited on the board, and the form would be out of date.
        clear();
        is_open.set(false);
        page::arrive();
    };
    let favourite = move || {
        let template = template.get().ok()?;
        Some(t!("yours.favours", option = template.options[template.correct]))
    };
    let count = Memo::new(move |_| decision.read().options.len());
    view! {
        <div class="stack own-decision">
            <div class="pair">
                <TextField
                    label=t!("yours.question")
                    placeholder=t!("yours.question-example")
                    value=Signal::derive(move || decision.read().question.clone())
                    commit=taking(move |text| decision.write().question = text)
                />
                <TextField
                    label=t!("yours.names")
                    placeholder=t!("yours.names-example")
                    value=Signal::derive(move || decision.read().names.clone())
                    commit=taking(move |text| decision.write().names = text)
                />
            </div>
            <div class="pair"><For each=move || 0..count.get() key=|option| *option let:option><OptionFields decision option /></For></div>
            <div class="row spread">
                <div class="row tight">
                    <Show when=move || { count.get() < MAX_OPTIONS }>
                        <Button kind="quiet" on_press=move || decision.write().options.push(OwnOption::default())>{t!("yours.add-option")}</Button>
                    </Show>
                    <Show when=move || !is_empty()><Button kind="quiet" on_press=clear>{t!("yours.clear")}</Button></Show>
                    <Show when=move || is_empty() && !last.read().is_empty()>
                        <Button kind="quiet" on_press=move || decision.set(read(last.get()))>{t!("yours.bring-back")}</Button>
                    </Show>
                </div>
                <p class="strong" role="status" aria-label=t!("yours.answer")>{favourite}</p>
            </div>
            <div class="stack submit">
                <Refusal text=Signal::derive(move || template.get().err().filter(|_| was_tried.get())) />
                <Button kind="primary" on_press=show>{t!("yours.show")}</Button>
            </div>
        </div>
    }
}
