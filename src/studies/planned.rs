//! A design that is not yet a run: its simulated results, and the way to a real model.

use std::sync::Arc;

use app::{
    shared::{
        links::{fragment::Fragment, study_link},
        text::Sentence,
    },
    studies::Study,
    t,
};
use engine::Choice;
use leptos::prelude::*;
use llm::Memories;
use study::{Collection, Plan};

use super::{
    audit::Audit,
    compare::Compare,
    design::DesignForm,
    recorded::Recorded,
    results::Results,
    saved::Saved,
    tabs::{StudyTab, StudyTabs},
    trials::Shown,
};
use crate::{
    components::{Button, Progress, Refusal},
    memories::{ChosenMemories, OwnMemory, SavedCorrections, SavedSets},
    runs::Launch,
    shared::{Job, Notices},
    templates::AllTemplates,
};

#[component]
pub fn PlannedStudy(link: Fragment, tab: RwSignal<StudyTab>) -> impl IntoView {
    let all_templates = expect_context::<AllTemplates>();
    let (design, problems) = study_link::read(&link);
    expect_context::<Notices>().refuse_all(problems);
    let design = RwSignal::new(design);
    let planning = Job::new();
    let planned = RwSignal::new(None);
    Effect::new(move || {
        let design = design.get();
        if design.set == Collection::Mine {
            all_templates.saved_templates.track();
        }
        planning.start(async move |_| {
            let plan = all_templates
                .chosen(&design)
                .await
                .and_then(|templates| Plan::new(design.clone(), templates).map_err(|problem| problem.sentence()));
            planned.set(Some((design, plan.map(Arc::new))));
        });
    });
    // Nothing may act on the plan of an earlier design.
    let outcome = move || planned.get().filter(|(own, _)| *own == *design.read()).map(|(_, plan)| plan);
    let bare_plan = Signal::derive(move || outcome()?.ok());
    let has_own = Memo::new(move |_| design.read().has_own_policies());
    let sets = SavedSets::follow(Memo::new(move |_| has_own.get() || tab.get() == StudyTab::Memory));
    let chosen = Memo::new(move |_| {
        if has_own.get() {
            sets.list.read().as_ref().map(|list| list.chosen(&design.read()))
        } else {
            Some(Ok(Memories::new()))
        }
    });
    let memories = Signal::derive(move || chosen.get().and_then(Result::ok).unwrap_or_default());
    provide_context(ChosenMemories(memories));
    let plan = Signal::derive(move || bare_plan.get().filter(|_| matches!(*chosen.read(), Some(Ok(_)))));

    let simulating = Job::new();
    let simulated = RwSignal::new(None::<Arc<Study>>);
    let is_of_plan = move |study: &Arc<Study>| plan.get().is_some_and(|plan| study.is_of(&plan, &memories.read()));
    let study = Signal::derive(move || simulated.get().filter(is_of_plan));
    let shows_results = Memo::new(move |_| matches!(tab.get(), StudyTab::Results | StudyTab::Audit));
    let corrections = expect_context::<SavedCorrections>().all;
    // A study stays on the screen until the one with a new correction is ready.
    let scored_with = RwSignal::new(corrections.get_untracked());
    let is_behind = move || has_own.get() && *scored_with.read() != *corrections.read();
    let is_needed = move || shows_results.get() && (is_behind() || untrack(|| study.get().is_none()));
    let simulate = move || match plan.get().filter(|_| is_needed()) {
        Some(plan) => {
            let memories = memories.get();
            let corrections = corrections.get_untracked();
            simulating.start(async move |pace| {
                simulated.set(Some(Arc::new(Study::with_corrections(plan, memories, &corrections, pace).await)));
                scored_with.set(corrections);
            });
        }
        None => simulating.cancel(),
    };
    Effect::new(simulate);
    let shown = Shown { study, run_state: None, is_stale: Signal::derive(is_behind) };
    let is_cancelled =
        move || !simulating.is_running() && plan.get().is_some() && (study.get().is_none() || is_behind());
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{t!("study.title")}</h1>
            <p>{t!("study.intro")}</p>
        </div>
        <StudyTabs offered=StudyTab::ALL tab link=Signal::derive(move || study_link::write(&design.get())) />
        <Show when=move || !matches!(tab.get(), StudyTab::Runs | StudyTab::Recorded)><DesignForm design plan /></Show>
        <Refusal text=Signal::derive(move || outcome()?.err().or_else(|| chosen.get()?.err())) />
        <Show when=move || shows_results.get()>
            <Progress job=simulating label=t!("study.running") />
            <Show when=is_cancelled>
                <div class="row"><Button kind="primary" on_press=simulate>{t!("study.run")}</Button></div>
            </Show>
            <Show when=move || design.read().policies.iter().any(|policy| policy.needs_model())>
                <p class="warning">{t!("study.needs-model")}</p>
            </Show>
        </Show>
        {move || match tab.get() {
            StudyTab::Results => view! { <Results shown /> }.into_any(),
            StudyTab::Recorded => view! { <Recorded /> }.into_any(),
            StudyTab::Compare => view! { <Compare plan first=String::new() second=String::new() /> }.into_any(),
            StudyTab::Audit => view! {
                <Audit shown on_need=Callback::new(move |policy| design.write().include(policy)) />
                <div class="row"><Button on_press=move || tab.set(StudyTab::Model)>{t!("audit.with-model")}</Button></div>
            }
            .into_any(),
            StudyTab::Memory => view! { <OwnMemory design plan=bare_plan sets on_results=move || tab.set(StudyTab::Results) /> }.into_any(),
            StudyTab::Model => view! { <Launch plan /> }.into_any(),
            StudyTab::Runs => view! { <Saved plan /> }.into_any(),
        }}
    }
}
