//! Sends calls to one endpoint: drops refused fields, retries, and makes all callers back off together.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use futures::{FutureExt, future::LocalBoxFuture};
use serde_json::Value;

use crate::{
    call::{Call, Purpose, Reply},
    endpoint::{self, ApiKey, Endpoint},
    failure::{Cause, Failure},
    method::Method,
    provider::Api,
    request, response,
    scoring::{self, Scorer},
    transport::{MAX_BODY_BYTES, NoResponse, Request, Response, Transport},
};

const FIRST_WAIT_MS: f64 = 500.0;
const LONGEST_WAIT_MS: f64 = 60_000.0;
const LONGEST_ASKED_WAIT_MS: f64 = 120_000.0;
const MAX_MODEL_PAGES: usize = 20;
const PROBE_SECONDS: u32 = 10;

/// How hard to try before giving up on a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Someone is watching and would rather see the error.
    Little,
    /// A study can wait out a rate limit.
    Great,
}

/// Stands between one call and the network, for a caller that counts what it spends.
pub trait CallGuard {
    /// Asked before each request. An error ends the call.
    fn admit(&self) -> LocalBoxFuture<'_, Result<(), Failure>>;

    /// A request gave no reply, yet the provider may charge for it.
    fn lose(&self);
}

enum Setback {
    /// By the gate, so there is nothing to try again.
    Barred(Failure),
    Failed(Failure),
}

struct Open;

impl CallGuard for Open {
    fn admit(&self) -> LocalBoxFuture<'_, Result<(), Failure>> {
        std::future::ready(Ok(())).boxed_local()
    }

    fn lose(&self) {}
}

pub struct Client {
    pub endpoint: Endpoint,
    key: Option<ApiKey>,
    pub transport: Box<dyn Transport>,
    method: Method,
    /// A model on this machine, which then answers in the endpoint's place.
    scorer: Option<Rc<dyn Scorer>>,
    /// The fields that each model has refused.
    refused: RefCell<HashMap<String, Vec<&'static str>>>,
    /// No call starts before this time.
    quiet_until: Cell<f64>,
    in_flight: Cell<usize>,
    /// The most calls at once that the provider has put up with.
    tolerated: Cell<usize>,
    halted: Cell<bool>,
    /// Whether the latest request to end had a response.
    is_answering: Cell<bool>,
}

impl Client {
    pub fn new(endpoint: Endpoint, key: Option<ApiKey>, transport: Box<dyn Transport>) -> Self {
        Self {
            method: Method::new(&endpoint.model),
            endpoint,
            key,
            transport,
            scorer: None,
            refused: RefCell::default(),
            quiet_until: Cell::new(f64::MIN),
            in_flight: Cell::new(0),
            tolerated: Cell::new(usize::MAX),
            halted: Cell::new(false),
            is_answering: Cell::new(false),
        }
    }

    /// Sends each call with the method's system prompt, to its model for that call.
    pub fn under(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn scoring_with(self, scorer: Rc<dyn Scorer>) -> Self {
        Self { scorer: Some(scorer), ..self }
    }

    /// Whether its calls are free, and answered one at a time.
    pub fn is_local(&self) -> bool {
        self.scorer.is_some()
    }

    /// The fields that the endpoint's model has refused.
    pub fn refused_fields(&self) -> Vec<&'static str> {
        self.refused_by(&self.endpoint.model)
    }

