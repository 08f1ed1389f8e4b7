//! The run that ships with the site, beside the simulated decider and the paper.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use app::{
    recorded::{MODEL, RUN_PATH, Replication},
    shared::{
        report::{Block, Section},
        text::{Named, number::grouped},
    },
    t,
};
use leptos::prelude::*;

use super::{
    results::{Finding, Results},
    trials::{Shown, Trials, opener},
};
use crate::{
    browser::fetch,
    components::{Button, Drawer, Progress, Refusal, ReportBlocks, Segments},
    runs::tab_runs::OpenRun,
    shared::Job,
};

#[component]
pub fn Recorded() -> impl IntoView {
    let job = Job::new();
    let run_state = RwSignal::new_local(None);
    let loaded = RwSignal::new(None::<Result<Arc<Replication>, String>>);
    let load = move || {
        loaded.set(None);
        job.start(async move |pace| {
            let read = match fetch::own_file(RUN_PATH).await {
                Some(file) => Replication::read(&file, pace).await,
                None => Err(t!("loading.unreachable")),
            };
            loaded.set(Some(read.map(|(replication, replies)| {
                run_state.set(Some(Rc::new(RefCell::new(replies))));
                Arc::new(replication)
            })));
        });
    };
    load();
    view! {
        <Progress job label=t!("run.loading") />
        <Refusal text=Signal::derive(move || loaded.get()?.err()) />
        <Show when=move || !job.is_running() && !matches!(loaded.get(), Some(Ok(_)))>
            <div class="row"><Button on_press=load>{t!("loading.retry")}</Button></div>
        </Show>
        {move || Some(view! { <Replicated replication=loaded.get()?.ok()? run_state /> })}
    }
}

#[component]
fn Replicated(replication: Arc<Replication>, run_state: OpenRun) -> impl IntoView {
    let shown = Shown {
        study: Signal::stored(Some(replication.study.clone())),
        run_state: Some(run_state),
        is_stale: false.into(),
    };
    let plan = replication.study.plan.clone();
    let findings = replication.findings();
    let condition = RwSignal::new(0);
    let selection = RwSignal::new(None);
    let policies = plan.conditions.iter().enumerate().map(|(position, own)| (position.to_string(), own.policy.name()));
    let leads = findings.iter().take(2).filter_map(|section| section.blocks.first().cloned());
    let leads: Vec<Block> = leads.collect();
    let drawer = |Section { title, blocks }: Section| {
        view! { <Drawer summary=title><div class="panel report"><ReportBlocks blocks=blocks.clone() /></div></Drawer> }
    };
    view! {
        <p class="recorded-intro">
            {t!("recorded.intro", model = MODEL, decisions = grouped(plan.trials()), templates = plan.cases.len())}
        </p>
        <ul class="findings" aria-label=t!("study.findings")>
            {leads.into_iter().map(|finding| view! { <Finding finding /> }).collect_view()}
        </ul>
        <section class="panel layouts beside" aria-label=t!("study-tab.recorded")>
            <Segments
                label=t!("memory.policy")
                options=policies.collect()
                value=Signal::derive(move || condition.get().to_string())
                on_choose=move |position: String| condition.set(position.parse().unwrap_or(0))
            />
            {move || view! { <ReportBlocks blocks=replication.sides().accuracy(condition.get()) opener=Some(opener(selection)) /> }}
        </section>
        <div class="drawers">
            {findings.into_iter().map(drawer).collect_view()}
            <Drawer summary=t!("recorded.whole")>
                <p class="note"><a href=RUN_PATH download="recorded-run.jsonl">{t!("recorded.file")}</a></p>
                <Results shown />
            </Drawer>
        </div>
        <Trials shown selection />
    }
}
