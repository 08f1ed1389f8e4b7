//! Why a call failed, what to do about it, and what to tell the user.

use serde_json::Value;

use super::{provider::Provider, transport::Response};
use crate::{
    choices, t,
    text::{Choice, excerpt},
};

choices! {
    Cause in "failure" {
        Key = "key",
        BrowserBarred = "browser-barred",
        Credit = "credit",
        DailyCap = "daily-cap",
        RateLimit = "rate-limit",
        TooManyAtOnce = "too-many-at-once",
        Moderation = "moderation",
        BadRequest = "bad-request",
        NotFound = "not-found",
        Server = "server",
        Garbled = "garbled",
        Unreachable = "unreachable",
        TimedOut = "timed-out",
        Storage = "storage",
    }
}

choices! {
    /// A closer name for a failure than its [`Cause`], with advice of its own.
    #[non_exhaustive]
    Particular in "particular" {
        CutOff = "cut-off",
        Refused = "refused",
        Silent = "silent",
        Unfinished = "unfinished",
        TooLarge = "too-large",
        NoKey = "no-key",
        Region = "region",
        MixedContent = "mixed-content",
        TooLong = "too-long",
        NotEnglish = "not-english",
        CannotWrite = "cannot-write",
        ScorerStopped = "scorer-stopped",
    }
}

impl Particular {
    /// The failure's detail begins with this one's id, which is how [`Failure::particular`] knows it.
    pub fn failure(self, detail: &str) -> Failure {
        let cause = match self {
            Self::CutOff | Self::Silent | Self::TooLarge => Cause::BadRequest,
            Self::TooLong | Self::NotEnglish => Cause::BadRequest,
            Self::CannotWrite | Self::ScorerStopped => Cause::NotFound,
            Self::Refused => Cause::Moderation,
            Self::Unfinished => Cause::Server,
            Self::NoKey => Cause::Key,
            Self::Region | Self::MixedContent => Cause::BrowserBarred,
        };
        Failure::new(cause, &[self.id(), ": ", detail].concat())
    }
}

impl Cause {
    /// How often a patient caller tries again.
    pub fn retries(self) -> u32 {
        match self {
            Cause::RateLimit | Cause::TooManyAtOnce => 12,
            Cause::Server | Cause::Garbled => 8,
            Cause::Unreachable => 4,
            Cause::TimedOut => 2,
            _ => 0,
        }
    }

    /// Whether every other call would fail the same way, so that a study should pause and not count it as missing.
    pub fn stops_everything(self) -> bool {
        !matches!(self, Cause::Moderation | Cause::BadRequest | Cause::Server | Cause::Garbled | Cause::TimedOut)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub cause: Cause,
    /// The server's own words.
    pub detail: String,
    /// The wait that the server asked for, in seconds.
    pub wait: Option<f64>,
}

impl Failure {
    pub fn new(cause: Cause, detail: &str) -> Self {
        Self { cause, detail: detail.to_owned(), wait: None }
    }

    /// `json` is the part of the body that holds `error`, or null if the body is not JSON.
    pub fn of(response: &Response, json: &Value) -> Self {
        let mut error = if json.is_array() { &json[0] } else { json };
        while !error["error"].is_null() {
            error = &error["error"];
        }
        let plain_body = Some(response.body.trim()).filter(|body| !body.starts_with('<'));
        let message = [message(error).or(plain_body).map(str::to_owned), upstream_message(error)];
        let message = message.into_iter().flatten().collect::<Vec<_>>().join(": ");
        // An error inside a 200 may carry its real status.
        let status = match error["code"].as_u64().filter(|code| (400..600).contains(code)) {
            Some(code) if response.status < 300 => code as u16,
            _ => response.status,
        };
        let delay = error["details"].as_array().into_iter().flatten().find_map(|detail| detail["retryDelay"].as_str());
        let wait = delay.or(response.retry_after.as_deref()).and_then(seconds);
        let whole = if json.is_null() { response.body.clone() } else { error.to_string() };
        let (detail, whole) = (format!("HTTP {status} {}", excerpt(&message, 400)), whole.to_ascii_lowercase());
        match particular(status, &whole) {
            Some(particular) => particular.failure(detail.trim()),
            None => Self { cause: cause(status, &whole), detail: detail.trim().to_owned(), wait },
        }
    }

