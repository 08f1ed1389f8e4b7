//! Each block, column and holder of a teacher's file, with a menu that says where it goes.

use app::t;
use leptos::prelude::*;

use super::{
    drafting::Drafting,
    frame::{Footer, Notes},
};
use crate::components::{Button, Chooser};

#[component]
pub fn Places(own: Drafting) -> impl IntoView {
    let kept = own.import.get_untracked().unwrap_or_default();
    let answer = RwSignal::new(kept.answer);
    Effect::watch(
        move || answer.get(),
        move |answer, _, _| own.change_import(|import| import.answer = answer.clone()),
        false,
    );
    // A choice that cannot be read at all leaves the menus as they were, so that it can be taken back.
    let reading = Memo::new(move |before: Option<&Option<_>>| {
        let reading = own.import.read().as_ref()?.reading().ok();
        reading.or_else(|| before?.clone())
    });
    let question = Memo::new(move |_| reading.get().and_then(|reading| reading.question).unwrap_or_default());
    let notes = move || [kept.notes.clone(), reading.get().map(|reading| reading.notes).unwrap_or_default()].concat();
    let confirm = move || {
        let Some(mut import) = own.import.get_untracked() else { return };
        let rereads = import.would_reread();
        match import.confirm() {
            Ok(()) if rereads => own.replace(Some(import), t!("exercise.reread")),
            Ok(()) => own.change_import(|kept| *kept = import),
            Err(problem) => own.problem.set(Some(problem)),
        }
    };
    view! {
        <div class="stack draft-rows">
            <Notes notes=Signal::derive(notes) />
            <Chooser kind="parts" question=question.into() draft=answer />
        </div>
        <Footer own back=None><Button kind="primary" on_press=confirm>{t!("chooser.confirm")}</Button></Footer>
    }
}
