//! One run: its progress, its controls, and its results as they fill in.

use std::{cell::RefCell, rc::Rc};

use super::{
    Tab, audit, batch, launch, publish,
    results::{self, OpenLedger, Shown, Source, Study},
    run_link, saved, tabs,
};
use crate::{
    browser::clock,
    engine::{pace::Pace, policy::Needs},
    formats::study_link,
    llm::live::Talk,
    report::{Block, Section, findings, study::Focus},
    runner::{driver::Stop, ledger::Ledger, run::Run},
    study::outcome::Status,
    text::number::grouped,
    ui::{prelude::*, state::runs},
};

const PROGRESS_MILLISECONDS: f64 = 250.0;
const RESULTS_MILLISECONDS: f64 = 1500.0;

pub fn view(id: String, tab: RwSignal<Tab>) -> AnyView {
    let own_link = run_link(&id);
    publish(move || own_link.clone(), tab);
    let (run, failure, job) = (RwSignal::new(None::<Run>), RwSignal::new(None), Job::new());
    job.start(async move |_| {
        match app().runs.reload().await.and_then(|()| app().runs.find(&id).ok_or_else(|| t!("run.unknown"))) {
            Ok(found) => run.set(Some(found)),
            Err(problem) => failure.set(Some(problem)),
        }
    });
    let back = move || {
        let design = run.get().map(|run| run.plan.design.clone()).unwrap_or_default();
        link(
            "",
            t!("run.back"),
            app().navigation.in_language(study_link::write(&design).with("show", Tab::Runs.id())).to_string(),
        )
    };
    let title = html! {
        <h1 tabindex="-1">
            {live_text(move || run.get().map_or_else(|| t!("study.title"), |run| saved::name(&run)))}
        </h1>
    };
    all(vec![
        group("page-head", vec![title, paragraph("", live(back))]),
        problem(failure),
        when(move || run.read().is_some(), move || run.get().map_or_else(nothing, |run| opened(run, tab))),
    ])
}

fn opened(run: Run, tab: RwSignal<Tab>) -> AnyView {
    let (runs, id) = (&app().runs, run.id.clone());
    let run = Memo::new_with_compare(move |_| runs.find(&id).unwrap_or_else(|| run.clone()), |_, _| true);
    let (ledger, study): (OpenLedger, Shown) = (RwSignal::new_local(None), RwSignal::new(None));
    let is_current = Memo::new(move |_| runs.current.get() == run.get().id);
    let is_running = Memo::new(move |_| is_current.get() && runs.is_busy());
    let (loading, analysing) = (Job::new(), Job::new());

    let load = move || {
        loading.start(async move |pace| match runs::read_ledger(&run.get_untracked(), pace).await {
            Ok(read) => ledger.set(Some(Rc::new(RefCell::new(read)))),
            Err(problem) => app().notices.refuse(problem),
        });
    };
    watch(move || {
        match runs.session.get().filter(|_| is_current.get() && (is_running.get() || ledger.read_untracked().is_some()))
        {
            Some(session) => {
                loading.cancel();
                ledger.set(Some(session.ledger.clone()));
            }
            None if ledger.read_untracked().is_none() && !is_running.get() => load(),
            None => {}
        }
    });
    watch(move || {
        let (Some(ledger), is_running) = (ledger.get(), is_running.get()) else { return };
        analysing.start(async move |pace| {
            loop {
                let began = clock::now();
                study.set(Some(Arc::new(snapshot(&run.get_untracked(), &ledger, !is_running, pace).await)));
                if !is_running {
                    break;
                }
                // The tables never take more than a fifth of the page's time.
                clock::sleep(RESULTS_MILLISECONDS.max(4.0 * (clock::now() - began))).await;
            }
        });
    });

    let is_audit = move || usize::from(tab.get() == Tab::Audit);
    all(vec![
        group(
            "panel run",
            vec![
                loading.view(t!("run.loading")),
                progress(run, ledger, is_current, is_running),
                details(words(t!("run.limits")), move || {
                    launch::limit_fields(bind(
                        move || run.get().limits,
                        move |limits| runs.set_limits(run.get_untracked().id, limits),
                    ))
                }),
                details(words(t!("batch.title")), move || batch::view(run, Arc::new(load))),
            ],
        ),
        tabs(&[Tab::Results, Tab::Audit], tab),
        remount(is_audit, move |is_audit| {
            if is_audit == 1 { audit::view(study, Some(ledger)) } else { results::view(study, Some(ledger)) }
        }),
    ])
}

