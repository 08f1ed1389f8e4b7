//! An imported exercise as it was read. Whatever is still open is marked.

use app::{
    classes::{
        Exercise,
        drafts::{Draft, OpenQuestion},
    },
    t,
};
use leptos::prelude::*;

use super::{
    drafting::{Drafting, listed},
    facts::FactRows,
    roles::Roles,
};
use crate::{
    browser::page,
    components::{Button, Refusal, Select, TextField},
};

const NOTES_SHOWN: usize = 20;

/// `notes` say what the file had that was passed over.
#[component]
pub fn Review(
    draft: RwSignal<Option<Draft>>,
    notes: RwSignal<Vec<String>>,
    #[prop(into)] on_finish: Callback<Exercise>,
) -> impl IntoView {
    let options = move |_: Option<&_>| {
        let names = draft.read().as_ref().map(|draft| draft.options.clone()).unwrap_or_default();
        [(String::new(), t!("exercise.choose"))]
            .into_iter()
            .chain(names.into_iter().map(|name| (name.clone(), name)))
            .collect()
    };
    let questions = Memo::new(move |_| draft.read().as_ref().map(Draft::questions).unwrap_or_default());
    let own = Drafting {
        draft,
        questions,
        options: Memo::new(options),
        problem: RwSignal::new(None),
        notices: expect_context(),
    };
    let text = move |label: String, multiline: bool, get: fn(&Draft) -> String, set: fn(&mut Draft, String)| {
        view! { <TextField label multiline value=Signal::derive(move || own.get(get)) commit=move |text| { own.change(|draft| set(draft, text)); Ok(()) } /> }
    };
    let set_options = move |typed: String| {
        let names = typed.lines().map(str::trim).filter(|name| !name.is_empty());
        own.change(|draft| draft.set_options(names.map(str::to_owned).collect()));
        Ok(())
    };
    let finish = move || match draft.get().map(|draft| draft.finish()) {
        Some(Ok(exercise)) => on_finish.run(exercise),
        Some(Err(problems)) => {
            own.problem.set(Some(problems.join(" ")));
            page::focus_soon("dialog .asked :is(input, select, textarea, button)".to_owned());
        }
        None => {}
    };
    let deal = move || {
        let mut dealt = draft.get().unwrap_or_default();
        match dealt.deal_classically() {
            Ok(()) => own.replace(Some(dealt), t!("exercise.dealt")),
            Err(_) => own.problem.set(Some(t!("exercise.cannot-deal"))),
        }
    };
    let discard = move || own.replace(None, t!("exercise.discarded"));
    let status = move || match questions.read().len() {
        0 => t!("exercise.complete"),
        count => t!("exercise.open-questions", count = count),
    };
    view! {
        <div class="stack wide draft-review">
            <div class="stack draft-rows">
                {move || notes.get().into_iter().take(NOTES_SHOWN).map(|note| view! { <p class="note">{note}</p> }).collect_view()}
                <div class="pair">
                    <div class="stack">
                        <div class:asked=move || own.asks(OpenQuestion::Task)>
                            {text(t!("exercise.task"), false, |draft| draft.task.clone(), |draft, text| draft.task = text)}
                        </div>
                        {text(t!("editor.title"), false, |draft| draft.title.clone(), |draft, text| draft.title = text)}
                        {text(t!("exercise.story"), true, |draft| draft.story.clone(), |draft, text| draft.story = text)}
                    </div>
                    <div class="stack">
                        <div class:asked=move || own.asks(OpenQuestion::Options)>
                            <TextField multiline=true waits=true label=t!("exercise.options") value=Signal::derive(move || own.get(|draft| draft.options.join("\n"))) commit=set_options />
                        </div>
                        <div class:asked=move || own.asks(OpenQuestion::Answer)>
                            <Select
                                label=t!("exercise.answer")
                                options=own.options
                                value=Signal::derive(move || own.get(|draft| listed(draft, &draft.correct)))
                                on_choose=move |name| own.change(|draft| draft.correct = name)
                            />
                        </div>
                    </div>
                </div>
                <Roles own />
                <FactRows own />
            </div>
            <div class="stack">
                <Refusal text=own.problem />
                <div class="row spread">
                    <p role="status">{status}</p>
                    <div class="row">
                        <Button kind="quiet" on_press=discard>{t!("exercise.discard")}</Button>
                        <Button kind="quiet" on_press=deal>{t!("exercise.deal")}</Button>
                        <Button kind="primary" on_press=finish>{t!("exercise.use")}</Button>
                    </div>
                </div>
            </div>
        </div>
    }
}
