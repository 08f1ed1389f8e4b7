//! Checks a discussion from the user's own agents against a template's facts.

mod asking;
mod by_model;
mod facts;
mod long_text;
mod open;
mod saved;
mod search;
mod speech;
mod summary;
mod texts;

use app::{shared::text, t, templates::builtin, transcripts::check::Check};
use leptos::prelude::*;

use crate::{
    browser::clock,
    components::Button,
    play::OpenBoard,
    shared::{Job, Notices, StoredRecords, Visit},
    templates::AllTemplates,
};
use facts::Facts;
use open::{OpenCheck, read};
use saved::SavedChecks;
use summary::Summary;
use texts::Texts;

#[component]
pub fn TranscriptView(visit: Visit) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let stored_records = expect_context::<StoredRecords>();
    let notices = expect_context::<Notices>();
    let on_board = untrack(|| expect_context::<OpenBoard>().template());
    let first = RwSignal::new(None);
    let wanted = visit.fragment.get(open::KEY).map(str::to_owned);
    Job::new().start(async move |_| {
        // The board's template, unless that is only the one that Play opens on: then what a link means by none.
        let is_opening = on_board.id == builtin::translation(builtin::OPENING_ID, text::language().code);
        let template = match visit.template {
            Some(linked) => linked,
            None if is_opening && all_templates.is_original(&on_board) => {
                all_templates.translated(builtin::DEFAULT_ID).await.unwrap_or(on_board)
            }
            None => on_board,
        };
        all_templates.reload().await;
        let mut found = None;
        if let Some(id) = wanted {
            match read(stored_records, &id).await {
                Ok(Some(check)) => found = Some(check),
                Ok(None) => notices.refuse(t!("check.not-here")),
                Err(problem) => notices.refuse(problem),
            }
        }
        let blank = || Check::new(template, &all_templates.saved_templates.read_untracked(), clock::stamp());
        first.set(Some(found.unwrap_or_else(blank)));
    });
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{t!("view.transcript")}</h1>
            <p>{t!("transcript.intro")}</p>
        </div>
        {move || first.get().map(|first| view! { <Work first /> })}
    }
}

#[component]
fn Work(first: Check) -> impl IntoView {
    let open = OpenCheck::new(first);
    provide_context(open);
    view! {
        <div class="row check-tools">
            <SavedChecks />
            <Show when=move || open.check.read().is_stored()>
                <Button on_press=move || open.start_another()>{t!("check.new")}</Button>
            </Show>
            <Button on_press=move || open.fill_in_example()>{t!("transcript.example")}</Button>
        </div>
        <Texts />
        <Show when=move || open.findings.read().is_some()>
            <Summary />
            <Facts />
        </Show>
    }
}