    fn refused_by(&self, model: &str) -> Vec<&'static str> {
        self.refused.borrow().get(model).cloned().unwrap_or_default()
    }

    /// Milliseconds until calls go out again after a rate limit.
    pub fn backing_off(&self) -> f64 {
        (self.quiet_until.get() - self.transport.now()).max(0.0)
    }

    pub async fn complete(&self, call: &Call, patience: Patience) -> Result<Reply, Failure> {
        self.complete_through(&Open, call, patience).await
    }

    pub async fn complete_through(
        &self,
        gate: &dyn CallGuard,
        call: &Call,
        patience: Patience,
    ) -> Result<Reply, Failure> {
        if let Some(scorer) = &self.scorer {
            return Ok(scoring::score(&**scorer, &call.prompt).await?.to_reply());
        }
        let mut causes = Vec::new();
        loop {
            while self.backing_off() > 0.0 || self.in_flight.get() >= self.tolerated.get() {
                self.nap(self.backing_off().max(50.0)).await.ok_or(Cause::RateLimit)?;
            }
            let failure = match self.negotiate(gate, call).await {
                Ok(reply) => return Ok(reply),
                Err(Setback::Barred(failure)) => return Err(failure),
                Err(Setback::Failed(failure)) => failure,
            };
            let attempt = causes.iter().filter(|&&cause| cause == failure.cause).count() as u32;
            let wait = backoff(attempt, failure.wait, call);
            let is_quick = causes.is_empty() && wait < 5000.0;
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

    /// One attempt, sent again without each setting that the model refuses.
    async fn negotiate(&self, gate: &dyn CallGuard, call: &Call) -> Result<Reply, Setback> {
        let model = self.method.model_for(call.purpose);
        let mut refused = self.refused_by(model);
        loop {
            gate.admit().await.map_err(Setback::Barred)?;
            let fields = request::fields(&self.method, &self.endpoint, call, &refused);
            let body = request::body(fields.clone(), self.endpoint.dialect().api, self.method.system(), call);
            let request = request::chat(&self.endpoint, self.key.as_ref(), body);
            let response = self.send_paid(gate, request).await.map_err(Setback::Failed)?;
            match response::reply(call.purpose, &response) {
                Ok(mut reply) => {
                    // Only a success proves that the dropped settings were at fault.
                    let known = self.refused_by(model);
                    let new = refused.into_iter().filter(|setting| !known.contains(setting));
                    self.refused.borrow_mut().entry(model.to_owned()).or_default().extend(new);
                    reply.estimate_missing_usage(self.method.system(), &call.prompt);
                    reply.sent = Value::Object(fields).to_string();
                    return Ok(reply);
                }
                Err(failure) => {
                    if response.status < 300 {
                        gate.lose();
                    }
                    let setting = request::mentioned_setting(&self.endpoint, &fields, &refused, &response.body);
                    let setting = setting.filter(|_| failure.cause == Cause::BadRequest);
                    refused.push(setting.ok_or(Setback::Failed(self.explained(failure)))?);
                }
            }
        }
    }

    /// A request that has no response counts against the cap, unless it cannot have reached a model.
    async fn send_paid(&self, gate: &dyn CallGuard, request: Request) -> Result<Response, Failure> {
        let was_answering = self.is_answering.get();
        let failure = match self.send(request).await {
            Ok(response) if response.body.len() <= MAX_BODY_BYTES => return Ok(response),
            Ok(_) => Cause::TooLarge.into(),
            Err(NoResponse::Lost) => self.cause_of_loss().await,
            Err(NoResponse::TimedOut) => Cause::TimedOut.into(),
            Err(not_sent) => return Err(self.failure_of(not_sent)),
        };
        // A server that has only just gone may have had the request.
        if failure.cause.may_be_charged() || (was_answering && failure.cause == Cause::Unreachable) {
            gate.lose();
        }
        Err(failure)
    }

    /// A free request tells a dropped call from a server that is down or barred to this page.
    async fn cause_of_loss(&self) -> Failure {
        match self.probe().await {
            // OpenAI refuses a key without CORS headers, except on the probe's path.
            Ok(response) if response.status == 401 => {
                self.explained(Failure::of(&response, &serde_json::from_str(&response.body).unwrap_or_default()))
            }
            Ok(_) => Cause::Dropped.into(),
            Err(_) => self.failure_of(NoResponse::Lost),
        }
    }

    /// It costs nothing to ask.
    pub async fn is_reachable(&self) -> bool {
        self.probe().await.is_ok()
    }

    async fn probe(&self) -> Result<Response, NoResponse> {
        let request = request::get(&self.endpoint, self.key.as_ref(), self.endpoint.provider.key_check_path);
        self.send(Request { timeout_seconds: PROBE_SECONDS, ..request }).await
    }

    fn failure_of(&self, silence: NoResponse) -> Failure {
        let is_mixed = self.transport.is_secure() && endpoint::is_insecure(&self.endpoint.base_url);
        match silence {
            NoResponse::NotSent(reason) => Failure::new(Cause::Unreachable, &reason),
            NoResponse::Lost if is_mixed => Cause::MixedContent.into(),
            NoResponse::Lost => Cause::Unreachable.into(),
            NoResponse::TimedOut => Cause::TimedOut.into(),
        }
    }

    /// A key that was never sent cannot have been refused.
    fn explained(&self, failure: Failure) -> Failure {
        let has_key = self.key.as_ref().is_some_and(|key| key.secret_for(&self.endpoint.base_url).is_some());
        if failure.cause == Cause::Key && !has_key { Failure { cause: Cause::NoKey, ..failure } } else { failure }
    }

    pub async fn list_models(&self) -> Result<Vec<String>, Failure> {
        let is_paged = self.endpoint.provider.api == Api::AnthropicMessages;
        let mut path = if is_paged { "/models?limit=1000" } else { "/models" }.to_owned();
        let mut models = Vec::new();
        for _ in 0..MAX_MODEL_PAGES {
            let page = response::models(&self.get(&path).await?);
            models.extend(page.ids);
            let Some(last) = page.continues_after.filter(|_| is_paged) else { break };
            path = format!("/models?limit=1000&after_id={last}");
        }
        Ok(models)
    }

    /// Whether the model answers.
    pub async fn test(&self) -> Result<Reply, Failure> {
        let call = Call::new(Purpose::Match, "Reply with the one word OK.".to_owned(), 0);
        self.complete(&call, Patience::Little).await
    }

    async fn get(&self, path: &str) -> Result<Value, Failure> {
        let sent = self.send(request::get(&self.endpoint, self.key.as_ref(), path)).await;
        let response = sent.map_err(|silence| self.failure_of(silence))?;
        response::successful_json(&response).map_err(|failure| self.explained(failure))
    }

    /// The key is hidden here, once, so that nothing downstream can show or store it.
    async fn send(&self, request: Request) -> Result<Response, NoResponse> {
        let _counted = InFlight::enter(&self.in_flight);
        let sent = self.transport.send(request).await;
        self.is_answering.set(sent.is_ok());
        let mut response = sent?;
        if let Some(key) = &self.key {
            response.body = key.hide_in(&response.body);
        }
        Ok(response)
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
