//! Why a call failed, and whether to try again.

use engine::choices;
use serde_json::Value;

use crate::{prompts::one_line, shorten::excerpt, transport::Response};

choices! {
    Cause in "failure" {
        Key = "key",
        NoKey = "no-key",
        BrowserBarred = "browser-barred",
        Region = "region",
        MixedContent = "mixed-content",
        Credit = "credit",
        DailyCap = "daily-cap",
        RateLimit = "rate-limit",
        TooManyAtOnce = "too-many-at-once",
        NotFound = "not-found",
        Unreachable = "unreachable",
        Storage = "storage",
        ScorerStopped = "scorer-stopped",
        CannotWrite = "cannot-write",
        BadRequest = "bad-request",
        Server = "server",
        Unfinished = "unfinished",
        Garbled = "garbled",
        Dropped = "dropped",
        TooLarge = "too-large",
        TimedOut = "timed-out",
        Refused = "refused",
        CutOff = "cut-off",
        Silent = "silent",
        Context = "context",
        Unreadable = "unreadable",
        BadRuling = "bad-ruling",
        TooLong = "too-long",
        NotEnglish = "not-english",
        Other = "other",
    }
}

impl Cause {
    /// How often a patient caller tries again.
    pub fn retries(self) -> u32 {
        match self {
            Self::RateLimit | Self::TooManyAtOnce => 12,
            Self::Server => 8,
            Self::Unfinished | Self::Garbled | Self::Dropped => 5,
            Self::Unreachable => 4,
            _ => 0,
        }
    }

    /// Whether the provider may charge for a call that fails so.
    pub fn may_be_charged(self) -> bool {
        matches!(self, Self::Unfinished | Self::Garbled | Self::Dropped | Self::TooLarge | Self::TimedOut)
    }

    /// Whether every other call would fail the same way, so that a study should pause and not count it as missing.
    pub fn stops_everything(self) -> bool {
        let is_of_connection = matches!(
            self,
            Self::Key | Self::NoKey | Self::BrowserBarred | Self::Region | Self::MixedContent | Self::NotFound
        );
        let is_of_account = matches!(self, Self::Credit | Self::DailyCap | Self::RateLimit | Self::TooManyAtOnce);
        let is_of_machine = matches!(self, Self::Unreachable | Self::Storage | Self::ScorerStopped | Self::CannotWrite);
        is_of_connection || is_of_account || is_of_machine
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub cause: Cause,
    /// The server's own words, on one line.
    pub detail: String,
    /// The wait that the server asked for, in seconds.
    pub wait: Option<f64>,
}

impl Failure {
    pub fn new(cause: Cause, detail: &str) -> Self {
        Self { cause, detail: one_line(detail), wait: None }
    }

    /// `json` is the part of the body that holds `error`, or null if the body is not JSON.
    pub fn of(response: &Response, json: &Value) -> Self {
        let mut error = if json.is_array() { &json[0] } else { json };
        while !error["error"].is_null() {
            error = &error["error"];
        }
        let plain_body = Some(response.body.trim()).filter(|body| !body.starts_with('<'));
        let mut parts = Vec::new();
        parts.extend(message(error).or(plain_body).map(str::to_owned));
        parts.extend(upstream_message(error));
        let message = parts.join(": ");
        // An error inside a 200 may carry its real status.
        let status = match error["code"].as_u64().filter(|code| (400..600).contains(code)) {
            Some(code) if response.status < 300 => code as u16,
            _ => response.status,
        };
        let delay = error["details"].as_array().into_iter().flatten().find_map(|detail| detail["retryDelay"].as_str());
        let wait = delay.or(response.retry_after.as_deref()).and_then(seconds);
        let whole = if json.is_null() { response.body.clone() } else { error.to_string() };
        let detail = format!("HTTP {status} {}", excerpt(&message, 400));
        Self { wait, ..Self::new(cause(status, &whole.to_ascii_lowercase()), &detail) }
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::new(cause, "")
    }
}

/// An error's own words, however deeply it is wrapped.
pub fn message(error: &Value) -> Option<&str> {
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

/// "38s", "1.5s" or "20", rounded up.
fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('s');
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let whole = f64::from(whole.parse::<u32>().ok()?);
    let has_fraction = fraction.bytes().any(|digit| digit != b'0');
    Some(if has_fraction { whole + 1.0 } else { whole })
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
    let is_barred_here = says(&["country", "region", "location", "territory"])
        && says(&["unsupported", "not supported", "not available", "unavailable", "not allowed", "restricted"]);
    let is_overlong =
        says(&["context length", "context_length", "context size", "context window", "prompt is too long"]);
    match status {
        400 | 403 if says(&["content_filter", "content_policy", "prohibited_content"]) => Cause::Refused,
        400 | 403 | 451 if is_barred_here => Cause::Region,
        400 | 413 | 500 if is_overlong => Cause::Context,
        402 if says(&["openrouter_in_flight_budget"]) => Cause::TooManyAtOnce,
        402 => Cause::Credit,
        400 | 403 | 429 if no_money => Cause::Credit,
        400 if says(&["api key", "api_key", "api-key"]) => Cause::Key,
        401 if says(&["cors"]) => Cause::BrowserBarred,
        403 if says(&["moderation", "flagged"]) => Cause::Refused,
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
