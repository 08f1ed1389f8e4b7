//! One run's page: its controls, and its results as they fill in.

use hidden_profile_core::{
    app::runs::{Listed, phase::RunError},
    formats::study_link,
    t,
    text::{Choice, excerpt},
};
use leptos::prelude::*;

use super::{
    audit::Audit,
    batch::Batch,
    compare::Compare,
    following::{follow_ledger, follow_results},
    limits::RunLimits,
    listing::{SavedRuns, name},
    memory_shelf::ChosenMemories,
    progress::RunProgress,
    results::Results,
    tabs::{StudyTabs, Tab},
};
use crate::{
    browser::page,
    ui::{
        asking::LocalOffer,
        components::{Drawer, Progress, Refusal, TextField},
        state::{
            job::spawn,
            navigation::Navigation,
            notices::Notices,
            reader::Reader,
            runs::{self, RunDesk},
        },
    },
};

const MAX_NAME_CHARACTERS: usize = 80;

#[component]
pub fn RunPage(id: String, tab: RwSignal<Tab>) -> impl IntoView {
    let (saved, desk, navigation) =
        (expect_context::<SavedRuns>(), expect_context::<RunDesk>(), expect_context::<Navigation>());
    desk.in_view.set(Some(id.clone()));
    let id = StoredValue::new(id);
    on_cleanup({
        let id = id.get_value();
        move || _ = desk.in_view.write().take_if(|other| *other == id)
    });
    page::arrive();
    let found = move || saved.find(&id.read_value());
    let back = move || {
        let design = found().map(|listed| listed.run.plan.design.clone()).unwrap_or_default();
        navigation.in_language(study_link::write(&design).with("show", Tab::Runs.id())).to_string()
    };
    let is_unknown = move || saved.listing.read().is_some() && found().is_none();
    let open = move || {
        let first = untrack(found)?;
        Some(view! { <OpenRun listed=Signal::derive(move || found().unwrap_or_else(|| first.clone())) tab /> })
    };
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{move || found().map_or_else(|| t!("study.title"), |listed| name(&listed.run))}</h1>
            <p><a href=back>{t!("run.back")}</a></p>
        </div>
        <Refusal text=Signal::derive(move || is_unknown().then(|| saved.trouble().unwrap_or_else(|| RunError::Unknown.to_string()))) />
        <Show when=move || found().is_some()>{open()}</Show>
    }
}

#[component]
fn OpenRun(listed: Signal<Listed>, tab: RwSignal<Tab>) -> impl IntoView {
    let (desk, run) = (expect_context::<RunDesk>(), listed.get_untracked().run);
    let (id, plan, by_batch) = (StoredValue::new(run.id.clone()), run.plan.clone(), run.by_batch);
    provide_context(ChosenMemories(Signal::stored(run.method.memories.clone())));
    let (is_local, reader) = (run.method.is_local(), expect_context::<Reader>());
    let takes_batches = run.endpoint.provider.takes_batches() && !is_local;
    let is_busy = Memo::new(move |_| desk.phase_of(&id.read_value()).is_some_and(|phase| phase.is_busy()));
    let (ledger, loading) = follow_ledger(listed, is_busy);
    let shown = follow_results(ledger, is_busy);
    let needs_model = move || {
        let is_unfinished = listed.read().latest.is_none_or(|turn| turn.tally.pending > 0);
        is_local && is_unfinished && !reader.is_ready.get()
    };
    view! {
        <section class="panel run" aria-label=t!("run.progress")>
            <Progress job=loading label=t!("run.loading") />
            <RunProgress listed ledger />
            <RunName listed />
            <Show when=move || !is_local><Drawer summary=t!("run.limits")><RunLimits listed /></Drawer></Show>
            <Show when=needs_model><LocalOffer /></Show>
            <Show when=move || takes_batches>
                <Drawer summary=t!("batch.title") starts_open=by_batch><Batch id=id.get_value() by_batch /></Drawer>
            </Show>
        </section>
        <StudyTabs offered=&[Tab::Results, Tab::Compare, Tab::Audit] tab link=runs::link(&id.read_value()) />
        {move || match tab.get() {
            Tab::Audit => view! { <Audit shown /> }.into_any(),
            Tab::Compare => view! { <Compare plan=Signal::stored(Some(plan.clone())) first=id.get_value() second=id.get_value() /> }.into_any(),
            _ => view! { <Results shown /> }.into_any(),
        }}
    }
}

#[component]
fn RunName(listed: Signal<Listed>) -> impl IntoView {
    let desk = expect_context::<RunDesk>();
    let notices = expect_context::<Notices>();
    let rename = move |name: String| {
        let id = listed.read_untracked().run.id.clone();
        spawn(async move {
            let renamed = desk.runs().rename(&id, &excerpt(&name, MAX_NAME_CHARACTERS)).await;
            notices.report(renamed.map_err(|problem| problem.to_string()));
        });
        Ok(())
    };
    let name = Signal::derive(move || listed.read().run.name.clone());
    view! { <TextField kind="inline" label=t!("run.name") placeholder=t!("launch.optional") value=name commit=rename waits=true /> }
}
