//! Brings in a teacher's own exercise, and asks for whatever its file does not say.

mod drafting;
mod facts;
mod review;
mod roles;

pub use drafting::KeptDraft;

use std::sync::Arc;

use app::{
    classes::{
        Exercise,
        drafts::{self, Draft, DraftResult},
        exercise_file,
    },
    shared::files::Content,
    t,
};
use leptos::prelude::*;
use web_sys::File;

use crate::{
    browser::import_worker,
    components::{Button, Dialog, DropZone, FileButton, Refusal, TextField},
    shared::{Drafts, Job},
};
use review::Review;

#[component]
pub fn ExerciseImport(current: Signal<Option<Arc<Exercise>>>, on_finish: Callback<Arc<Exercise>>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let notes = RwSignal::new(Vec::new());
    let KeptDraft(draft) = expect_context();
    let begin = move |(read, passed_over): (Draft, Vec<String>)| {
        notes.set(passed_over);
        draft.set(Some(read));
    };
    let finish = move |exercise: Exercise| {
        is_open.set(false);
        draft.set(None);
        on_finish.run(exercise.into());
    };
    let own = move || current.get().filter(|exercise| exercise.case.is_none());
    let revise = move || {
        if let Some(exercise) = own().filter(|_| draft.read().is_none()) {
            begin((Draft::read(&exercise_file::write(&exercise)), Vec::new()));
        }
        is_open.set(true);
    };
    view! {
        <Button kind="quiet" on_press=move || is_open.set(true)>
            {move || if draft.read().is_some() { t!("exercise.resume") } else { t!("exercise.bring") }}
        </Button>
        <Show when=move || own().is_some() && draft.read().is_none()>
            <Button kind="quiet" on_press=revise>{t!("exercise.revise")}</Button>
        </Show>
        <Dialog title=t!("exercise.title") is_open on_close=move || is_open.set(false)>
            <Show when=move || draft.read().is_some() fallback=move || view! { <Source on_read=begin /> }>
                <Review draft notes on_finish=finish />
            </Show>
        </Dialog>
    }
}

#[component]
fn Source(#[prop(into)] on_read: Callback<(Draft, Vec<String>)>) -> impl IntoView {
    let pasted = RwSignal::from(expect_context::<Drafts>().text("class/pasted"));
    let job = Job::new();
    let problem = RwSignal::new(None);
    let take = move |reading: DraftResult| match reading {
        Ok(read) => on_read.run(read),
        Err(cause) => problem.set(Some(cause)),
    };
    let open = move |files: Vec<File>| {
        job.start(async move |_| match &files[..] {
            [] => {}
            [file] => take(read(file).await.map_err(|cause| format!("{}: {cause}", file.name()))),
            _ => take(Err(t!("exercise.one-file"))),
        })
    };
    let type_in = move |text: String| {
        problem.set(None);
        pasted.set(text);
        Ok(())
    };
    view! {
        <DropZone kind="stack" on_drop=open>
            <p>{t!("exercise.intro")}</p>
            <div class="row"><FileButton label=t!("import.import") accept=".txt,.md,.csv,.tsv,.xlsx,.json" on_open=open /></div>
            <TextField kind="tall" multiline=true label=t!("exercise.paste") placeholder=t!("exercise.example").replace(" / ", "\n") value=pasted commit=type_in />
            <Refusal text=problem />
            <div class="row end">
                <Button kind="primary" on_press=move || take(drafts::read(&Content::pasted(&pasted.get())))>{t!("exercise.read")}</Button>
            </div>
        </DropZone>
    }
}

async fn read(file: &File) -> DraftResult {
    drafts::read(&import_worker::read(file).await?)
}
