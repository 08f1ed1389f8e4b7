//! Sets up a study for the small model, and says how long it will take.

use std::sync::Arc;

use app::{
    runs::{
        Forecast, obstacle,
        setup::{local_run, small_plan},
    },
    shared::text::number::grouped,
    t,
};
use leptos::prelude::*;
use study::Plan;

use super::starter::Starter;
use crate::{
    browser::clock,
    components::{Button, Refusal},
    local_model::{LocalOffer, TabModel},
    memories::ChosenMemories,
    shared::Job,
};

#[component]
pub fn LocalLaunch(plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let tab_model = expect_context::<TabModel>();
    let starter = Starter::new();
    let small = Signal::derive(move || small_plan(&*plan.get()?));
    let refusal = Memo::new(move |_| obstacle(&*plan.get()?));
    let whole_forecast = forecast(Signal::derive(move || plan.get().filter(|_| refusal.read().is_none())));
    let small_forecast = forecast(small);
    let speed = Memo::new(move |_| {
        tab_model.answers.track();
        tab_model.model().seconds_per_token()
    });
    Effect::new(move || {
        let sample = small_forecast.get().and_then(|forecast| forecast.sample);
        if let Some(sample) = sample.filter(|_| tab_model.is_ready.get() && speed.get().is_none()) {
            tab_model.ask(sample);
        }
    });
    let estimate = move || {
        let Some(whole) = whole_forecast.get() else { return refusal.read().is_none().then(|| t!("launch.counting")) };
        let time = t!("local.forecast", prompts = grouped(whole.prompts), duration = whole.duration(speed.get()));
        let basis = if speed.get().is_some() { t!("local.speed-measured") } else { t!("local.speed-assumed") };
        Some([time, basis].join(" "))
    };
    let foreign = move || {
        let count = whole_forecast.get().map(|whole| whole.foreign_prompts).filter(|&count| count > 0)?;
        Some(view! { <p class="warning">{t!("local.foreign", count = grouped(count))}</p> })
    };
    let small_hint = move || {
        let small = small.get()?;
        let duration = small_forecast.get()?.duration(speed.get());
        let size = t!("launch.small-hint", decisions = small.trials(), templates = small.cases.len());
        Some([size, t!("local.takes", duration = duration)].join(" "))
    };
    let start = move |plan: Option<Arc<Plan>>| {
        if let Some((plan, manifest)) = plan.zip(tab_model.status.get().manifest) {
            starter.start(local_run(plan, &manifest, clock::stamp()));
        }
    };
    let is_unready = move |forecast: Signal<Option<Forecast>>| {
        let has_work = move || forecast.get().is_some_and(|forecast| forecast.prompts > 0);
        let is_here = move || tab_model.is_ready.get() || tab_model.status.read().is_whole;
        Signal::derive(move || !has_work() || !is_here() || starter.has_started.get())
    };
    view! {
        <LocalOffer />
        <p class="strong" role="status" aria-label=t!("launch.estimate")>{estimate}</p>
        <Refusal text=refusal />
        {foreign}
        <div class="row">
            <Button kind="primary" submits=true disabled=is_unready(small_forecast) on_press=move || start(small.get())>{t!("launch.small")}</Button>
            <Button submits=true disabled=is_unready(whole_forecast) on_press=move || start(plan.get())>{t!("launch.start")}</Button>
        </div>
        <p class="note">{small_hint}</p>
    }
}

/// None while it is being worked out.
fn forecast(plan: Signal<Option<Arc<Plan>>>) -> Signal<Option<Forecast>> {
    let job = Job::new();
    let forecast = RwSignal::new(None);
    let ChosenMemories(memories) = expect_context();
    Effect::new(move || {
        forecast.set(None);
        let Some(plan) = plan.get() else { return job.cancel() };
        let memories = memories.get();
        job.start(async move |pace| forecast.set(Some(Forecast::of(plan, &memories, pace).await)));
    });
    forecast.into()
}
