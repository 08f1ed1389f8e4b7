//! Sets up a study with a real decider, and says what it will take before it starts.

use std::sync::Arc;

use app::{
    runs::{
        Limits, LimitsForm, Run, RunState, Spending,
        forecast::{self, TOKENS_PER_REPLY},
        setup::{ModelJob, Setup, new_run, small_plan},
        spending_in_words,
    },
    shared::text::Named,
    t,
};
use engine::Choice;
use leptos::prelude::*;
use llm::{Method, live::Talk};
use study::Plan;

use super::{
    limits::LimitFields,
    listing::{SavedRuns, name},
    local::LocalLaunch,
    prompts::Prompts,
    starter::Starter,
    tab_runs,
};
use crate::{
    browser::clock,
    components::{Button, Drawer, Refusal, Segments, Select, named},
    memories::ChosenMemories,
    models::{SettingsButton, connected::Models},
    shared::{Drafts, Job, Navigation},
};

const LOCAL: &str = "local";

#[component]
pub fn Launch(plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let decider = RwSignal::from(expect_context::<Drafts>().text("study/decider"));
    let options = vec![(String::new(), t!("model.own")), (LOCAL.to_owned(), t!("local.title"))];
    view! {
        <section class="panel launch">
            <h2>{t!("launch.title")}</h2>
            <Segments label=t!("launch.decider") options value=decider on_choose=move |id: String| decider.set(id) />
            <Show when=move || *decider.read() == LOCAL fallback=move || view! { <OwnLaunch plan /> }><LocalLaunch plan /></Show>
        </section>
    }
}

#[component]
fn OwnLaunch(plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let models = expect_context::<Models>();
    let draft = RwSignal::from(expect_context::<Drafts>().text("study/setup"));
    let design = Memo::new(move |_| plan.get().map(|plan| plan.design.clone()).unwrap_or_default());
    let setup = Memo::new(move |_| Setup::read(&draft.read()).for_design(&design.read()));
    let jobs = Memo::new(move |_| named(ModelJob::offered(&design.read())));
    let decides = move || setup.read().job != ModelJob::Judge;
    let on_change = Callback::new(move |new: Setup| draft.set(new.write()));
    let expected = forecast(plan, setup);
    let model = move || match models.connection.get() {
        Some(connection) if !decides() => t!("launch.judge", model = connection.endpoint.model),
        Some(connection) => t!("launch.model", model = connection.endpoint.model),
        None => t!("launch.no-model"),
    };
    let estimate = move || {
        let Some(expected) = expected.get() else { return t!("launch.counting") };
        let prices = LimitsForm { cap: Some(String::new()), ..setup.get().limits }.parse(None).unwrap_or_default();
        t!("launch.forecast", spending = spending_in_words(expected, &prices), reply = TOKENS_PER_REPLY)
    };
    let has_own_prompts =
        Memo::new(move |_| Setup { job: ModelJob::Decide, ..setup.get() }.method("") != Ok(Method::new("")));
    let prompts_summary = move || if has_own_prompts.get() { t!("prompts.changed") } else { t!("prompts.open") };
    view! {
        <div class="row"><p>{model}</p><SettingsButton /></div>
        <Show when=move || { jobs.read().len() > 1 }>
            <Select
                kind="inline"
                label=t!("launch.job")
                options=jobs
                value=Signal::derive(move || setup.read().job.id().to_owned())
                on_choose=move |id: String| on_change.run(Setup { job: ModelJob::from_id(&id).unwrap_or_default(), ..setup.get() })
            />
        </Show>
        <Show when=decides>
            <Select
                kind="inline"
                label=t!("launch.talk")
                options=named(Talk::ALL)
                value=Signal::derive(move || setup.read().talk.id().to_owned())
                on_choose=move |id: String| on_change.run(Setup { talk: Talk::from_id(&id).unwrap_or(Talk::Scripted), ..setup.get() })
            />
            <p class="note">{move || setup.read().talk.hint()}</p>
            <Drawer summary=Signal::derive(prompts_summary)><Prompts setup on_change plan /></Drawer>
        </Show>
        <p class="strong" role="status" aria-label=t!("launch.estimate")>{estimate}</p>
        <LimitFields
            form=Signal::derive(move || setup.get().limits)
            on_change=move |limits: LimitsForm| on_change.run(Setup { limits, ..setup.get() })
            expected
        />
        <Start plan setup expected />
        <Twins plan setup />
    }
}

