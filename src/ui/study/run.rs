//! One run's page: its controls, and its results as they fill in.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use hidden_profile_core::app::{
    runs::{Listed, limits::LimitsForm, phase::RunError},
    study::Study,
};
use leptos::prelude::*;

use super::{
    audit::Audit,
    batch::Batch,
    compare::Compare,
    limits::LimitFields,
    listing::{SavedRuns, name},
    memory_shelf::ChosenMemories,
    progress::RunProgress,
    results::Results,
    tabs::{StudyTabs, Tab},
    trials::{OpenLedger, Shown},
};
use crate::{
    browser::{clock, page},
    formats::study_link,
    llm::provider::Api,
    runner::experiment::Experiment,
    t,
    text::Choice,
    ui::{
        asking::LocalOffer,
        components::{Drawer, Progress, Refusal},
        state::{
            job::{Job, spawn},
            navigation::Navigation,
            notices::Notices,
            reader::Reader,
            runs::{self, RunDesk},
        },
    },
};

const RESULTS_MILLISECONDS: f64 = 1500.0;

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
        let design = found().map(|listed| listed.experiment.run.plan.design.clone()).unwrap_or_default();
        navigation.in_language(study_link::write(&design).with("show", Tab::Runs.id())).to_string()
    };
    let is_unknown = move || saved.listing.read().is_some() && found().is_none();
    let open = move || {
        let first = untrack(found)?;
        Some(view! { <OpenRun listed=Signal::derive(move || found().unwrap_or_else(|| first.clone())) tab /> })
    };
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{move || found().map_or_else(|| t!("study.title"), |listed| name(&listed.experiment))}</h1>
            <p><a href=back>{t!("run.back")}</a></p>
        </div>
        <Refusal text=Signal::derive(move || is_unknown().then(|| saved.trouble().unwrap_or_else(|| RunError::Unknown.to_string()))) />
        <Show when=move || found().is_some()>{open()}</Show>
    }
}

#[component]
fn OpenRun(listed: Signal<Listed>, tab: RwSignal<Tab>) -> impl IntoView {
    let (desk, experiment) = (expect_context::<RunDesk>(), listed.get_untracked().experiment);
    let (id, plan, by_batch) =
        (StoredValue::new(experiment.run.id.clone()), experiment.run.plan.clone(), experiment.by_batch);
    provide_context(ChosenMemories(Signal::stored(experiment.method.memories.clone())));
    let (is_local, reader) = (experiment.method.is_local(), expect_context::<Reader>());
    let takes_batches = experiment.run.endpoint.provider.api == Api::ChatCompletions && !is_local;
    let is_busy = Memo::new(move |_| desk.phase_of(&id.read_value()).is_some_and(|phase| phase.is_busy()));
    let (ledger, loading) = follow_ledger(listed, is_busy);
    let shown = follow_results(experiment, ledger, is_busy);
    let needs_model = move || {
        let is_unfinished = listed.read().latest.is_none_or(|turn| turn.tally.pending > 0);
        is_local && is_unfinished && !reader.is_ready.get()
    };
    view! {
        <section class="panel run" aria-label=t!("run.progress")>
            <Progress job=loading label=t!("run.loading") />
            <RunProgress listed ledger />
            <Show when=move || !is_local><Drawer summary=t!("run.limits")><Limits listed /></Drawer></Show>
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

/// The ledger that this tab is driving or last drove, unless the store has a later turn.
fn follow_ledger(listed: Signal<Listed>, is_busy: Memo<bool>) -> (OpenLedger, Job) {
    let (desk, notices, ledger, job) =
        (expect_context::<RunDesk>(), expect_context::<Notices>(), RwSignal::new_local(None), Job::new());
    let session = move || desk.runs().session(&listed.read_untracked().experiment.run.id);
    let source = Memo::new(move |_| {
        desk.current.track();
        let (own, stored) = (session().map(|session| session.turn.number), listed.read().latest);
        match is_busy.get() || (own.is_some() && own >= stored.map(|turn| turn.number)) {
            true => Ok(own),
            false => Err(stored),
        }
    });
    Effect::new(move || match (source.get(), session()) {
        (Ok(_), Some(session)) => {
            job.cancel();
            ledger.set(Some(session.ledger.clone()));
        }
        (Ok(_), None) => {}
        (Err(_), _) => {
            job.start(async move |pace| match desk.runs().open(&listed.get_untracked().experiment, pace).await {
                Ok(opened) => {
                    if let Some(key) = opened.damaged.first() {
                        notices.refuse(t!(
                            "storage.damaged",
                            count = opened.damaged.len(),
                            key = key,
                            cause = t!("run.asked-again")
                        ));
                    }
                    ledger.set(Some(Rc::new(RefCell::new(opened.ledger))));
                }
                Err(problem) => notices.refuse(problem.to_string()),
            })
        }
    });
    (ledger, job)
}

fn follow_results(experiment: Experiment, ledger: OpenLedger, is_busy: Memo<bool>) -> Shown {
    let (study, job) = (RwSignal::new(None), Job::new());
    Effect::new(move || {
        let (Some(ledger), is_busy, experiment) = (ledger.get(), is_busy.get(), experiment.clone()) else { return };
        job.start(async move |pace| {
            loop {
                let began = clock::now();
                study.set(Some(Arc::new(Study::of_run(&experiment, &ledger, !is_busy, pace).await)));
                if !is_busy {
                    break;
                }
                // The tables never take more than a fifth of the page's time.
                clock::sleep(RESULTS_MILLISECONDS.max(4.0 * (clock::now() - began))).await;
            }
        });
    });
    Shown {
        study: study.into(),
        ledger: Some(ledger),
        is_stale: Signal::derive(move || !is_busy.get() && job.is_running()),
    }
}

/// A change applies as soon as the fields make sense together.
#[component]
fn Limits(listed: Signal<Listed>) -> impl IntoView {
    let (desk, notices) = (expect_context::<RunDesk>(), expect_context::<Notices>());
    let stored = Memo::new(move |_| listed.read().experiment.run.limits);
    // What was typed, beside the stored limits that it was typed over.
    let typed = RwSignal::new(None);
    let form = move || {
        typed
            .get()
            .filter(|(over, _)| *over == stored.get())
            .map_or_else(|| LimitsForm::of(stored.get()), |(_, form)| form)
    };
    let change = move |new: LimitsForm| {
        let (id, limits) = (listed.read().experiment.run.id.clone(), new.parse(None));
        typed.set(Some((stored.get(), new)));
        let Ok(limits) = limits else { return };
        spawn(async move {
            if let Err(problem) = desk.runs().set_limits(&id, limits).await {
                typed.try_set(None);
                notices.refuse(problem.to_string());
            }
        });
    };
    view! { <LimitFields form=Signal::derive(form) on_change=change /> }
}
