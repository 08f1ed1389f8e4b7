//! What the steps of an import have in common.

use app::{classes::drafts::ImportStep, t};
use leptos::prelude::*;

use super::drafting::Drafting;
use crate::components::{Button, Refusal};

const NOTES_SHOWN: usize = 20;

/// What the file had that was passed over.
#[component]
pub fn Notes(notes: Signal<Vec<String>>) -> impl IntoView {
    move || notes.get().into_iter().take(NOTES_SHOWN).map(|note| view! { <p class="note">{note}</p> }).collect_view()
}

/// It stays in sight under the rows that scroll. `children` are the step's own buttons.
#[component]
pub fn Footer(
    own: Drafting,
    back: Option<ImportStep>,
    #[prop(optional, into)] status: MaybeProp<String>,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="stack">
            <Refusal text=own.problem />
            <div class="row spread">
                <p role="status">{move || status.get()}</p>
                <div class="row end">
                    <Button kind="quiet" on_press=move || own.replace(None, t!("exercise.discarded"))>{t!("exercise.discard")}</Button>
                    {back.map(|step| view! { <Button kind="quiet" on_press=move || own.go_to(step)>{t!("exercise.back")}</Button> })}
                    {children()}
                </div>
            </div>
        </div>
    }
}
