//! Sends calls to one endpoint: drops refused fields, retries, and makes all callers back off together.

use std::cell::{Cell, RefCell};

use serde_json::Value;

use super::{
    call::{Call, Reply},
    endpoint::{ApiKey, Endpoint},
    failure::{Cause, Failure},
    provider::Api,
    request, response,
    transport::{NoResponse, Request, Response, Transport},
};
use crate::engine::tokens;

const FIRST_WAIT_MS: f64 = 500.0;
const LONGEST_WAIT_MS: f64 = 60_000.0;
const LONGEST_ASKED_WAIT_MS: f64 = 120_000.0;
const MAX_MODEL_PAGES: usize = 20;

/// How hard to try before giving up on a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Someone is watching and would rather see the error.
    Little,
    /// A study can wait out a rate limit.
    Great,
}

pub struct Client {
    pub endpoint: Endpoint,
    key: Option<ApiKey>,
    pub transport: Box<dyn Transport>,
    refused: RefCell<Vec<&'static str>>,
    /// No call starts before this time.
    quiet_until: Cell<f64>,
    in_flight: Cell<usize>,
    /// The most calls at once that the provider has put up with.
    tolerated: Cell<usize>,
    halted: Cell<bool>,
}

impl Client {
    pub fn new(endpoint: Endpoint, key: Option<ApiKey>, transport: Box<dyn Transport>) -> Self {
        let (quiet_until, in_flight, tolerated) = (Cell::new(f64::MIN), Cell::new(0), Cell::new(usize::MAX));
        Self {
            endpoint,
            key,
            transport,
            refused: RefCell::default(),
            quiet_until,
            in_flight,
            tolerated,
            halted: Cell::new(false),
        }
    }

