//! How far a run is, what it has spent, and the buttons that move it on.

use app::{
    local_model::Trouble,
    models::Advice,
    runs::{Ask, ListedRun, RunError, RunPhase, Stop, Unit, cap_in_words, duration, spending_in_words},
    shared::text::{Named, number::grouped},
    studies::answered,
    t,
};
use leptos::prelude::*;
use study::{Status, Tally};

use super::{
    listing::{SavedRuns, state},
    tab_runs::{OpenRun, TabRuns},
};
use crate::{
    browser::clock,
    components::{Button, Refusal},
    local_model::TabModel,
    models::{SettingsButton, connected::Models},
    shared::Job,
};

const TICK_MILLISECONDS: f64 = 250.0;

/// Fires while a run is spending, and at each change of phase. A run's state changes too often to be a signal itself.
pub fn ticker() -> Trigger {
    let tab_runs = expect_context::<TabRuns>();
    let tick = Trigger::new();
    let job = Job::new();
    Effect::new(move || {
        let goes_on = tab_runs.may_spend();
        tick.notify();
        job.start(async move |_| {
            while goes_on && !tick.is_disposed() {
                clock::sleep(TICK_MILLISECONDS).await;
                tick.notify();
            }
        });
    });
    tick
}

#[component]
pub fn RunProgress(listed: Signal<ListedRun>, run_state: OpenRun) -> impl IntoView {
    let tab_runs = expect_context::<TabRuns>();
    let saved = expect_context::<SavedRuns>();
    let models = expect_context::<Models>();
    let tick = ticker();
    let (id, by_batch) = listed.with_untracked(|listed| (StoredValue::new(listed.run.id.clone()), listed.run.by_batch));
    let is_local = listed.read_untracked().run.method.is_local();
    let phase = Memo::new(move |_| tab_runs.phase_of(&id.read_value()));
    let may_spend = move || phase.get().is_some_and(|phase| phase.may_spend());
    let is_busy = move || phase.get().is_some_and(|phase| phase.is_busy());
    let session = move || tab_runs.runs().session(&id.read_value());
    let counted = Memo::new(move |_| {
        tick.track();
        phase.track();
        run_state.get().map(|run_state| run_state.borrow().results().tally())
    });
    let tally = move || counted.get().unwrap_or_default();
    let headline = move || {
        tick.track();
        match (phase.get(), counted.get()) {
            (Some(RunPhase::Running), _) if session().is_some_and(|session| session.client.backing_off() > 0.0) => {
                t!("run.backing-off")
            }
            (phase, tally) if tally.is_some() || may_spend() => {
                state(phase.as_ref(), &listed.read(), tally.unwrap_or_default())
            }
            _ => String::new(),
        }
    };
    let figures = move || {
        tick.track();
        let shared = run_state.get()?;
        let limits = listed.read().run.limits;
        let tally = tally();
        let run_state = shared.borrow();
        let counts = [
            (Status::Invalid, run_state.results().count(Status::Invalid)),
            (Status::Missing, tally.missing),
            (Status::Pending, tally.pending),
        ];
        let mut parts = vec![answered(tally)];
        for (status, count) in counts {
            if count > 0 {
                parts.push([status.name(), grouped(count)].join(": "));
            }
        }
        if !is_local {
            parts.push(spending_in_words(run_state.spending(), &limits));
            parts.push(cap_in_words(run_state.committed(), &limits));
        }
        if run_state.doubtful().calls > 0 {
            parts.push(t!("run.doubtful", count = grouped(run_state.doubtful().calls)));
        }
        if let Some(session) = session() {
            if let Some(seconds) = session.seconds_left(tally.pending)
                && is_busy()
            {
                parts.push(time_left(seconds));
            }
            let refused = session.client.refused_fields();
            if !refused.is_empty() {
                parts.push(t!("run.refused", fields = refused.join(", ")));
            }
        }
        Some(parts.join(" · "))
    };
    let tab_model = expect_context::<TabModel>();
    let trouble = move || match phase.get()? {
        RunPhase::Offline(failure) | RunPhase::Stopped(Ok(Stop::Failed(failure))) => {
            let stored = listed.read().run.endpoint.provider;
            let provider = session().map_or(stored, |session| session.client.endpoint.provider);
            Some(failure.advice(provider))
        }
        RunPhase::Stopped(Err(RunError::Local(Trouble::NotDownloaded))) if tab_model.is_ready.get() => None,
        RunPhase::Stopped(Err(RunError::Elsewhere)) if tab_runs.elsewhere.get().is_none() => None,
        RunPhase::Stopped(Err(problem)) => Some(problem.to_string()),
        _ => None,
    };
    let why_capped = move || {
        let is_by_size =
            phase.get() == Some(RunPhase::Stopped(Ok(Stop::Cap))) && listed.read().run.limits.unit != Unit::Calls;
        let reply_cap = models.connection.get().filter(|_| is_by_size)?.endpoint.max_tokens;
        Some(t!("run.why-capped", reply = grouped(reply_cap as usize)))
    };
    let done = move || {
        let Tally { answered, missing, .. } = tally();
        (answered + missing).to_string()
    };
    view! {
        <div class="row spread">
            <p class="state" role="status" aria-label=t!("run.state")>{headline}</p>
            <div class="row">
                <Show when=may_spend><Button kind="primary" on_press=move || tab_runs.runs().pause()>{t!("run.pause")}</Button></Show>
                <Show when=move || is_busy() && !is_local><Button on_press=move || tab_runs.runs().cancel()>{t!("common.cancel")}</Button></Show>
                <Show when=move || { !is_busy() && tally().pending > 0 }>
                    <Button kind=if by_batch { "quiet" } else { "primary" } submits=true on_press=move || tab_runs.start(id.get_value(), Ask::Resume)>
                        {if by_batch { t!("run.go-live") } else { t!("run.resume") }}
                    </Button>
                </Show>
                <Show when=move || { !is_busy() && !by_batch && !is_local && tally().missing > 0 }>
                    <Button submits=true on_press=move || tab_runs.start(id.get_value(), Ask::Retry)>{t!("run.retry")}</Button>
                </Show>
                <Show when=move || !is_local><SettingsButton /></Show>
                <Button kind="quiet" on_press=move || saved.export(listed.get().run)>{t!("runs.export")}</Button>
            </div>
        </div>
        <progress aria-label=t!("run.progress") max=move || tally().all().max(1).to_string() value=done></progress>
        <p class="note figures">{figures}</p>
        <p class="note">{why_capped}</p>
        <Refusal text=Signal::derive(trouble) />
    }
}

fn time_left(seconds: usize) -> String {
    t!("run.time-left", duration = duration(seconds as f64))
}
