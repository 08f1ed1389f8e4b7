//! The editor's buttons, where the edits are kept, and the verifier's warnings.

use hidden_profile_core::{
    engine::{
        template::FACTS,
        verifier::{Warning, verify},
    },
    formats::builtin,
    t,
};
use leptos::prelude::*;

use super::task::TaskFields;
use crate::{
    browser::page,
    ui::{
        components::{Button, Drawer},
        state::{job::Job, library::Library, notices::Notices, stage::Stage, vault::Vault},
        template_export::export_json,
    },
};

#[component]
pub fn Tools() -> impl IntoView {
    let stage = expect_context::<Stage>();
    view! {
        <Show when=move || stage.is_editing.get()>
            <div class="stack editor">
                <div class="row"><Actions /></div>
                <SaveStatus />
                <Drawer summary=t!("editor.rest")><TaskFields /></Drawer>
            </div>
        </Show>
        <Warnings />
        <Show when=move || stage.template().model_labelled><p class="note">{t!("editor.model-labelled")}</p></Show>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let (stage, library, notices) =
        (expect_context::<Stage>(), expect_context::<Library>(), expect_context::<Notices>());
    let add_fact = move || {
        let count = stage.template().facts.len();
        if count == *FACTS.end() {
            return notices.refuse(t!("template.facts", count = count + 1, least = FACTS.start(), most = FACTS.end()));
        }
        let id = stage.board.read().next_fact_id();
        stage.adding.set(Some(id));
        page::focus_soon(format!("[data-focus=\"card-{id}\"] textarea"));
    };
    let job = Job::new();
    let restore = move || {
        job.start(async move |_| {
            notices.report(library.builtin(&stage.template().id).await.map(|original| stage.open_template(original)))
        });
    };
    let is_edited =
        move || builtin::language(&stage.template().id).is_some() && !library.is_original(&stage.template());
    view! {
        <Button kind="primary" on_press=add_fact>{t!("editor.add-fact")}</Button>
        <Button on_press=move || stage.is_labelling.set(true)>{t!("labelling.quick")}</Button>
        <Button submits=true on_press=move || export_json(&[stage.template()])>{t!("templates.export-json")}</Button>
        <Show when=is_edited><Button on_press=restore>{t!("editor.restore")}</Button></Show>
    }
}

#[component]
fn SaveStatus() -> impl IntoView {
    let (stage, library, vault) = (expect_context::<Stage>(), expect_context::<Library>(), expect_context::<Vault>());
    let status = move || {
        let shelf = library.shelf.read();
        let Some(saved) = stage.board.read().saved(&shelf) else { return t!("editor.will-save") };
        let position = shelf.entries().iter().position(|other| other.key == saved.key).unwrap_or(0);
        if vault.is_unsaved(&saved.key) {
            t!("editor.unsaved")
        } else {
            t!("editor.saved", name = shelf.names()[position])
        }
    };
    // Offered so that someone who means to go on with their copy does not start another.
    let earlier_copy = Memo::new(move |_| {
        let template = Some(stage.template()).filter(|template| library.is_original(template))?;
        library.shelf.read().latest_copy_of(&template).cloned()
    });
    view! {
        <div class="row">
            <p class="note">{status}</p>
            <Show when=move || earlier_copy.read().is_some()>
                <Button kind="quiet" on_press=move || _ = earlier_copy.get().map(|copy| stage.open_template(copy))>
                    {t!("editor.open-copy")}
                </Button>
            </Show>
        </div>
    }
}

#[component]
fn Warnings() -> impl IntoView {
    let stage = expect_context::<Stage>();
    let warnings = Memo::new(move |_| {
        let case = stage.case.get();
        let (correct, decoy) = (&case.template.options[case.template.correct], &case.template.options[case.rival]);
        let explain = |warning: Warning| match warning {
            Warning::Unlabelled(count) => t!("verifier.unlabelled", count = count),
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
            <Show when={move || stage.case.read().unlabelled > 0}>
                <Button on_press=move || stage.is_labelling.set(true)>{t!("labelling.open")}</Button>
            </Show>
        </div>
        <p class="note good" hidden=move || !(stage.is_editing.get() && warnings.read().is_empty())>{t!("verifier.passes")}</p>
    }
}
