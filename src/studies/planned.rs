//! A design that is not yet a run: its plan, and its simulated results.

use std::sync::Arc;

use app::{shared::text::Sentence, studies::Study, t};
use leptos::prelude::*;
use llm::Memories;
use study::{Collection, Design, Plan};

use super::trials::Shown;
use crate::{
    components::{Button, Progress, Refusal},
    memories::{ChosenMemories, SavedCorrections, SavedSets},
    shared::Job,
    templates::AllTemplates,
};

#[derive(Clone, Copy)]
pub struct PlannedStudy {
    pub design: RwSignal<Design>,
    /// It is there even while some of the user's results that it names are not.
    pub bare_plan: Signal<Option<Arc<Plan>>>,
    pub plan: Signal<Option<Arc<Plan>>>,
    pub sets: SavedSets,
    pub shown: Shown,
    problem: Signal<Option<String>>,
    shows_results: Memo<bool>,
    simulating: Job,
    simulate: Callback<()>,
}

impl PlannedStudy {
    /// It simulates only while the view `shows_results`.
    pub fn follow(design: Design, shows_results: Memo<bool>, lists_sets: Signal<bool>) -> Self {
        let design = RwSignal::new(design);
        let planning = follow_plan(design);
        let bare_plan = Signal::derive(move || planning.get()?.ok());
        let has_own = Memo::new(move |_| design.read().has_own_policies());
        let sets = SavedSets::follow(Memo::new(move |_| has_own.get() || lists_sets.get()));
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
        Self {
            design,
            bare_plan,
            plan,
            sets,
            shown: Shown { study, run_state: None, is_stale: Signal::derive(is_behind) },
            problem: Signal::derive(move || planning.get()?.err().or_else(|| chosen.get()?.err())),
            shows_results,
            simulating,
            simulate: simulate.into(),
        }
    }
}

/// None until the present design's templates are here.
fn follow_plan(design: RwSignal<Design>) -> Signal<Option<Result<Arc<Plan>, String>>> {
    let all_templates = expect_context::<AllTemplates>();
    let job = Job::new();
    let planned = RwSignal::new(None);
    Effect::new(move || {
        let design = design.get();
        if design.set == Collection::Mine {
            all_templates.saved_templates.track();
        }
        job.start(async move |_| {
            let templates = all_templates.chosen(&design).await;
            let plan = templates.and_then(|all| Plan::new(design.clone(), all).map_err(|problem| problem.sentence()));
            planned.set(Some((design, plan.map(Arc::new))));
        });
    });
    // Nothing may act on the plan of an earlier design.
    Signal::derive(move || planned.get().filter(|(own, _)| *own == *design.read()).map(|(_, plan)| plan))
}

/// Why there are no results yet.
#[component]
pub fn StudyProgress(planned: PlannedStudy) -> impl IntoView {
    let PlannedStudy { design, plan, shown, problem, shows_results, simulating, simulate, .. } = planned;
    let is_lacking = move || shown.study.get().is_none() || shown.is_stale.get();
    let is_cancelled = move || !simulating.is_running() && plan.get().is_some() && is_lacking();
    view! {
        <Refusal text=problem />
        <Show when=move || shows_results.get()>
            <Progress job=simulating label=t!("study.running") />
            <Show when=is_cancelled>
                <div class="row"><Button kind="primary" on_press=simulate>{t!("study.run")}</Button></div>
            </Show>
            <Show when=move || design.read().policies.iter().any(|policy| policy.needs_model())>
                <p class="warning">{t!("study.needs-model")}</p>
            </Show>
        </Show>
    }
}
