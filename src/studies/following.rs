//! Keeps an open run's state and results current.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use app::{
    runs::{ListedRun, RunStateSource},
    studies::Study,
    t,
};
use leptos::prelude::*;

use super::trials::Shown;
use crate::{
    browser::clock,
    memories::SavedCorrections,
    runs::tab_runs::{OpenRun, TabRuns},
    shared::{Job, Notices},
};

const RESULTS_MILLISECONDS: f64 = 1500.0;

pub fn follow_run_state(listed: Signal<ListedRun>, is_busy: Memo<bool>) -> (OpenRun, Job) {
    let tab_runs = expect_context::<TabRuns>();
    let notices = expect_context::<Notices>();
    let run_state = RwSignal::new_local(None);
    let job = Job::new();
    let session = move || tab_runs.runs().session(&listed.read_untracked().run.id);
    let source = Memo::new(move |_| {
        tab_runs.current.track();
        listed.read().run_state_source(session().map(|session| session.turn.number), is_busy.get())
    });
    Effect::new(move || match (source.get(), session()) {
        (RunStateSource::Session(_), Some(session)) => {
            job.cancel();
            run_state.set(Some(session.run_state.clone()));
        }
        (RunStateSource::Session(_), None) => {}
        (RunStateSource::Stored(_), _) => {
            job.start(async move |pace| match tab_runs.runs().open(&listed.get_untracked().run, pace).await {
                Ok(opened) => {
                    if let Some(key) = opened.damaged.first() {
                        notices.refuse(t!(
                            "storage.damaged",
                            count = opened.damaged.len(),
                            key = key,
                            cause = t!("run.asked-again")
                        ));
                    }
                    run_state.set(Some(Rc::new(RefCell::new(opened.run_state))));
                }
                Err(problem) => notices.refuse(problem.to_string()),
            })
        }
    });
    (run_state, job)
}

pub fn follow_results(run_state: OpenRun, is_busy: Memo<bool>) -> Shown {
    let study = RwSignal::new(None);
    let corrections = expect_context::<SavedCorrections>().all;
    let job = Job::new();
    Effect::new(move || {
        let (Some(run_state), is_busy) = (run_state.get(), is_busy.get()) else { return };
        let corrections = corrections.get();
        job.start(async move |pace| {
            loop {
                let began = clock::now();
                run_state.borrow_mut().correct(&corrections);
                study.set(Some(Arc::new(Study::of_run(&run_state, !is_busy, pace).await)));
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
        run_state: Some(run_state),
        is_stale: Signal::derive(move || !is_busy.get() && job.is_running()),
    }
}
