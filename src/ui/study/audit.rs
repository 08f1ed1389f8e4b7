//! The audit of a study's tasks.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    focus::{FocusPicker, Focusing},
    trials::{Shown, Trials, opener},
};
use crate::{
    browser::{address, files},
    report::{self, Section},
    study::audit::audit,
    t,
    ui::{
        components::{Button, Progress, ReportBlocks},
        state::job::Job,
    },
};

const TASKS_AT_A_TIME: usize = 20;

#[component]
pub fn Audit(shown: Shown) -> impl IntoView {
    let (focusing, job, selection) = (Focusing::new(shown.study), Job::new(), RwSignal::new(None));
    let (audited, count) = (RwSignal::new(None), RwSignal::new(TASKS_AT_A_TIME));
    Effect::new(move || {
        let (Some(study), focus) = (shown.study.get(), focusing.focus.get()) else { return audited.set(None) };
        job.start(async move |pace| {
            let tasks = Arc::new(audit(study.report().results, &focus.conditions(&study.plan), pace).await);
            audited.set(Some((study, focus, tasks)));
        });
    });
    let sections = move |detailed: usize| {
        audited
            .get()
            .map(|(study, focus, tasks)| report::audit::sections(study.report(), focus, &tasks, detailed))
            .unwrap_or_default()
    };
    let download = move || {
        let Some((study, ..)) = audited.get() else { return };
        files::download("audit.md", &study.with_design(&t!("audit.title"), sections(usize::MAX), &address::base()));
    };
    let panel = move |Section { title, blocks }: Section| {
        view! { <div class="panel report"><h2>{title}</h2><ReportBlocks blocks opener=Some(opener(selection)) /></div> }
    };
    let has_more = move || {
        audited.get().is_some_and(|(_, _, tasks)| tasks.iter().filter_map(|task| task.widest()).count() > count.get())
    };
    view! {
        <Show when=move || shown.study.get().is_some()>
            <div class="row spread">
                <FocusPicker focusing />
                <Button disabled=Signal::derive(move || job.is_running() || shown.is_stale.get() || audited.read().is_none()) on_press=download>
                    {t!("study.download-report")}
                </Button>
            </div>
            <Progress job label=t!("audit.running") />
            {move || sections(count.get()).into_iter().map(panel).collect_view()}
            <Show when=has_more>
                <div class="row"><Button on_press=move || *count.write() += TASKS_AT_A_TIME>{t!("common.more")}</Button></div>
            </Show>
            <Trials shown selection />
        </Show>
    }
}