    /// The fields that this model has refused.
    pub fn refused_fields(&self) -> Vec<&'static str> {
        self.refused.borrow().clone()
    }

    /// Milliseconds until calls go out again after a rate limit.
    pub fn backing_off(&self) -> f64 {
        (self.quiet_until.get() - self.transport.now()).max(0.0)
    }

    pub async fn complete(&self, call: &Call, patience: Patience) -> Result<Reply, Failure> {
        let mut causes = Vec::new();
        loop {
            while self.backing_off() > 0.0 || self.in_flight.get() >= self.tolerated.get() {
                self.nap(self.backing_off().max(50.0)).await.ok_or(Failure::new(Cause::RateLimit, ""))?;
            }
            let failure = match self.negotiate(call).await {
                Ok(reply) => return Ok(reply),
                Err(failure) => failure,
            };
            let attempt = causes.iter().filter(|&&cause| cause == failure.cause).count() as u32;
            let wait = backoff(attempt, failure.wait, call);
            let is_quick = causes.is_empty() && wait < 5000.0 && failure.cause != Cause::TimedOut;
            if attempt >= failure.cause.retries() || (patience == Patience::Little && !is_quick) {
                return Err(failure);
            }
            causes.push(failure.cause);
            if failure.cause == Cause::TooManyAtOnce {
                self.tolerated.set(self.tolerated.get().min(self.in_flight.get().max(1)));
            }
            if matches!(failure.cause, Cause::RateLimit | Cause::TooManyAtOnce) {
                self.quiet_until.set(self.quiet_until.get().max(self.transport.now() + wait));
            } else {
                self.nap(wait).await.ok_or(failure)?;
            }
        }
    }

    /// Lets the requests in flight finish, and has calls that are waiting to retry give up.
    pub fn halt(&self) {
        self.halted.set(true);
    }

    pub fn is_halted(&self) -> bool {
        self.halted.get()
    }

    /// Sleeps in short stretches, so that a halt ends the wait early.
    async fn nap(&self, milliseconds: f64) -> Option<()> {
        let end = self.transport.now() + milliseconds;
        while !self.is_halted() && self.transport.now() < end {
            self.transport.sleep((end - self.transport.now()).min(500.0)).await;
        }
        (!self.is_halted()).then_some(())
    }

    /// One attempt, sent again without each field that the model refuses.
    async fn negotiate(&self, call: &Call) -> Result<Reply, Failure> {
        let mut refused = self.refused_fields();
        loop {
            let fields = request::fields(&self.endpoint, call, &refused);
            let body = request::body(fields.clone(), call);
            let response = self.send(request::chat(&self.endpoint, self.key.as_ref(), &body)).await?;
            match response::reply(&response) {
                Ok(reply) => {
                    // Only a success proves that the dropped fields were at fault.
                    refused.retain(|field| !self.refused.borrow().contains(field));
                    self.refused.borrow_mut().extend(refused);
                    // Some servers report no usage, and a cap on spending must hold all the same.
                    let tokens_in = if reply.tokens_in == 0 { tokens::estimate(&call.prompt) } else { reply.tokens_in };
                    let tokens_out =
                        if reply.tokens_out == 0 { tokens::estimate(&reply.text) } else { reply.tokens_out };
                    return Ok(Reply { sent: Value::Object(fields).to_string(), tokens_in, tokens_out, ..reply });
                }
                Err(failure) if failure.cause != Cause::BadRequest => return Err(failure),
                Err(failure) => {
                    refused.push(request::refused_field(&self.endpoint, &fields, &response.body).ok_or(failure)?)
                }
            }
        }
    }

    pub async fn list_models(&self) -> Result<Vec<String>, Failure> {
        let is_paged = self.endpoint.provider.api == Api::AnthropicMessages;
        let mut path = if is_paged { "/models?limit=1000" } else { "/models" }.to_owned();
        let mut models = Vec::new();
        for _ in 0..MAX_MODEL_PAGES {
            let (page, next) = response::models(&self.get(&path).await?);
            models.extend(page);
            let Some(last) = next.filter(|_| is_paged) else { break };
            path = format!("/models?limit=1000&after_id={last}");
        }
        Ok(models)
    }

    /// Checks the key first, where a refusal is readable, and then that the model answers.
    pub async fn test(&self) -> Result<Reply, Failure> {
        if self.endpoint.provider.needs_key {
            self.get(self.endpoint.provider.key_check_path).await?;
        }
        let call = Call::new(super::call::Purpose::Decision, "Reply with the one word OK.".to_owned(), 0);
        self.complete(&call, Patience::Little).await
    }

    async fn get(&self, path: &str) -> Result<Value, Failure> {
        response::successful_json(&self.send(request::get(&self.endpoint, self.key.as_ref(), path)).await?)
    }

    /// The key is hidden here, once, so that nothing downstream can show or store it.
    async fn send(&self, request: Request) -> Result<Response, Failure> {
        let _counted = InFlight::enter(&self.in_flight);
        match self.transport.send(request).await {
            Ok(response) => Ok(match &self.key {
                Some(key) => Response { body: key.hide_in(&response.body), ..response },
                None => response,
            }),
            Err(NoResponse::Unreachable) => Err(Failure::new(Cause::Unreachable, "")),
            Err(NoResponse::TimedOut) => Err(Failure::new(Cause::TimedOut, "")),
        }
    }
}

/// The wait doubles with each attempt. Its jitter comes from the call, so that callers do not return in step.
fn backoff(attempt: u32, asked_seconds: Option<f64>, call: &Call) -> f64 {
    let jitter = 1.0 + (call.key % 256) as f64 / 1024.0;
    let doubled = (FIRST_WAIT_MS * f64::from(1 << attempt.min(8)) * jitter).min(LONGEST_WAIT_MS);
    asked_seconds.map_or(doubled, |seconds| (seconds * 1000.0).min(LONGEST_ASKED_WAIT_MS))
}

/// Counts a request for as long as it lives, even if it is cancelled.
struct InFlight<'a>(&'a Cell<usize>);

impl<'a> InFlight<'a> {
    fn enter(count: &'a Cell<usize>) -> Self {
        count.set(count.get() + 1);
        Self(count)
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}
