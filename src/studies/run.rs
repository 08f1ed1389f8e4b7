//! One run's page: its controls, and its results as they fill in.

use app::{
    runs::{ListedRun, RunError},
    shared::links::study_link,
    t,
};
use leptos::prelude::*;
use llm::shorten::excerpt;

use super::{
    following::{follow_results, follow_run_state},
    more::{AuditDrawer, CompareDrawer},
    results::Results,
};
use crate::{
    browser::page,
    components::{Drawer, Progress, Refusal, TextField},
    local_model::{LocalOffer, TabModel},
    memories::ChosenMemories,
    runs::{
        Batch, RunLimits, RunProgress,
        listing::{SavedRuns, name},
        tab_runs::TabRuns,
    },
    shared::{Navigation, Notices, spawn},
};

const MAX_NAME_CHARACTERS: usize = 80;

/// `show` may name a drawer to open.
#[component]
pub fn RunPage(id: String, show: String) -> impl IntoView {
    let saved = expect_context::<SavedRuns>();
    let tab_runs = expect_context::<TabRuns>();
    let navigation = expect_context::<Navigation>();
    tab_runs.in_view.set(Some(id.clone()));
    let id = StoredValue::new(id);
    let show = StoredValue::new(show);
    on_cleanup({
        let id = id.get_value();
        move || {
            tab_runs.in_view.write().take_if(|other| *other == id);
        }
    });
    page::arrive();
    let found = move || saved.find(&id.read_value());
    let back = move || {
        let design = found().map(|listed| listed.run.plan.design.clone()).unwrap_or_default();
        navigation.in_language(study_link::write(&design).with("show", "runs")).to_string()
    };
    let is_unknown = move || saved.listing.read().is_some() && found().is_none();
    let open = move || {
        let first = untrack(found)?;
        Some(
            view! { <RunDetails listed=Signal::derive(move || found().unwrap_or_else(|| first.clone())) show=show.get_value() /> },
        )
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
fn RunDetails(listed: Signal<ListedRun>, show: String) -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let run = listed.get_untracked().run;
    let id = StoredValue::new(run.id.clone());
    let plan = Signal::stored(Some(run.plan.clone()));
    let compares = show == "compare";
    let audits = show == "audit";
    let by_batch = run.by_batch;
    provide_context(ChosenMemories(Signal::stored(run.method.memories.clone())));
    let is_local = run.method.is_local();
    let tab_model = expect_context::<TabModel>();
    let takes_batches = run.endpoint.provider.takes_batches() && !is_local;
    let is_busy = Memo::new(move |_| tab_runs.phase_of(&id.read_value()).is_some_and(|phase| phase.is_busy()));
    let (run_state, loading) = follow_run_state(listed, is_busy);
    let shown = follow_results(run_state, is_busy);
    let needs_model = move || {
        let is_unfinished = listed.read().latest.is_none_or(|turn| turn.tally.pending > 0);
        is_local && is_unfinished && !tab_model.is_ready.get()
    };
    view! {
            <section class="panel run" aria-label=t!("run.progress")>
                <Progress job=loading label=t!("run.loading") />
                <RunProgress listed run_state />
                <RunName listed />
                <Show when=move || !is_local><Drawer summary=t!("run.limits")><RunLimits listed /></Drawer></Show>
                <Show when=needs_model><LocalOffer /></Show>
                <Show when=move || takes_batches>
                    <Drawer summary=t!("batch.title") starts_open=by_batch><Batch id=id.get_value() by_batch /></Drawer>
                </Show>
            </section>
                    <Results shown>
                <CompareDrawer plan source=id.get_value() starts_open=compares />
                <AuditDrawer shown starts_open=audits />
            </Results>
    }
}

#[component]
fn RunName(listed: Signal<ListedRun>) -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let notices = expect_context::<Notices>();
    let rename = move |name: String| {
        let id = listed.read_untracked().run.id.clone();
        spawn(async move {
            let renamed = tab_runs.runs().rename(&id, &excerpt(&name, MAX_NAME_CHARACTERS)).await;
            notices.report(renamed.map_err(|problem| problem.to_string()));
        });
        Ok(())
    };
    let name = Signal::derive(move || listed.read().run.name.clone());
    view! { <TextField kind="inline" label=t!("run.name") placeholder=t!("launch.optional") value=name commit=rename waits=true /> }
}
