//! Drives a run with a real decider, through the same `Runs` as the page.

use std::{any::Any, fs, pin::pin, rc::Rc, time::Duration};

use anyhow::{Context, Error, Result, bail};
use futures::{
    FutureExt,
    executor::block_on,
    future::{LocalBoxFuture, select},
};
use hidden_profile_core::{
    app::{
        Stamp,
        local::status::Trouble,
        records::Records,
        runs::{
            Ask, Host, Runs,
            limits::spending_in_words,
            phase::{Phase, RunError},
        },
        study::Study,
    },
    engine::pace::Unhurried,
    llm::{failure::Cause, memories::Memories, method::Method, scoring::Scorer, transport::Transport},
    runner::{driver::Stop, experiment::Experiment, forecast::forecast_of},
    study::outcome::Tally,
};

use super::{decider::Decider, run_file::RunFile};
use crate::{files, http::Http, interrupt::Watch, progress, terminal};

const LOOK_EVERY: Duration = Duration::from_millis(100);

/// How a run stopped, and where its replies are.
pub struct Ending {
    problem: Option<String>,
    file: RunFile,
    has_replies: bool,
}

struct Program {
    scorer: Option<Rc<dyn Scorer>>,
}

pub fn drive(
    Decider { experiment, file, connection, scorer, concurrency }: Decider,
    memories: &Memories,
) -> Result<(Study, Ending)> {
    let mut experiment = experiment.with_memories(memories);
    let runs = Runs::new(Rc::new(Records::new(Box::new(file.begin(&mut experiment)?))), Box::new(Program { scorer }));
    runs.set_concurrency(concurrency);
    let (id, limits) = (&experiment.run.id, &experiment.run.limits);
    let expected = spending_in_words(block_on(forecast_of(&experiment, &Unhurried)), limits);
    terminal::remark(&format!("The whole run takes about {expected}. Replies go to {}.", file.path.display()));

    let (driving, watching) = (runs.drive(id, Ask::Retry, connection, &Unhurried), watch(&runs, &experiment));
    let driven = block_on(select(pin!(driving), pin!(watching)).map(|first| first.factor_first().0));
    driven.map_err(|problem| Error::msg(problem.to_string()))?;
    let current = runs.current().context("the run did not start")?;
    let problem = problem_of(current.phase, &experiment);
    let ledger = &current.session.with_context(|| problem.clone().unwrap_or_default())?.ledger.clone();
    let (spending, has_failures) = (ledger.borrow().spending(), !ledger.borrow().causes().is_empty());
    terminal::remark(&format!("Spent so far: {}.", spending_in_words(spending, limits)));
    let problem = problem.or_else(|| has_failures.then(|| "some calls failed".to_owned()));
    let study = block_on(Study::of_run(&experiment, ledger, true, &Unhurried));
    Ok((study, Ending { problem, file, has_replies: spending.calls > 0 }))
}

/// Shows the progress and acts on Ctrl+C, until it is dropped.
async fn watch(runs: &Runs, experiment: &Experiment) -> Result<(), RunError> {
    let (watch, trials, mut seen) = (Watch::begin(), experiment.run.plan.trials(), 0);
    let bar = progress::bar("Deciding", trials);
    loop {
        match watch.presses() {
            presses if presses == std::mem::replace(&mut seen, presses) => {}
            1 => {
                bar.suspend(|| {
                    terminal::remark("Waiting for the calls that are out, which are paid for. Ctrl+C again drops them.")
                });
                runs.pause();
            }
            _ => runs.cancel(),
        }
        if let Some(session) = runs.session(&experiment.run.id).filter(|_| !bar.is_hidden()) {
            bar.set_position((trials - Tally::of(session.ledger.borrow().results().outcomes).pending) as u64);
        }
        async_io::Timer::after(LOOK_EVERY).await;
    }
}

fn problem_of(phase: Phase, experiment: &Experiment) -> Option<String> {
    let endpoint = &experiment.run.endpoint;
    Some(match phase {
        Phase::Stopped(Ok(Stop::Finished)) => return None,
        Phase::Stopped(Ok(Stop::Cap)) => "the run reached --max-calls".to_owned(),
        // The page's advice for these two is about browsers.
        Phase::Offline(_) => format!("cannot reach {}", endpoint.base_url),
        Phase::Stopped(Ok(Stop::Failed(failure))) if failure.cause == Cause::Storage => {
            "a reply could not be written to the run's file".to_owned()
        }
        Phase::Stopped(Ok(Stop::Failed(failure))) => failure.advice(endpoint.provider),
        Phase::Stopped(Err(problem)) => problem.to_string(),
        _ => "it was interrupted".to_owned(),
    })
}

impl Ending {
    pub fn check(&self) -> Result<()> {
        self.problem.as_ref().map_or(Ok(()), |problem| bail!("the study is unfinished: {problem}"))
    }

    /// The replies stay until the study has been written and judged.
    pub fn close(self, is_done: bool) {
        if self.file.is_spare && (is_done || !self.has_replies) {
            _ = fs::remove_file(&self.file.path);
        } else if !is_done {
            terminal::remark(&format!(
                "Every reply is kept. To go on, the command needs --run {}",
                self.file.path.display()
            ));
        }
    }
}

impl Host for Program {
    /// The run's file is locked already.
    fn lock<'a>(&'a self, _: &'a str) -> LocalBoxFuture<'a, Result<Box<dyn Any>, RunError>> {
        std::future::ready(Ok(Box::new(()) as Box<dyn Any>)).boxed_local()
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(Http::new())
    }

    fn scorer<'a>(&'a self, _: &'a Method) -> LocalBoxFuture<'a, Result<Rc<dyn Scorer>, Trouble>> {
        std::future::ready(self.scorer.clone().ok_or(Trouble::NotDownloaded)).boxed_local()
    }

    fn stamp(&self) -> Stamp {
        files::stamp()
    }

    fn changed(&self) {}
}
