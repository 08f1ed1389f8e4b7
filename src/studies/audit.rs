//! The audit of a study's tasks.

use std::sync::Arc;

use app::{
    shared::report::{Block, Section},
    studies::{
        audit::{self, verdict},
        audit_design::{policies, policy_in},
    },
    t,
};
use engine::{Choice, Policy};
use leptos::prelude::*;
use study::audit;

use super::{
    focus::{FocusPicker, Focusing},
    results::Finding,
    trials::{Shown, Trials, opener},
};
use crate::{
    browser::{address, files},
    components::{Button, Progress, ReportBlocks, Select, named},
    shared::{Drafts, Job},
};

const TASKS_AT_A_TIME: usize = 20;

/// `on_need` adds a policy to the design, where that can still change.
#[component]
pub fn Audit(shown: Shown, on_need: Option<Callback<Policy>>) -> impl IntoView {
    let focusing = Focusing::new(shown.study);
    let job = Job::new();
    let selection = RwSignal::new(None);
    let latest = RwSignal::new(None);
    let count = RwSignal::new(TASKS_AT_A_TIME);
    Effect::new(move || {
        let (Some(study), focus) = (shown.study.get(), focusing.focus.get()) else { return latest.set(None) };
        job.start(async move |pace| {
            let tasks = Arc::new(audit(study.report().results, &focus.conditions(&study.plan), pace).await);
            latest.set(Some((study, focus, tasks)));
        });
    });
    // A cancelled audit leaves that of another budget behind.
    let audited = Signal::derive(move || latest.get().filter(|(_, focus, _)| *focus == focusing.focus.get()));
    let chosen = RwSignal::from(expect_context::<Drafts>().text("audit/policy"));
    let design = move || Some(shown.study.get()?.plan.design.clone());
    let policy = Memo::new(move |_| policy_in(&design()?, &chosen.read()));
    let sections = move |detailed: usize| {
        let Some((study, focus, tasks)) = audited.get() else { return Vec::new() };
        // A design of controls alone offers no policy to choose.
        let policy = policy.get().unwrap_or(study.plan.conditions[0].policy);
        audit::sections(study.report(), focus, policy, &tasks, detailed)
    };
    let choose = move |id: String| {
        let absent =
            Policy::from_id(&id).filter(|policy| design().is_some_and(|design| !design.policies.contains(policy)));
        chosen.set(id);
        if let (Some(on_need), Some(policy)) = (on_need, absent) {
            on_need.run(policy);
        }
    };
    let verdict = Memo::new(move |_| {
        let (Some(study), Some(policy)) = (shown.study.get(), policy.get()) else { return Vec::new() };
        verdict::verdict(study.report(), focusing.focus.get(), policy).into_iter().map(Block::Text).collect()
    });
    let download = move || {
        let Some((study, ..)) = audited.get() else { return };
        let mut sections = sections(usize::MAX);
        if let Some(overview) = sections.first_mut() {
            overview.blocks.splice(..0, verdict.get());
        }
        files::download("audit.md", &study.with_design(&t!("audit.title"), sections, &address::base()));
    };
    let panel = move |Section { title, blocks }: Section| {
        view! { <div class="panel report"><h2>{title}</h2><ReportBlocks blocks opener=Some(opener(selection)) /></div> }
    };
    let has_more = move || audited.get().is_some_and(|(_, _, tasks)| tasks.len() > count.get());
    view! {
        <Show when=move || shown.study.get().is_some()>
            <div class="row spread">
                <div class="row">
                    <Select
                        kind="inline"
                        label=t!("audit.which-policy")
                        options=Signal::derive(move || named(&policies(&design().unwrap_or_default(), on_need.is_some())))
                        value=Signal::derive(move || policy.get().map_or("", Policy::id).to_owned())
                        on_choose=choose
                    />
                    <FocusPicker focusing />
                </div>
                <Button disabled=Signal::derive(move || job.is_running() || shown.is_stale.get() || audited.read().is_none()) on_press=download>
                    {t!("study.download-report")}
                </Button>
            </div>
            <ul class="findings" aria-label=t!("study.findings") hidden=move || verdict.read().is_empty()>
                {move || verdict.get().into_iter().map(|finding| view! { <Finding finding /> }).collect_view()}
            </ul>
            <Progress job label=t!("audit.running") />
            {move || sections(count.get()).into_iter().map(panel).collect_view()}
            <Show when=has_more>
                <div class="row"><Button on_press=move || *count.write() += TASKS_AT_A_TIME>{t!("common.more")}</Button></div>
            </Show>
            <Trials shown selection />
        </Show>
    }
}
