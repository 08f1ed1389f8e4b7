//! Which real model decides, if any.

use std::{path::PathBuf, rc::Rc, sync::Arc};

use anyhow::{Result, bail, ensure};
use app::{
    models::Connection,
    runs::{Ask, Limits, Run, setup::new_run},
};
use engine::Choice;
use llm::{Method, live::Talk, scoring::Scorer};
use study::Plan;

use super::run_file::OpenFile;
#[cfg(feature = "local-model")]
use crate::local_model;
use crate::{files, server::ServerArguments};

#[derive(clap::Args)]
#[command(next_help_heading = "Real models (without --model or --reader, a simulated decider decides)")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("real").multiple(true), group = clap::ArgGroup::new("served").multiple(true))]
pub struct DeciderArguments {
    #[command(flatten)]
    server: ServerArguments,
    /// The model on that server that decides
    #[arg(long, groups = ["real", "served"], requires = "base_url")]
    model: Option<String>,
    /// The model on that server that says which facts each talk and each memory states. Without one, that is estimated
    #[arg(long, value_name = "MODEL", groups = ["real", "served"], requires = "base_url")]
    judge: Option<String>,
    /// Stop when the run has made this many calls, earlier ones included. More than 1,000 need it, or a yes at a terminal
    #[arg(long, value_name = "N", requires = "real")]
    pub max_calls: Option<u32>,
    /// Print the estimate, and send nothing
    #[arg(long, requires = "served")]
    pub dry_run: bool,
    /// Pay again for the replies that were no result, as when they were cut off or timed out
    #[arg(long, requires = "run")]
    retry: bool,
    /// Let FLAN-T5 decide on this machine. The first use downloads 1 GB
    #[cfg(feature = "local-model")]
    #[arg(long = "reader", group = "real", conflicts_with = "served", value_name = "SIZE", num_args = 0..=1, require_equals = true, default_missing_value = "base")]
    local_model: Option<local_model::Size>,
    /// Keep the replies here, and not in a new file in this folder. The same command then resumes, and the page opens the file
    #[arg(long, value_name = "FILE", requires = "real")]
    pub run: Option<PathBuf>,
}

pub struct Decider {
    pub run: Run,
    pub file: OpenFile,
    pub connection: Option<Connection>,
    pub scorer: Option<Rc<dyn Scorer>>,
    pub concurrency: Option<usize>,
}

impl DeciderArguments {
    pub fn choose(&self, plan: &Arc<Plan>) -> Result<Option<Decider>> {
        #[cfg(feature = "local-model")]
        if let Some(size) = self.local_model {
            let (run, scorer) = local_model::prepare_run(plan, size)?;
            return Ok(Some(Decider { scorer: Some(scorer), ..self.open(run)? }));
        }
        let Some(connection) = self.connection()? else { return Ok(None) };
        let method = self.method(&connection.endpoint.model, plan)?;
        let run = new_run(plan.clone(), Talk::Scripted, method, Limits::default(), connection.clone(), files::stamp());
        Ok(Some(Decider { connection: Some(connection), ..self.open(run)? }))
    }

    fn method(&self, model: &str, plan: &Plan) -> Result<Method> {
        let Some(judge) = self.judge.as_deref().map(str::trim) else { return Ok(Method::new(model)) };
        ensure!(!judge.is_empty(), "--judge is empty");
        let policies = &plan.design.policies;
        ensure!(
            policies.iter().any(|policy| policy.writes_text()),
            "--judge needs a pipeline or a memory of your own, or a summary"
        );
        if self.model.is_some() {
            return Ok(Method { judge: Some(judge.to_owned()), ..Method::new(model) });
        }
        if let Some(policy) = policies.iter().find(|policy| policy.needs_model()) {
            bail!("the policy “{}” needs a real model. Add --model", policy.id());
        }
        Ok(Method::judging(judge))
    }

    fn open(&self, run: Run) -> Result<Decider> {
        let file = OpenFile::open(self.run.as_deref(), &run)?;
        Ok(Decider { run, file, connection: None, scorer: None, concurrency: self.server.concurrency() })
    }

    pub fn ask(&self) -> Ask {
        if self.retry { Ask::Retry } else { Ask::RetryUnpaid }
    }

    fn connection(&self) -> Result<Option<Connection>> {
        self.model.as_ref().or(self.judge.as_ref()).map(|model| self.server.connection(model)).transpose()
    }
}
