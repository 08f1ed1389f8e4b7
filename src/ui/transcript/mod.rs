//! Checks a discussion from the user's own agents against a template's facts.

mod by_model;
mod facts;
mod long_text;
mod open;
mod saved;
mod search;
mod speech;
mod summary;
mod texts;

use facts::Facts;
use hidden_profile_core::{app::checks::Check, t};
use leptos::prelude::*;
use open::{OpenCheck, read};
use saved::SavedChecks;
use summary::Summary;
use texts::Texts;

use super::{
    components::Button,
    state::{job::Job, library::Library, navigation::Visit, notices::Notices, stage::Stage, vault::Vault},
};
use crate::browser::clock;

#[component]
pub fn TranscriptView(visit: Visit) -> impl IntoView {
    let (library, vault, notices) =
        (expect_context::<Library>(), expect_context::<Vault>(), expect_context::<Notices>());
    let template = visit.template.unwrap_or_else(|| expect_context::<Stage>().template());
    let (first, wanted) = (RwSignal::new(None), visit.fragment.get(open::KEY).map(str::to_owned));
    Job::new().start(async move |_| {
        library.reload().await;
        let found = match wanted {
            Some(id) => read(vault, &id).await.and_then(|check| check.ok_or_else(|| t!("check.not-here"))).map(Some),
            None => Ok(None),
        };
        let found = found.inspect_err(|problem| notices.refuse(problem.clone())).ok().flatten();
        first.set(found.or_else(|| Some(Check::new(template, &library.shelf.read_untracked(), clock::stamp()))));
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
