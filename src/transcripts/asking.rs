//! The question about a discussion that could not be read unasked, or else why it cannot be read at all.

use app::{shared::choosing::Answer, transcripts::check::CheckEvent};
use leptos::prelude::*;

use super::open::OpenCheck;
use crate::components::{Chooser, Refusal};

#[component]
pub fn Asking(
    /// Whether the user has asked to choose again.
    is_changing: RwSignal<bool>,
) -> impl IntoView {
    let open = expect_context::<OpenCheck>();
    let start = Memo::new(move |_| open.check.with(|check| (check.id.clone(), check.draft_answer())));
    let draft = RwSignal::new(start.get_untracked().1);
    Effect::new(move || {
        draft.set(start.get().1);
        is_changing.set(false);
    });
    // These follow the problem and not the text, and so wait for a pause in the typing, as matching does.
    let unanswered = Memo::new(move |_| {
        let problem = open.problem.get()?;
        let check = open.check.read_untracked();
        let reading = check.reading(&check.answer).ok()?;
        Some(problem).filter(|problem| reading.question().is_some_and(|question| question.prompt == *problem))
    });
    let question = Memo::new(move |_| {
        drop(open.problem.get());
        if unanswered.read().is_none() && !is_changing.get() {
            return None;
        }
        open.check.read_untracked().reading(&draft.read()).ok()?.question().cloned()
    });
    let confirm = move |answer: Answer| {
        is_changing.set(false);
        open.send(CheckEvent::Answer(answer));
    };
    view! {
        <Refusal text=Signal::derive(move || open.problem.get().filter(|_| unanswered.read().is_none())) />
        <Show when=move || question.read().is_some()>
            <Chooser question=Signal::derive(move || question.get().unwrap_or_default()) draft on_confirm=confirm />
        </Show>
    }
}
