//! Drives a run with a real decider, through the same `Runs` as the page.

use std::{any::Any, fs, path::PathBuf, pin::pin, rc::Rc, time::Duration};

use anyhow::{Context, Error, Result, anyhow};
use app::{
    local_model::Trouble,
    models::Advice,
    runs::{Ask, Host, Run, RunError, RunPhase, RunState, Runs, Stop, spending_in_words},
    shared::{
        storage::{Records, Stamp},
        text::number::grouped,
    },
    studies::Study,
    t,
};
use engine::Unhurried;
use futures::{
    FutureExt,
    executor::block_on,
    future::{LocalBoxFuture, select},
};
use llm::{Method, Transport, scoring::Scorer};
use study::Status;

use super::{decider::Decider, run_file::OpenFile};
use crate::{files, http::Http, interrupt::Watch, progress, terminal};

const LOOK_EVERY: Duration = Duration::from_millis(100);

struct Program {
    base_url: String,
    scorer: Option<Rc<dyn Scorer>>,
}

pub struct Driven {
    /// As far as it got.
    pub study: Study,
    /// Why it is unfinished, if it is.
    pub ending: Result<()>,
}

/// `drafts` hold memories that the run now has.
pub fn drive(decider: Decider, ask: Ask, drafts: &[PathBuf]) -> Result<Driven> {
    let Decider { run, mut file, connection, scorer, concurrency } = decider;
    let (run, store) = file.begin(run)?;
    for draft in drafts {
        _ = fs::remove_file(draft);
    }
    terminal::remark(&format!("Replies go to {}.", file.path.display()));

    let host = Program { base_url: run.endpoint.base_url.clone(), scorer };
    let runs = Runs::new(Rc::new(Records::new(Box::new(store))), Box::new(host));
    runs.set_concurrency(concurrency);
    let driving = pin!(runs.drive(&run.id, ask, connection, &Unhurried));
    let watching = pin!(watch(&runs, &run));
    let driven = block_on(select(driving, watching).map(|first| first.factor_first().0));
    driven.map_err(|problem| Error::msg(problem.to_string()))?;

    let current = runs.current().context("the run did not start")?;
    let stop = reason_for(current.phase, &run);
    let session = current.session.with_context(|| stop.clone().unwrap_or_default())?;
    account(&session.run_state.borrow(), &file);
    let problem = stop.or_else(|| first_cause(&session.run_state.borrow()));
    let study = block_on(Study::of_run(&session.run_state, true, &Unhurried));
    let ending = match problem {
        Some(problem) => Err(anyhow!("the study is unfinished: {problem}")),
        None => Ok(()),
    };
    Ok(Driven { study, ending })
}

/// Says what was spent, where the replies are, and how to go on.
fn account(run_state: &RunState, file: &OpenFile) {
    let mut spent = spending_in_words(run_state.spending(), &run_state.run.limits);
    if run_state.doubtful().calls > 0 {
        spent = [spent, t!("run.doubtful", count = grouped(run_state.doubtful().calls))].join("; ");
    }
    terminal::remark(&format!("Spent so far: {spent}."));

    let invalid = run_state.results().count(Status::Invalid);
    if invalid > 0 {
        terminal::remark(&format!(
            "Replies that twice picked no option plainly, and count as wrong: {}.",
            grouped(invalid)
        ));
    }

    let path = file.path.display();
    if run_state.committed().calls == 0 && run_state.run.commands.is_empty() && !file.is_chosen {
        _ = fs::remove_file(&file.path);
    } else if run_state.results().tally().is_whole() {
        terminal::remark(&format!("The replies are kept in {path}"));
    } else {
        terminal::remark(&format!("The replies are kept. To go on, the command needs --run {path}"));
    }
    if run_state.missing_calls().len() > run_state.unpaid_missing_calls().len() {
        terminal::remark("To pay again for the calls that gave no result, it also needs --retry");
    }
}

/// Shows the progress and acts on Ctrl+C, until it is dropped.
async fn watch(runs: &Runs, run: &Run) -> Result<(), RunError> {
    let watch = Watch::begin();
    let trials = run.plan.trials();
    let mut seen = 0;
    let bar = progress::bar("Deciding", trials);
    loop {
        let presses = watch.presses();
        if presses != seen {
            seen = presses;
            if presses == 1 {
                bar.suspend(|| {
                    terminal::remark("Waiting for the calls that are out, which are paid for. Ctrl+C again drops them.")
                });
                runs.pause();
            } else {
                runs.cancel();
            }
        }
        if let Some(session) = runs.session(&run.id).filter(|_| !bar.is_hidden()) {
            bar.set_position((trials - session.run_state.borrow().results().tally().pending) as u64);
        }
        async_io::Timer::after(LOOK_EVERY).await;
    }
}

/// Why it stopped early.
fn reason_for(phase: RunPhase, run: &Run) -> Option<String> {
    Some(match phase {
        RunPhase::Stopped(Ok(Stop::Finished)) => return None,
        RunPhase::Stopped(Ok(Stop::Cap)) => {
            let cap = run.limits.cap.unwrap_or_default() as usize;
            format!("it reached its cap of {} calls, which --max-calls sets", grouped(cap))
        }
        RunPhase::Offline(failure) if failure.detail.is_empty() => format!("cannot reach {}", run.endpoint.base_url),
        RunPhase::Offline(failure) => format!("cannot reach {}: {}", run.endpoint.base_url, failure.detail),
        RunPhase::Stopped(Ok(Stop::Failed(failure))) => failure.advice(run.endpoint.provider),
        RunPhase::Stopped(Err(problem)) => problem.to_string(),
        _ => "it was interrupted".to_owned(),
    })
}

fn first_cause(run_state: &RunState) -> Option<String> {
    let first = run_state.causes().into_iter().next()?;
    Some(t!("run.cause", count = grouped(first.calls), cause = first.failure.advice(run_state.run.endpoint.provider)))
}

impl Host for Program {
    /// The run's file is locked already.
    fn lock<'a>(&'a self, _: &'a str) -> LocalBoxFuture<'a, Result<Box<dyn Any>, RunError>> {
        std::future::ready(Ok(Box::new(()) as Box<dyn Any>)).boxed_local()
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(Http::to(&self.base_url))
    }

    fn scorer<'a>(&'a self, _: &'a Method) -> LocalBoxFuture<'a, Result<Rc<dyn Scorer>, Trouble>> {
        std::future::ready(self.scorer.clone().ok_or(Trouble::NotDownloaded)).boxed_local()
    }

    fn stamp(&self) -> Stamp {
        files::stamp()
    }

    fn changed(&self) {}
}
