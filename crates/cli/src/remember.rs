//! The `remember` command: discussions come in on standard input, and their memories go out as each is ready.

use std::{
    cell::RefCell,
    collections::HashMap,
    io::{self, BufRead, BufReader, Write},
    rc::Rc,
};

use anyhow::{Context, Error, Result, bail, ensure};
use app::{
    memories::memory_file::{read_case, write_line},
    models::Advice,
    runs::MOST_UNASKED_CALLS,
    shared::text::number::grouped,
};
use blocking::Unblock;
use futures::{
    FutureExt, StreamExt, TryStreamExt,
    executor::block_on,
    future::{LocalBoxFuture, Shared},
};
use llm::{
    Blocked, Call, CallKey, Client, Given, Method, Patience, Replies, Reply, ReplyLookup,
    failure::{Cause, Failure},
    remember::{Remembered, Talked},
};

#[cfg(feature = "local-model")]
use crate::local_model;
use crate::{http::Http, server::ServerArguments, terminal};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("served"), group = clap::ArgGroup::new("labeller").required(true))]
pub struct RememberArguments {
    /// The model that takes out the claims and labels them
    #[arg(long, groups = ["served", "labeller"], requires = "base_url")]
    model: Option<String>,
    /// Let FLAN-T5 label each sentence on this machine. The first use downloads 1 GB
    #[cfg(feature = "local-model")]
    #[arg(long = "reader", group = "labeller", value_name = "SIZE", num_args = 0..=1, require_equals = true, default_missing_value = "base")]
    local_model: Option<local_model::Size>,
    /// Stop before a server has had more calls than this
    #[arg(long, value_name = "N", default_value_t = MOST_UNASKED_CALLS)]
    max_calls: usize,
    #[command(flatten)]
    server: ServerArguments,
}

type SharedReply = Shared<LocalBoxFuture<'static, Result<Reply, Failure>>>;

struct Labeller {
    method: Method,
    client: Rc<Client>,
    max_calls: usize,
    /// One discussion at several budgets makes its calls once.
    sent: RefCell<HashMap<CallKey, SharedReply>>,
}

impl RememberArguments {
    pub fn run(self) -> Result<()> {
        let (method, client) = self.client()?;
        let usual = if client.is_local() { 1 } else { client.endpoint.dialect().calls_at_once };
        let max_calls = if client.is_local() { usize::MAX } else { self.max_calls };
        let labeller = &Labeller { method, client: Rc::new(client), max_calls, sent: RefCell::default() };
        let lines = Unblock::new(BufReader::new(io::stdin()).lines().zip(1..));
        let answer = async |(line, number): (io::Result<String>, usize)| {
            labeller.answer(line).await.with_context(|| format!("line {number}"))
        };
        block_on(lines.map(Ok).try_for_each_concurrent(self.server.concurrency().unwrap_or(usual), answer))
    }

    fn client(&self) -> Result<(Method, Client)> {
        #[cfg(feature = "local-model")]
        if let Some(size) = self.local_model {
            return local_model::client(size);
        }
        let connection = self.server.connection(self.model.as_deref().unwrap_or_default())?;
        let transport = Box::new(Http::to(&connection.endpoint.base_url));
        Ok((Method::new(&connection.endpoint.model), Client::new(connection.endpoint, connection.key, transport)))
    }
}

impl Labeller {
    async fn answer(&self, line: io::Result<String>) -> Result<()> {
        let line = line?;
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() {
            return Ok(());
        }
        let (id, talked) = read_case(line).map_err(Error::msg)?;
        let Remembered { memory, has_evidence } = self.remember(&talked).await?;
        if !has_evidence {
            terminal::remark(&format!("{id}: No claim was found to be for or against an option."));
        } else if memory.is_empty() {
            terminal::remark(&format!("{id}: No claim fits the budget."));
        }
        let line = write_line(&id, &Given { memory: Some(memory), ..Given::default() });
        Ok(io::stdout().write_all(line.as_bytes())?)
    }

    async fn remember(&self, talked: &Talked) -> Result<Remembered> {
        let mut replies = Replies::default();
        loop {
            let calls = match talked.remember(&mut ReplyLookup::new(&self.method, &replies)) {
                Ok(remembered) => return Ok(remembered),
                Err(Blocked::Calls(calls)) => calls,
                Err(Blocked::Labels) => bail!("a claim has no label"),
            };
            // A call that is still needed after its reply had a reply that will not do.
            if let Some((call, reply)) = calls.iter().find_map(|call| Some((call, replies.to(call.key).last()?))) {
                return Err(self.advice(&reply.why_unused(call).into()));
            }
            for call in calls {
                replies.add(call.key, self.send(&call).await?);
            }
        }
    }

    async fn send(&self, call: &Call) -> Result<Reply> {
        let is_allowed = self.sent.borrow().len() < self.max_calls || self.sent.borrow().contains_key(&call.key);
        ensure!(is_allowed, "it reached its cap of {} calls, which --max-calls sets", grouped(self.max_calls));
        let start = || {
            let client = self.client.clone();
            let call = call.clone();
            async move { client.complete(&call, Patience::Great).await }.boxed_local().shared()
        };
        let reply = self.sent.borrow_mut().entry(call.key).or_insert_with(start).clone();
        reply.await.map_err(|failure| self.advice(&failure))
    }

    fn advice(&self, failure: &Failure) -> Error {
        match failure.cause {
            Cause::Unreachable => {
                Error::msg(format!("cannot reach {}: {}", self.client.endpoint.base_url, failure.detail))
            }
            _ => Error::msg(failure.advice(self.client.endpoint.provider)),
        }
    }
}