/// What a plan is likely to spend. None while that is being worked out.
fn forecast(plan: Signal<Option<Arc<Plan>>>, setup: Memo<Setup>) -> Signal<Option<Spending>> {
    let job = Job::new();
    let expected = RwSignal::new(None);
    let ChosenMemories(memories) = expect_context();
    let inputs = Memo::new(move |_| (setup.read().talk, setup.read().method("").unwrap_or_else(|_| Method::new(""))));
    Effect::new(move || {
        expected.set(None);
        let (Some(plan), (talk, method)) = (plan.get(), inputs.get()) else { return job.cancel() };
        let draft = new_run(plan, talk, method, Limits::default(), Default::default(), clock::stamp())
            .with_memories(&memories.read());
        job.start(async move |pace| expected.set(Some(forecast::forecast(RunState::of(&draft), pace).await)));
    });
    expected.into()
}

#[component]
fn Start(plan: Signal<Option<Arc<Plan>>>, setup: Memo<Setup>, expected: Signal<Option<Spending>>) -> impl IntoView {
    let models = expect_context::<Models>();
    let starter = Starter::new();
    let small = Signal::derive(move || small_plan(&*plan.get()?));
    let small_expected = forecast(small, setup);
    // A cap that the user has not typed fits the run that starts.
    let create = move |plan: Option<Arc<Plan>>, expected: Signal<Option<Spending>>, by_batch: bool| {
        let setup = setup.get();
        let Some(connection) = models.require() else { return };
        let Some(plan) = plan else { return };
        let Ok(method) = setup.method(&connection.endpoint.model) else { return };
        let Ok(limits) = setup.limits.parse(expected.get()) else { return };
        starter.start(Run { by_batch, ..new_run(plan, setup.talk, method, limits, connection, clock::stamp()) });
    };
    let prompt_problem =
        move || setup.read().method("").err().map(|(slot, _)| t!("prompts.refused", prompt = slot.name()));
    let is_unready = Signal::derive(move || {
        expected.get().and(small_expected.get()).is_none() || starter.has_started.get() || prompt_problem().is_some()
    });
    // The small run has no free text to judge.
    let decides = move || setup.read().job != ModelJob::Judge;
    let takes_batches =
        move || models.connection.get().is_none_or(|connection| connection.endpoint.provider.takes_batches());
    view! {
        <div class="row">
            <Show when=decides>
                <Button kind="primary" submits=true disabled=is_unready on_press=move || create(small.get(), small_expected, false)>{t!("launch.small")}</Button>
            </Show>
            <Button submits=true disabled=is_unready on_press=move || create(plan.get(), expected, false)>{t!("launch.start")}</Button>
            <Show when=takes_batches>
                <Button kind="quiet" submits=true disabled=is_unready on_press=move || create(plan.get(), expected, true)>{t!("launch.batch")}</Button>
            </Show>
        </div>
        <Refusal text=Signal::derive(prompt_problem) />
        <p class="note">{move || small.get().filter(|_| decides()).map(|small| t!("launch.small-hint", decisions = small.trials(), templates = small.cases.len()))}</p>
    }
}

/// Runs do not share replies, so starting one of these again pays for it again.
#[component]
fn Twins(plan: Signal<Option<Arc<Plan>>>, setup: Memo<Setup>) -> impl IntoView {
    let saved = expect_context::<SavedRuns>();
    let models = expect_context::<Models>();
    let navigation = expect_context::<Navigation>();
    move || {
        let whole = plan.get()?;
        let setup = setup.get();
        let method = setup.method(&models.connection.get()?.endpoint.model).ok()?;
        let twin = |(plan, warning): (Option<Arc<Plan>>, String)| {
            let plan = plan?;
            let twin = saved.all().into_iter().find(|listed| listed.run.covers(&plan, setup.talk, &method))?.run;
            let address = navigation.in_language(tab_runs::link(&twin.id)).to_string();
            Some(view! { <p class="warning">{warning}" "<a href=address>{name(&twin)}</a></p> })
        };
        Some([(small_plan(&whole), t!("launch.small-twin")), (Some(whole), t!("launch.twin"))].map(twin))
    }
}
