//! Sets up a study for the small model, and says how long it will take.

use std::sync::Arc;

use hidden_profile_core::{
    app::{
        local::forecast::{Forecast, obstacle},
        runs::setup::{local_run, small_plan},
    },
    study::plan::Plan,
    t,
    text::number::grouped,
};
use leptos::prelude::*;

use super::{memory_shelf::ChosenMemories, starter::Starter};
use crate::{
    browser::clock,
    ui::{
        asking::LocalOffer,
        components::{Button, Refusal},
        state::{job::Job, reader::Reader},
    },
};

#[component]
pub fn LocalLaunch(plan: Signal<Option<Arc<Plan>>>) -> impl IntoView {
    let (reader, starter) = (expect_context::<Reader>(), Starter::new());
    let small = Signal::derive(move || small_plan(&*plan.get()?));
    let refusal = Memo::new(move |_| obstacle(&*plan.get()?));
    let [whole_forecast, small_forecast] =
        [Signal::derive(move || plan.get().filter(|_| refusal.read().is_none())), small].map(forecast);
    let speed = Memo::new(move |_| {
        reader.answers.track();
        reader.model().seconds_per_token()
    });
    Effect::new(move || {
        let sample = small_forecast.get().and_then(|forecast| forecast.sample);
        if let Some(sample) = sample.filter(|_| reader.is_ready.get() && speed.get().is_none()) {
            reader.ask(sample);
        }
    });
    let estimate = move || {
        let Some(whole) = whole_forecast.get() else { return refusal.read().is_none().then(|| t!("launch.counting")) };
        let time = t!("local.forecast", prompts = grouped(whole.prompts), duration = whole.duration(speed.get()));
        Some(
            [time, if speed.get().is_some() { t!("local.speed-measured") } else { t!("local.speed-assumed") }]
                .join(" "),
        )
    };
    let foreign = move || {
        let count = whole_forecast.get().map(|whole| whole.foreign_prompts).filter(|&count| count > 0)?;
        Some(view! { <p class="warning">{t!("local.foreign", count = grouped(count))}</p> })
    };
    let small_hint = move || {
        let (small, duration) = (small.get()?, small_forecast.get()?.duration(speed.get()));
        let size = t!("launch.small-hint", decisions = small.trials(), templates = small.cases.len());
        Some([size, t!("local.takes", duration = duration)].join(" "))
    };
    let start = move |plan: Option<Arc<Plan>>| {
        if let Some((plan, manifest)) = plan.zip(reader.status.get().manifest) {
            starter.start(local_run(plan, &manifest, clock::stamp()));
        }
    };
    let is_unready = move |forecast: Signal<Option<Forecast>>| {
        let has_work = move || forecast.get().is_some_and(|forecast| forecast.prompts > 0);
        let is_here = move || reader.is_ready.get() || reader.status.read().is_whole;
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
    let (job, forecast, ChosenMemories(memories)) = (Job::new(), RwSignal::new(None), expect_context());
    Effect::new(move || {
        forecast.set(None);
        let Some(plan) = plan.get() else { return job.cancel() };
        let memories = memories.get();
        job.start(async move |pace| forecast.set(Some(Forecast::of(plan, &memories, pace).await)));
    });
    forecast.into()
}
