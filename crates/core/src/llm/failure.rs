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
        let message = error.as_str().or(error["message"].as_str()).or(error["detail"].as_str()).or(plain_body);
        // An error inside a 200 may carry its real status.
        let status = match error["code"].as_u64().filter(|code| (400..600).contains(code)) {
            Some(code) if response.status < 300 => code as u16,
            _ => response.status,
        };
        let delay = error["details"].as_array().into_iter().flatten().find_map(|detail| detail["retryDelay"].as_str());
        let wait = delay.or(response.retry_after.as_deref()).and_then(seconds);
        let whole = if json.is_null() { response.body.clone() } else { error.to_string() };
        let detail = format!("HTTP {status} {}", excerpt(message.unwrap_or_default(), 400));
        Self { cause: cause(status, &whole.to_ascii_lowercase()), detail: detail.trim().to_owned(), wait }
    }

    /// What went wrong and what to do next.
    pub fn advice(&self, provider: Provider) -> String {
        let mut advice = self.cause.name();
        if self.cause == Cause::Unreachable {
            advice = [advice, provider.hint()].join(" ");
            if !provider.needs_key {
                advice = [advice, t!("failure.local-permission")].join(" ");
            }
        }
        if self.detail.is_empty() { advice } else { t!("failure.with-detail", advice = advice, detail = self.detail) }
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
    ]);
    match status {
        402 if says(&["openrouter_in_flight_budget"]) => Cause::TooManyAtOnce,
        402 => Cause::Credit,
        400 | 403 | 429 if no_money => Cause::Credit,
        400 if says(&["api key not valid", "api_key_invalid", "valid api key", "api key expired"]) => Cause::Key,
        401 if says(&["cors"]) => Cause::BrowserBarred,
        403 if says(&["moderation", "flagged"]) => Cause::Moderation,
        403 if says(&["limit exceeded", "budget"]) => Cause::Credit,
        401 | 403 => Cause::Key,
        404 | 405 => Cause::NotFound,
        // Gemini speaks of quota and billing for its per-minute limit too, so those words decide nothing.
        429 if says(&["perday", "per-day", "per day", "limit: 0"]) => Cause::DailyCap,
        429 => Cause::RateLimit,
        408 | 409 | 500.. => Cause::Server,
        300..500 => Cause::BadRequest,
        _ if says(&["unexpected endpoint"]) => Cause::NotFound,
        _ => Cause::Server,
    }
}
