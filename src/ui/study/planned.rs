//! A design that is not yet a run: its simulated results, and the way to a real model.

use std::sync::Arc;

use hidden_profile_core::{
    app::study::Study,
    formats::{fragment::Fragment, study_link},
    llm::memories::Memories,
    study::plan::{Collection, Plan},
    t,
    text::Choice,
};
use leptos::prelude::*;

use super::{
    audit::Audit,
    compare::Compare,
    design::DesignForm,
    launch::Launch,
    memory_shelf::{ChosenMemories, SavedSets},
    own::OwnMemory,
    recorded::Recorded,
    results::Results,
    saved::Saved,
    tabs::{StudyTabs, Tab},
    trials::Shown,
};
use crate::ui::{
    components::{Button, Progress, Refusal},
    state::{job::Job, library::Library, notices::Notices},
};

#[component]
pub fn PlannedStudy(link: Fragment, tab: RwSignal<Tab>) -> impl IntoView {
    let (library, (design, problems)) = (expect_context::<Library>(), study_link::read(&link));
    expect_context::<Notices>().refuse_all(problems);
    let (design, planning, planned) = (RwSignal::new(design), Job::new(), RwSignal::new(None));
    Effect::new(move || {
        let design = design.get();
        if design.set == Collection::Mine {
            library.shelf.track();
        }
        planning.start(async move |_| {
            let plan = library.chosen(&design).await.and_then(|templates| Plan::new(design.clone(), templates));
            planned.set(Some((design, plan.map(Arc::new))));
        });
    });
    // Nothing may act on the plan of an earlier design.
    let outcome = move || planned.get().filter(|(own, _)| *own == *design.read()).map(|(_, plan)| plan);
    let bare_plan = Signal::derive(move || outcome()?.ok());
    let has_own = Memo::new(move |_| design.read().own_policies().next().is_some());
    let sets = SavedSets::follow(Memo::new(move |_| has_own.get() || tab.get() == Tab::Memory));
    let chosen = Memo::new(move |_| match has_own.get() {
        true => sets.shelf.read().as_ref().map(|shelf| shelf.chosen(&design.read())),
        false => Some(Ok(Memories::new())),
    });
    let memories = Signal::derive(move || chosen.get().and_then(Result::ok).unwrap_or_default());
    provide_context(ChosenMemories(memories));
    let plan = Signal::derive(move || bare_plan.get().filter(|_| matches!(*chosen.read(), Some(Ok(_)))));

    let (simulating, simulated) = (Job::new(), RwSignal::new(None::<Arc<Study>>));
    let is_of_plan = move |study: &Arc<Study>| plan.get().is_some_and(|plan| study.is_of(&plan, &memories.read()));
    let study = Signal::derive(move || simulated.get().filter(is_of_plan));
    let shows_results = Memo::new(move |_| matches!(tab.get(), Tab::Results | Tab::Audit));
    let simulate = move || match plan.get().filter(|_| shows_results.get() && untrack(|| study.get().is_none())) {
        Some(plan) => {
            let memories = memories.get();
            simulating.start(async move |pace| {
                simulated.set(Some(Arc::new(Study::with_memories(plan, memories, pace).await)))
            });
        }
        None => simulating.cancel(),
    };
    Effect::new(simulate);
    let shown = Shown { study, ledger: None, is_stale: false.into() };
    let is_cancelled = move || !simulating.is_running() && plan.get().is_some() && study.get().is_none();
    view! {
        <div class="page-head">
            <h1 tabindex="-1">{t!("study.title")}</h1>
            <p>{t!("study.intro")}</p>
        </div>
        <StudyTabs offered=Tab::ALL tab link=Signal::derive(move || study_link::write(&design.get())) />
        <Show when=move || !matches!(tab.get(), Tab::Runs | Tab::Recorded)><DesignForm design plan /></Show>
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
            Tab::Results => view! { <Results shown /> }.into_any(),
            Tab::Recorded => view! { <Recorded /> }.into_any(),
            Tab::Compare => view! { <Compare plan first=String::new() second=String::new() /> }.into_any(),
            Tab::Audit => view! {
                <Audit shown on_need=Callback::new(move |policy| design.write().include(policy)) />
                <div class="row"><Button on_press=move || tab.set(Tab::Model)>{t!("audit.with-model")}</Button></div>
            }
            .into_any(),
            Tab::Memory => view! { <OwnMemory design plan=bare_plan sets on_results=move || tab.set(Tab::Results) /> }.into_any(),
            Tab::Model => view! { <Launch plan /> }.into_any(),
            Tab::Runs => view! { <Saved plan /> }.into_any(),
        }}
    }
}
