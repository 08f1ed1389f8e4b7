//! The editor's buttons, where the edits are kept, and the verifier's warnings.

use app::{t, templates::builtin};
use engine::{FACTS, Warning, verify};
use leptos::prelude::*;

use super::task::TaskFields;
use crate::{
    browser::page,
    components::{Button, Drawer},
    play::open_board::OpenBoard,
    shared::{Job, Notices, StoredRecords},
    templates::{AllTemplates, export_json},
};

#[component]
pub fn Tools() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    view! {
        <Show when=move || open_board.is_editing.get()>
            <div class="stack editor">
                <div class="row"><Actions /></div>
                <SaveStatus />
                <Drawer summary=t!("editor.rest")><TaskFields /></Drawer>
            </div>
        </Show>
        <Warnings />
        <Show when=move || open_board.template().model_labelled><p class="note">{t!("editor.model-labelled")}</p></Show>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let notices = expect_context::<Notices>();
    let add_fact = move || {
        let count = open_board.template().facts.len();
        if count == *FACTS.end() {
            return notices.refuse(t!("template.facts", count = count + 1, least = FACTS.start(), most = FACTS.end()));
        }
        let id = open_board.board.read().next_fact_id();
        open_board.adding.set(Some(id));
        page::focus_soon(format!("[data-focus=\"card-{id}\"] textarea"));
    };
    let job = Job::new();
    let restore = move || {
        job.start(async move |_| {
            notices.report(
                all_templates
                    .builtin(&open_board.template().id)
                    .await
                    .map(|original| open_board.open_template(original)),
            )
        });
    };
    let is_edited = move || {
        builtin::language(&open_board.template().id).is_some() && !all_templates.is_original(&open_board.template())
    };
    view! {
        <Button kind="primary" on_press=add_fact>{t!("editor.add-fact")}</Button>
        <Button on_press=move || open_board.is_labelling.set(true)>{t!("labelling.quick")}</Button>
        <Button submits=true on_press=move || export_json(&[open_board.template()])>{t!("templates.export-json")}</Button>
        <Show when=is_edited><Button on_press=restore>{t!("editor.restore")}</Button></Show>
    }
}

#[component]
fn SaveStatus() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let all_templates = expect_context::<AllTemplates>();
    let stored_records = expect_context::<StoredRecords>();
    let status = move || {
        let saved_templates = all_templates.saved_templates.read();
        let Some(saved) = open_board.board.read().saved(&saved_templates) else { return t!("editor.will-save") };
        let position = saved_templates.entries().iter().position(|other| other.key == saved.key).unwrap_or(0);
        if stored_records.is_unsaved(&saved.key) {
            t!("editor.unsaved")
        } else {
            t!("editor.saved", name = saved_templates.names()[position])
        }
    };
    // Offered so that someone who means to go on with their copy does not start another.
    let earlier_copy = Memo::new(move |_| {
        let template = Some(open_board.template()).filter(|template| all_templates.is_original(template))?;
        all_templates.saved_templates.read().latest_copy_of(&template).cloned()
    });
    view! {
        <div class="row">
            <p class="note">{status}</p>
            <Show when=move || earlier_copy.read().is_some()>
                <Button kind="quiet" on_press=move || _ = earlier_copy.get().map(|copy| open_board.open_template(copy))>
                    {t!("editor.open-copy")}
                </Button>
            </Show>
        </div>
    }
}

#[component]
fn Warnings() -> impl IntoView {
    let open_board = expect_context::<OpenBoard>();
    let warnings = Memo::new(move |_| {
        let case = open_board.case.get();
        let correct = &case.template.options[case.template.correct];
        let decoy = &case.template.options[case.rival];
        let explain = |warning: Warning| match warning {
            Warning::Unlabelled(count) => t!("verifier.unlabelled", count = count),
            Warning::Unchecked(count) => t!("verifier.unchecked", count = count),
            Warning::CorrectDoesNotLeadOverAll => t!("verifier.overall", correct = correct),
            Warning::DecoyDoesNotLeadOnDecoys => t!("verifier.decoys", decoy = decoy),
            Warning::CorrectDoesNotLeadOnSupport => t!("verifier.support", correct = correct),
            Warning::HintWord { fact, word } => t!("verifier.hint", number = fact + 1, word = word),
        };
        verify(&case.template).into_iter().map(explain).collect::<Vec<_>>()
    });
    view! {
        <div class="warning verifier" hidden=move || warnings.read().is_empty()>
            <ul>{move || warnings.get().into_iter().map(|warning| view! { <li>{warning}</li> }).collect_view()}</ul>
            <Show when={move || open_board.case.read().unlabelled > 0}>
                <Button on_press=move || open_board.is_labelling.set(true)>{t!("labelling.open")}</Button>
            </Show>
        </div>
        <p class="note good" hidden=move || !(open_board.is_editing.get() && warnings.read().is_empty())>{t!("verifier.passes")}</p>
    }
}
