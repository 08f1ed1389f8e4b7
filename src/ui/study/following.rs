//! Keeps an open run's ledger and results current.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use hidden_profile_core::{
    app::{
        runs::{LedgerSource, Listed},
        study::Study,
    },
    t,
};
use leptos::prelude::*;

use super::trials::{OpenLedger, Shown};
use crate::{
    browser::clock,
    ui::state::{job::Job, notices::Notices, runs::RunDesk},
};

const RESULTS_MILLISECONDS: f64 = 1500.0;

pub fn follow_ledger(listed: Signal<Listed>, is_busy: Memo<bool>) -> (OpenLedger, Job) {
    let (desk, notices, ledger, job) =
        (expect_context::<RunDesk>(), expect_context::<Notices>(), RwSignal::new_local(None), Job::new());
    let session = move || desk.runs().session(&listed.read_untracked().run.id);
    let source = Memo::new(move |_| {
        desk.current.track();
        listed.read().ledger_source(session().map(|session| session.turn.number), is_busy.get())
    });
    Effect::new(move || match (source.get(), session()) {
        (LedgerSource::Session(_), Some(session)) => {
            job.cancel();
            ledger.set(Some(session.ledger.clone()));
        }
        (LedgerSource::Session(_), None) => {}
        (LedgerSource::Stored(_), _) => {
            job.start(async move |pace| match desk.runs().open(&listed.get_untracked().run, pace).await {
                Ok(opened) => {
                    if let Some(key) = opened.damaged.first() {
                        notices.refuse(t!(
                            "storage.damaged",
                            count = opened.damaged.len(),
                            key = key,
                            cause = t!("run.asked-again")
                        ));
                    }
                    ledger.set(Some(Rc::new(RefCell::new(opened.ledger))));
                }
                Err(problem) => notices.refuse(problem.to_string()),
            })
        }
    });
    (ledger, job)
}

pub fn follow_results(ledger: OpenLedger, is_busy: Memo<bool>) -> Shown {
    let (study, job) = (RwSignal::new(None), Job::new());
    Effect::new(move || {
        let (Some(ledger), is_busy) = (ledger.get(), is_busy.get()) else { return };
        job.start(async move |pace| {
            loop {
                let began = clock::now();
                study.set(Some(Arc::new(Study::of_run(&ledger, !is_busy, pace).await)));
                if !is_busy {
                    break;
                }
                // The tables never take more than a fifth of the page's time.
                clock::sleep(RESULTS_MILLISECONDS.max(4.0 * (clock::now() - began))).await;
            }
        });
    });
    Shown {
        study: study.into(),
        ledger: Some(ledger),
        is_stale: Signal::derive(move || !is_busy.get() && job.is_running()),
    }
}
