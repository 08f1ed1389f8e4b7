//! How far a run is, what it has spent, and the buttons that move it on.

use hidden_profile_core::{
    app::{
        local::{forecast::duration, status::Trouble},
        runs::{
            Ask, Listed,
            limits::{cap_in_words, spending_in_words},
            phase::{Phase, RunError},
        },
    },
    report::study::answered,
    runner::{driver::Stop, spending::Unit},
    study::outcome::{Status, Tally},
    t,
    text::{Choice, number::grouped},
};
use leptos::prelude::*;

use super::{
    listing::{SavedRuns, state},
    trials::OpenLedger,
};
use crate::{
    browser::clock,
    ui::{
        asking::SettingsButton,
        components::{Button, Refusal},
        state::{job::Job, models::Models, reader::Reader, runs::RunDesk},
    },
};

const TICK_MILLISECONDS: f64 = 250.0;

/// Fires while a run is spending, and at each change of phase. A ledger changes too often to be a signal itself.
pub fn ticker() -> Trigger {
    let (desk, tick, job) = (expect_context::<RunDesk>(), Trigger::new(), Job::new());
    Effect::new(move || {
        let goes_on = desk.may_spend();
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
pub fn RunProgress(listed: Signal<Listed>, ledger: OpenLedger) -> impl IntoView {
    let (desk, saved, models, tick) =
        (expect_context::<RunDesk>(), expect_context::<SavedRuns>(), expect_context::<Models>(), ticker());
    let (id, by_batch) = listed.with_untracked(|listed| (StoredValue::new(listed.run.id.clone()), listed.run.by_batch));
    let is_local = listed.read_untracked().run.method.is_local();
    let phase = Memo::new(move |_| desk.phase_of(&id.read_value()));
    let may_spend = move || phase.get().is_some_and(|phase| phase.may_spend());
    let is_busy = move || phase.get().is_some_and(|phase| phase.is_busy());
    let session = move || desk.runs().session(&id.read_value());
    let counted = Memo::new(move |_| {
        tick.track();
        phase.track();
        ledger.get().map(|ledger| ledger.borrow().results().tally())
    });
    let tally = move || counted.get().unwrap_or_default();
    let headline = move || {
        tick.track();
        match (phase.get(), counted.get()) {
            (Some(Phase::Running), _) if session().is_some_and(|session| session.client.backing_off() > 0.0) => {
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
        let (shared, limits, tally) = (ledger.get()?, listed.read().run.limits, tally());
        let ledger = shared.borrow();
        let counts = [
            (Status::Invalid, ledger.results().count(Status::Invalid)),
            (Status::Missing, tally.missing),
            (Status::Pending, tally.pending),
        ];
        let mut parts = vec![answered(tally)];
        parts.extend(
            counts
                .iter()
                .filter(|(_, count)| *count > 0)
                .map(|(status, count)| [status.name(), grouped(*count)].join(": ")),
        );
        if !is_local {
            parts.extend([spending_in_words(ledger.spending(), &limits), cap_in_words(ledger.committed(), &limits)]);
        }
        parts.extend(
            (ledger.doubtful().calls > 0).then(|| t!("run.doubtful", count = grouped(ledger.doubtful().calls))),
        );
        if let Some(session) = session() {
            let refused = session.client.refused_fields();
            parts.extend(session.seconds_left(tally.pending).filter(|_| is_busy()).map(time_left));
            parts.extend((!refused.is_empty()).then(|| t!("run.refused", fields = refused.join(", "))));
        }
        Some(parts.join(" · "))
    };
    let reader = expect_context::<Reader>();
    let trouble =
        move || match phase.get()? {
            Phase::Offline(failure) | Phase::Stopped(Ok(Stop::Failed(failure))) => Some(failure.advice(
                session().map_or(listed.read().run.endpoint.provider, |session| session.client.endpoint.provider),
            )),
            Phase::Stopped(Err(RunError::Local(Trouble::NotDownloaded))) if reader.is_ready.get() => None,
            Phase::Stopped(Err(RunError::Elsewhere)) if desk.elsewhere.get().is_none() => None,
            Phase::Stopped(Err(problem)) => Some(problem.to_string()),
            _ => None,
        };
    let why_capped = move || {
        let is_by_size =
            phase.get() == Some(Phase::Stopped(Ok(Stop::Cap))) && listed.read().run.limits.unit != Unit::Calls;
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
                <Show when=may_spend><Button kind="primary" on_press=move || desk.runs().pause()>{t!("run.pause")}</Button></Show>
                <Show when=move || is_busy() && !is_local><Button on_press=move || desk.runs().cancel()>{t!("common.cancel")}</Button></Show>
                <Show when=move || { !is_busy() && tally().pending > 0 }>
                    <Button kind=if by_batch { "quiet" } else { "primary" } submits=true on_press=move || desk.start(id.get_value(), Ask::Resume)>
                        {if by_batch { t!("run.go-live") } else { t!("run.resume") }}
                    </Button>
                </Show>
                <Show when=move || { !is_busy() && !by_batch && !is_local && tally().missing > 0 }>
                    <Button submits=true on_press=move || desk.start(id.get_value(), Ask::Retry)>{t!("run.retry")}</Button>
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
