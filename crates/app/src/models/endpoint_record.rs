//! An endpoint as it is stored. Its key is kept apart, so that no backup or export can pick it up.

use engine::Choice;
use llm::{ApiKey, Endpoint, USUAL_TIMEOUT_SECONDS, clean_base_url};
use serde_json::Value;

use crate::{
    shared::{
        files::{VERSION, check_version, json},
        text::Sentence,
    },
    t,
};

pub fn write(endpoint: &Endpoint) -> Value {
    json::object(vec![
        ("version", VERSION.into()),
        ("provider", endpoint.provider.id().into()),
        ("base_url", endpoint.base_url.as_str().into()),
        ("model", endpoint.model.as_str().into()),
        ("max_tokens", endpoint.max_tokens.into()),
        ("timeout_seconds", endpoint.timeout_seconds().into()),
        ("own_timeout", endpoint.own_timeout.is_some().into()),
        ("thinking_off", endpoint.thinking_off.into()),
    ])
}

pub fn read(value: &Value) -> Result<Endpoint, String> {
    check_version(&value["version"])?;
    let defaults = Endpoint::default();
    let provider = json::choice(&value["provider"]).ok_or_else(|| t!("file.missing", field = "provider"))?;
    let base_url = json::string(&value["base_url"]);
    Ok(Endpoint {
        provider,
        // A run that only ever goes through batch files has no address.
        base_url: if base_url.is_empty() {
            base_url
        } else {
            clean_base_url(&base_url, provider).map_err(|problem| problem.sentence())?
        },
        model: json::string(&value["model"]),
        max_tokens: json::count(&value["max_tokens"]).unwrap_or(defaults.max_tokens),
        own_timeout: own_timeout(value),
        thinking_off: value["thinking_off"] == true,
    })
}

/// Where the record does not say, any timeout but the usual one is the user's.
fn own_timeout(value: &Value) -> Option<u32> {
    let seconds = json::count(&value["timeout_seconds"])?;
    value["own_timeout"].as_bool().unwrap_or(seconds != USUAL_TIMEOUT_SECONDS).then_some(seconds)
}

/// A remembered key is stored with the address that it was entered for, so no other endpoint can come to receive it.
pub fn write_key(key: &ApiKey, endpoint: &Endpoint) -> Option<String> {
    Some([&endpoint.base_url, " ", key.secret_for(&endpoint.base_url)?].concat())
}

pub fn read_key(stored: &str) -> Option<ApiKey> {
    let (base_url, secret) = stored.split_once(' ')?;
    ApiKey::parse(secret, base_url).ok()?
}
