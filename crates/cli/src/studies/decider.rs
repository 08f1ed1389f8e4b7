//! Which real model decides, if any.

use std::{env, path::PathBuf, rc::Rc, sync::Arc};

use anyhow::{Context, Error, Result, bail, ensure};
use app::{
    models::Connection,
    runs::{Ask, Limits, Run, setup::new_run},
    shared::text::Sentence,
};
use engine::Choice;
use llm::{ApiKey, Endpoint, Method, Provider, clean_base_url, live::Talk, scoring::Scorer};
use study::Plan;

use super::run_file::OpenFile;
#[cfg(feature = "local-model")]
use crate::local_model;
use crate::{files, http::MAX_CONCURRENCY};

const KEY_VARIABLE: &str = "HIDDEN_PROFILE_API_KEY";

#[derive(clap::Args)]
#[command(next_help_heading = "Real models (without --model or --reader, a simulated decider decides)")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("real").multiple(true), group = clap::ArgGroup::new("served").multiple(true))]
pub struct DeciderArguments {
    /// The model's server, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", requires = "served")]
    base_url: Option<String>,
    /// The model on that server that decides
    #[arg(long, groups = ["real", "served"], requires = "base_url")]
    model: Option<String>,
    /// The model on that server that says which facts each free-text memory keeps. Without one, that is estimated
    #[arg(long, value_name = "MODEL", groups = ["real", "served"], requires = "base_url")]
    judge: Option<String>,
    /// The variable that holds the key. The default is HIDDEN_PROFILE_API_KEY, or at a provider's own address its usual one
    #[arg(long, value_name = "VARIABLE", requires = "served")]
    key_env: Option<String>,
    /// The kind of server, such as anthropic, azure or ollama, if its address does not say
    #[arg(long, requires = "served")]
    provider: Option<String>,
    /// The cap on each reply, thinking included
    #[arg(long, value_name = "N", default_value_t = Endpoint::default().max_tokens, value_parser = clap::value_parser!(u32).range(1..))]
    max_tokens: u32,
    /// How long one call may take. The default is 120 for each 2,048 of --max-tokens
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Calls at a time. The default is 4, or 1 for Ollama
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_CONCURRENCY as i64))]
    concurrency: Option<u16>,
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
        ensure!(policies.iter().any(|policy| policy.writes_text()), "--judge needs a memory of your own, or a summary");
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
        Ok(Decider { run, file, connection: None, scorer: None, concurrency: self.concurrency.map(usize::from) })
    }

    pub fn ask(&self) -> Ask {
        if self.retry { Ask::Retry } else { Ask::RetryUnpaid }
    }

    fn connection(&self) -> Result<Option<Connection>> {
        let (Some(address), Some(model)) = (&self.base_url, self.model.as_ref().or(self.judge.as_ref())) else {
            return Ok(None);
        };
        ensure!(self.model.is_none() || !model.trim().is_empty(), "--model is empty");
        let clean = |provider: Provider| {
            clean_base_url(address, provider).map_err(|problem| Error::msg(problem.sentence())).context("--base-url")
        };
        let owner = Provider::ALL.iter().copied().find(|&known| clean(known).is_ok_and(|own| own == known.base_url));
        let provider = match &self.provider {
            Some(id) => Provider::from_id(id).with_context(|| format!("--provider is one of {}", provider_ids()))?,
            None => owner.unwrap_or(Provider::CUSTOM),
        };
        let endpoint = Endpoint {
            provider,
            base_url: clean(provider)?,
            model: model.trim().to_owned(),
            max_tokens: self.max_tokens,
            own_timeout: self.timeout,
            thinking_off: false,
        };
        Ok(Some(Connection { key: self.key(&endpoint, owner)?, endpoint, ..Connection::default() }))
    }

    /// A provider's own variable is only ever sent to that provider's own address.
    fn key(&self, endpoint: &Endpoint, owner: Option<Provider>) -> Result<Option<ApiKey>> {
        let usual = owner.filter(|owner| owner.needs_key).map(|owner| format!("{}_API_KEY", owner.id().to_uppercase()));
        let variables = match &self.key_env {
            Some(own) => vec![own.clone()],
            None => [KEY_VARIABLE.to_owned()].into_iter().chain(usual).collect(),
        };
        match variables.iter().find_map(|variable| env::var(variable).ok().filter(|key| !key.trim().is_empty())) {
            Some(key) => ApiKey::parse(&key, &endpoint.base_url).map_err(|problem| Error::msg(problem.sentence())),
            // Its value is not repeated, in case the key itself was given there.
            None if self.key_env.is_some() => bail!("--key-env takes a variable's name, and that one is not set"),
            None if endpoint.provider.needs_key => {
                bail!("this server needs a key. Put it in {}", variables.join(" or "))
            }
            None => Ok(None),
        }
    }
}

fn provider_ids() -> String {
    Provider::ALL.iter().map(|provider| provider.id()).collect::<Vec<_>>().join(", ")
}