    /// Its closer name, if it has one, and the server's own words.
    pub fn particular(&self) -> Option<(Particular, &str)> {
        let (id, words) = self.detail.split_once(": ")?;
        Some((Particular::from_id(id)?, words))
    }

    /// What went wrong and what to do next.
    pub fn advice(&self, provider: Provider) -> String {
        let (mut advice, detail) = match self.particular() {
            Some((particular, words)) => (particular.name(), words),
            None => (self.cause.name(), self.detail.as_str()),
        };
        if self.cause == Cause::Unreachable {
            advice = [advice, provider.hint()].join(" ");
            if !provider.needs_key {
                advice = [advice, t!("failure.local-permission")].join(" ");
            }
        }
        if detail.is_empty() { advice } else { t!("failure.with-detail", advice = advice, detail = detail) }
    }
}

/// An error's own words, however deeply it is wrapped.
pub(crate) fn message(error: &Value) -> Option<&str> {
    match &error["error"] {
        Value::Null => error.as_str().or(error["message"].as_str()).or(error["detail"].as_str()),
        inner => message(inner),
    }
}

/// OpenRouter says "Provider returned error", and keeps that provider's error in its metadata.
fn upstream_message(error: &Value) -> Option<String> {
    let raw = &error["metadata"]["raw"];
    let parsed: Value = raw.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    message(&parsed).or(message(raw)).map(str::to_owned)
}

fn particular(status: u16, error: &str) -> Option<Particular> {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| error.contains(phrase));
    let is_barred_here = says(&["country", "region", "location", "territory"])
        && says(&["unsupported", "not supported", "not available", "unavailable", "not allowed", "restricted"]);
    match status {
        400 | 403 if says(&["content_filter", "content_policy", "prohibited_content"]) => Some(Particular::Refused),
        400 | 403 | 451 if is_barred_here => Some(Particular::Region),
        _ => None,
    }
}

/// "38s", "1.5s" or "20", rounded up.
fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('s');
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    Some(f64::from(whole.parse::<u32>().ok()?) + f64::from(u8::from(fraction.bytes().any(|digit| digit != b'0'))))
}

fn cause(status: u16, error: &str) -> Cause {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| error.contains(phrase));
    let no_money = says(&[
        "insufficient_quota",
        "credit_balance",
        "credit balance",
        "spend_limit",
        "spend limit",
        "usage_limit",
        "usage limit",
        "spending cap",
        "spending limit",
        "prepayment credits",
        "available credits",
        "billing_hard_limit",
    ]);
    match status {
        402 if says(&["openrouter_in_flight_budget"]) => Cause::TooManyAtOnce,
        402 => Cause::Credit,
        400 | 403 | 429 if no_money => Cause::Credit,
        400 if says(&["api key", "api_key", "api-key"]) => Cause::Key,
        401 if says(&["cors"]) => Cause::BrowserBarred,
        403 if says(&["moderation", "flagged"]) => Cause::Moderation,
        403 if says(&["limit exceeded", "budget"]) => Cause::Credit,
        401 | 403 => Cause::Key,
        404 | 405 => Cause::NotFound,
        // Gemini speaks of quota and billing for its per-minute limit too, so those words decide nothing.
        429 if says(&["perday", "per-day", "per day", "limit: 0"]) => Cause::DailyCap,
        429 => Cause::RateLimit,
        408 | 409 | 498 | 500.. => Cause::Server,
        300..500 => Cause::BadRequest,
        _ if says(&["unexpected endpoint"]) => Cause::NotFound,
        _ => Cause::Server,
    }
}