/// The results as they stand. The regression waits for a stop, since it cannot be done a slice at a time.
pub async fn snapshot(run: &Run, ledger: &RefCell<Ledger>, is_stopped: bool, pace: &dyn Pace) -> Study {
    let (outcomes, extras) = {
        let (ledger, mut extras) = (ledger.borrow(), Vec::new());
        extras.extend((run.talk != Talk::Scripted).then(|| findings::live(ledger.results(), 0)));
        let is_used = |needs: &Needs| {
            run.plan.design.policies.iter().any(|policy| policy.needs == *needs) && run.talk == Talk::Scripted
        };
        let agreement = |needs: Needs| Block::Text(findings::agreement(needs, ledger.agreement(needs)));
        let blocks: Vec<Block> =
            [Needs::ModelFilter, Needs::ModelLabels].into_iter().filter(is_used).map(agreement).collect();
        extras.extend((!blocks.is_empty()).then(|| Section { title: t!("agreement.title"), blocks }));
        extras.extend(is_stopped.then(|| findings::regression(ledger.results(), Focus::default().within(&run.plan))));
        (ledger.results().outcomes.to_vec(), extras)
    };
    Study::of(
        run.plan.clone(),
        outcomes,
        Source::Model { name: run.endpoint.model.clone(), talk: run.talk, extras },
        pace,
    )
    .await
}

fn progress(run: Memo<Run>, ledger: OpenLedger, is_current: Memo<bool>, is_running: Memo<bool>) -> AnyView {
    let (runs, tick, ticker) = (&app().runs, RwSignal::new(()), Job::new());
    watch(move || match is_running.get() {
        true => ticker.start(async move |_| {
            loop {
                clock::sleep(PROGRESS_MILLISECONDS).await;
                tick.notify();
            }
        }),
        false => ticker.cancel(),
    });
    let statuses = Memo::new(move |_| {
        tick.track();
        is_running.track();
        ledger.get().map(|ledger| ledger.borrow().results().statuses()).unwrap_or_default()
    });
    let count = move |wanted: Status| {
        statuses.get().iter().find(|(status, _)| *status == wanted).map_or(0, |(_, count)| *count)
    };
    let stop = move || runs.stop.get().filter(|_| is_current.get());
    let state = move || match runs.session.get().filter(|_| is_running.get()) {
        Some(session)
            if {
                tick.track();
                session.client.is_halted()
            } =>
        {
            t!("run.pausing")
        }
        Some(session) if session.client.backing_off() > 0.0 => t!("run.backing-off"),
        _ if is_running.get() => t!("run.running"),
        _ if ledger.read().is_none() => String::new(),
        _ if count(Status::Pending) == 0 => t!("run.finished"),
        _ if stop() == Some(Ok(Stop::Cap)) => t!("run.capped"),
        _ => t!("run.paused"),
    };
    let figures = move || {
        let Some(ledger) = ledger.get() else { return String::new() };
        let mut parts: Vec<String> =
            statuses.get().iter().map(|(status, count)| [status.name(), grouped(*count)].join(": ")).collect();
        tick.track();
        parts.push(launch::spending(ledger.borrow().spending(), &run.get().limits));
        if let Some(session) = runs.session.get().filter(|_| is_current.get()) {
            let ((began, at_first), pending, refused) =
                (session.began, count(Status::Pending), session.client.refused_fields());
            let seconds = (clock::now() - began) / 1000.0 * pending as f64 / at_first.saturating_sub(pending) as f64;
            parts.extend((is_running.get() && pending < at_first).then(|| time_left(seconds as usize)));
            parts.extend((!refused.is_empty()).then(|| t!("run.refused", fields = refused.join(", "))));
        }
        parts.join(" · ")
    };
    let trouble = maybe(move || match stop()? {
        Ok(Stop::Failed(failure)) => Some(alert(words(failure.advice(run.get().endpoint.provider)))),
        other => other.err().map(words).map(alert),
    });
    let start = move |retries_missing: bool| move || runs.start(run.get_untracked().id, retries_missing);
    let can = move |status: Status| move || !is_running.get() && count(status) > 0;
    let done = move || {
        if statuses.read().is_empty() {
            0.0
        } else {
            1.0 - count(Status::Pending) as f64 / run.get().plan.trials() as f64
        }
    };
    all(vec![
        group(
            "row spread",
            vec![
                status(t!("run.state"), "strong", live_text(state)),
                row(vec![
                    when(
                        move || is_running.get(),
                        move || {
                            all(vec![
                                primary(t!("run.pause"), || runs.pause()),
                                button(t!("common.cancel"), || runs.cancel()),
                            ])
                        },
                    ),
                    when(can(Status::Pending), move || primary(t!("run.resume"), start(false))),
                    when(can(Status::Missing), move || button(t!("run.retry"), start(true))),
                    crate::ui::widgets::errand::settings_button(),
                    quiet(t!("runs.export"), move || saved::export(run.get_untracked())),
                ]),
            ],
        ),
        progress_bar(t!("run.progress"), Arc::new(done)),
        paragraph("note figures", live_text(figures)),
        trouble,
    ])
}

fn time_left(seconds: usize) -> String {
    if seconds < 90 {
        t!("run.seconds-left", count = seconds)
    } else {
        t!("run.minutes-left", count = grouped(seconds.div_ceil(60)))
    }
}
