//! Brings in a teacher's own exercise, and asks for whatever its file does not say.

mod drafting;
mod facts;
mod frame;
mod places;
mod review;
mod roles;
mod sheets;

pub use drafting::KeptDraft;

use std::sync::Arc;

use app::{
    classes::{
        Exercise,
        drafts::{ExerciseImport, ImportStep},
    },
    shared::files::Content,
    t,
};
use leptos::prelude::*;
use web_sys::File;

use crate::{
    browser::{import_worker, page},
    components::{Button, Dialog, DropZone, FileButton, Refusal, TextField},
    shared::{Drafts, Job},
};
use drafting::Drafting;
use places::Places;
use review::Review;
use sheets::Sheets;

#[component]
pub fn ExerciseImport(current: Signal<Option<Arc<Exercise>>>, on_finish: Callback<Arc<Exercise>>) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let KeptDraft(import) = expect_context();
    let drafting = Drafting::new(import);
    let step = Memo::new(move |_| import.read().as_ref().map(|import| import.step));
    let finish = Callback::new(move |exercise: Arc<Exercise>| {
        is_open.set(false);
        import.set(None);
        on_finish.run(exercise);
    });
    let own = move || current.get().filter(|exercise| exercise.case.is_none() && step.get().is_none());
    let revise = move || {
        if let Some(exercise) = own() {
            import.set(Some(ExerciseImport::revising(&exercise)));
        }
        is_open.set(true);
    };
    let begin = move |read: ExerciseImport| {
        // An offer to bring back the import before would replace this one.
        drafting.change_import(|_| {});
        import.set(Some(read));
    };
    let content = move || {
        page::focus_soon("dialog[open] h2".to_owned());
        let body = match step.get() {
            None => return view! { <Source on_read=begin /> }.into_any(),
            Some(ImportStep::Places) => view! { <Places own=drafting /> }.into_any(),
            Some(ImportStep::Details) => view! { <Review own=drafting /> }.into_any(),
            Some(ImportStep::Sheets) => view! { <Sheets own=drafting on_finish=finish /> }.into_any(),
        };
        view! { <div class="stack wide draft-review">{body}</div> }.into_any()
    };
    view! {
        <Button kind="quiet" on_press=move || is_open.set(true)>
            {move || if step.get().is_some() { t!("exercise.resume") } else { t!("exercise.bring") }}
        </Button>
        <Show when=move || own().is_some()>
            <Button kind="quiet" on_press=revise>{t!("exercise.revise")}</Button>
        </Show>
        <Dialog title=t!("exercise.title") is_open on_close=move || is_open.set(false)>{content}</Dialog>
    }
}

#[component]
fn Source(#[prop(into)] on_read: Callback<ExerciseImport>) -> impl IntoView {
    let pasted = RwSignal::from(expect_context::<Drafts>().text("class/pasted"));
    let job = Job::new();
    let problem = RwSignal::new(None);
    let take = move |reading: Result<ExerciseImport, String>| match reading {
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
            <div class="row"><FileButton label=t!("import.import") accept=".docx,.txt,.md,.csv,.tsv,.xlsx,.json" on_open=open /></div>
            <TextField kind="tall" multiline=true label=t!("exercise.paste") placeholder=t!("exercise.example").replace(" / ", "\n") value=pasted commit=type_in />
            <Refusal text=problem />
            <div class="row end">
                <Button kind="primary" on_press=move || take(ExerciseImport::begin(&Content::pasted(&pasted.get())))>{t!("exercise.read")}</Button>
            </div>
        </DropZone>
    }
}

async fn read(file: &File) -> Result<ExerciseImport, String> {
    ExerciseImport::begin(&import_worker::read(file).await?)
}
