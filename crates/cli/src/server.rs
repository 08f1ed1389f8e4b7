//! A model's server from the command line, and its key from the environment.

use std::env;

use anyhow::{Context, Error, Result, bail, ensure};
use app::{models::Connection, shared::text::Sentence};
use engine::Choice;
use llm::{ApiKey, Endpoint, Provider, clean_base_url};

use crate::http::MAX_CONCURRENCY;

const KEY_VARIABLE: &str = "HIDDEN_PROFILE_API_KEY";

/// The command that has these also has a group `served`, of the flags that name a model.
#[derive(clap::Args)]
#[group(skip)]
pub struct ServerArguments {
    /// The model's server, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", requires = "served")]
    base_url: Option<String>,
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
}

impl ServerArguments {
    pub fn concurrency(&self) -> Option<usize> {
        self.concurrency.map(usize::from)
    }

    pub fn connection(&self, model: &str) -> Result<Connection> {
        let address = self.base_url.as_ref().context("a model needs --base-url")?;
        ensure!(!model.trim().is_empty(), "the model’s name is empty");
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
        Ok(Connection { key: self.key(&endpoint, owner)?, endpoint, ..Connection::default() })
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
