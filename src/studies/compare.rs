//! Compares any two policies, runs or deciders on the trials that they share.

use std::sync::Arc;

use app::{
    shared::report::{Section, markdown},
    studies::{Comparison, Contender, condition_in, condition_name},
    t,
};
use leptos::prelude::*;
use study::Plan;

use crate::{
    components::{Button, Drawer, Progress, Refusal, ReportBlocks, Select},
    memories::{ChosenMemories, SavedCorrections},
    runs::{
        listing::{SavedRuns, name},
        tab_runs::TabRuns,
    },
    shared::{Drafts, Job, Notices},
};

const FLIPS_AT_A_TIME: usize = 20;

/// One side of the comparison.
#[derive(Clone, Copy)]
struct ComparedSide {
    /// A run's id, or empty for the simulated decider.
    source: Signal<String>,
    chosen_source: RwSignal<String>,
    chosen_condition: RwSignal<String>,
    /// None while it loads.
    contender: RwSignal<Option<Result<Arc<Contender>, String>>>,
}

/// The simulated decider is given `plan`. `first` and `second` are the sources until the user chooses others.
#[component]
pub fn Compare(plan: Signal<Option<Arc<Plan>>>, first: String, second: String) -> impl IntoView {
    let notices = expect_context::<Notices>();
    let job = Job::new();
    let draft_name = format!("compare/{first}/{second}");
    let choices =
        [(0, first), (1, second)].map(|(side, usual)| ComparedSide::new(&format!("{draft_name}/{side}"), usual, plan));
    // One source is set against its next policy, and two against each other's first.
    let side = move |side: usize| {
        let contender = choices[side].contender.get()?.ok()?;
        let otherwise = if choices[0].source.get() == choices[1].source.get() { side } else { 0 };
        let condition = condition_in(contender.results().plan, &choices[side].chosen_condition.read(), otherwise);
        Some((contender, condition))
    };
    let compared = RwSignal::new(None::<Arc<Comparison>>);
    let flips = RwSignal::new(FLIPS_AT_A_TIME);
    Effect::new(move || {
        compared.set(None);
        let (Some(first), Some(second)) = (side(0), side(1)) else { return job.cancel() };
        job.start(async move |pace| compared.set(Some(Arc::new(Comparison::of([first, second], pace).await))));
    });
    let sections =
        Memo::new(move |_| compared.get().map(|compared| compared.sections(flips.get())).unwrap_or_default());
    let blocks = move |position: usize| {
        move || sections.read().get(position).map(|section| view! { <ReportBlocks blocks=section.blocks.clone() /> })
    };
    let title = move |position: usize| {
        Signal::derive(move || {
            sections.read().get(position).map(|Section { title, .. }| title.clone()).unwrap_or_default()
        })
    };
    let has_more = move || compared.get().is_some_and(|compared| compared.paired.flips.len() > flips.get());
    view! {
        <section class="panel compare layouts" aria-label=t!("compare.title")>
            <div class="pair">
                <Picker letter="A" choice=choices[0] side=Signal::derive(move || side(0)) />
                <Picker letter="B" choice=choices[1] side=Signal::derive(move || side(1)) />
            </div>
            <Progress job label=t!("compare.working") />
            {blocks(0)}
            <Show when=move || { sections.read().len() > 1 }>
                <div class="row">
                    <Button on_press=move || notices.copy(markdown::write(&t!("compare.title"), &sections.read()))>{t!("compare.copy")}</Button>
                </div>
                {blocks(1)}
                <Drawer summary=title(2)>
                    {blocks(2)}
                    <Show when=has_more>
                        <div class="row"><Button on_press=move || *flips.write() += 5 * FLIPS_AT_A_TIME>{t!("common.more")}</Button></div>
                    </Show>
                </Drawer>
            </Show>
        </section>
    }
}

impl ComparedSide {
    fn new(draft_name: &str, usual: String, plan: Signal<Option<Arc<Plan>>>) -> Self {
        let saved = expect_context::<SavedRuns>();
        let tab_runs = expect_context::<TabRuns>();
        let drafts = expect_context::<Drafts>();
        let job = Job::new();
        let [chosen_source, chosen_condition] =
            ["source", "condition"].map(|part| RwSignal::from(drafts.text(&[draft_name, part].join("/"))));
        let source = Signal::derive(move || match chosen_source.get().strip_prefix('=') {
            Some(id) if id.is_empty() || saved.find(id).is_some() => id.to_owned(),
            _ => usual.clone(),
        });
        let ChosenMemories(memories) = expect_context();
        let corrections = expect_context::<SavedCorrections>().all;
        let contender = RwSignal::new(None);
        let run = move || saved.find(&source.get());
        // The listing is read again at every return to the window, and seldom changes.
        let version =
            Memo::new(move |_| (source.get(), run().map(|listed| (listed.latest, listed.run.limits, listed.run.name))));
        Effect::new(move || {
            contender.set(None);
            let plan = if version.get().0.is_empty() { plan.get() } else { None };
            let memories = memories.get();
            let corrections = corrections.get();
            job.start(async move |pace| {
                let loaded = match (plan, untrack(run)) {
                    (Some(plan), _) => Ok(Contender::simulated(plan, &memories, pace).await),
                    (None, Some(listed)) => tab_runs.runs().open(&listed.run, pace).await.map(|opened| {
                        Contender::Run { name: name(&listed.run), run_state: Box::new(opened.run_state) }
                    }),
                    (None, None) => return,
                };
                contender.set(Some(
                    loaded
                        .map(|loaded| Arc::new(loaded.corrected(&corrections)))
                        .map_err(|problem| problem.to_string()),
                ));
            });
        });
        Self { source, chosen_source, chosen_condition, contender }
    }
}

#[component]
fn Picker(letter: &'static str, choice: ComparedSide, side: Signal<Option<(Arc<Contender>, usize)>>) -> impl IntoView {
    let saved = expect_context::<SavedRuns>();
    let sources = move || {
        let runs = saved.all().into_iter().map(|listed| (listed.run.id.clone(), name(&listed.run)));
        [(String::new(), t!("decision.simulated"))].into_iter().chain(runs).collect::<Vec<_>>()
    };
    let conditions = move || match side.get() {
        Some((contender, _)) => {
            contender.results().plan.conditions.iter().map(|&own| (own.id(), condition_name(own))).collect()
        }
        None => vec![(String::new(), t!("loading.waiting"))],
    };
    let chosen =
        move || side.get().map(|(contender, own)| contender.results().plan.conditions[own].id()).unwrap_or_default();
    view! {
        <div class="stack corner">
            <Select
                label=t!("compare.source", side = letter)
                options=Signal::derive(sources)
                value=choice.source
                on_choose=move |id: String| choice.chosen_source.set(["=", &id].concat())
            />
            <Select
                label=t!("compare.condition", side = letter)
                options=Signal::derive(conditions)
                value=Signal::derive(chosen)
                on_choose=move |id: String| choice.chosen_condition.set(id)
            />
            <Refusal text=Signal::derive(move || choice.contender.get()?.err()) />
        </div>
    }
}
