//! An endpoint as it is stored. Its key is kept apart, so that no backup or export can pick it up.

use engine::Choice;
use llm::{ApiKey, Endpoint, USUAL_TIMEOUT_SECONDS, clean_base_url};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    shared::{
        files::{VERSION, check_version},
        text::Sentence,
    },
    t,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct EndpointRecord {
    #[serde(skip_deserializing)]
    version: u64,
    provider: String,
    base_url: String,
    model: String,
    max_tokens: Option<u32>,
    timeout_seconds: Option<u32>,
    own_timeout: Option<bool>,
    thinking_off: bool,
}

pub fn write(endpoint: &Endpoint) -> Value {
    let record = EndpointRecord {
        version: VERSION,
        provider: endpoint.provider.id().to_owned(),
        base_url: endpoint.base_url.clone(),
        model: endpoint.model.clone(),
        max_tokens: Some(endpoint.max_tokens),
        timeout_seconds: Some(endpoint.timeout_seconds()),
        own_timeout: Some(endpoint.own_timeout.is_some()),
        thinking_off: endpoint.thinking_off,
    };
    serde_json::to_value(record).unwrap_or_default()
}

/// For a record that may have come from outside, so its address is checked.
pub fn read(value: &Value) -> Result<Endpoint, String> {
    let mut endpoint = read_unchecked(value)?;
    // A run that only ever goes through batch files has no address.
    if !endpoint.base_url.is_empty() {
        endpoint.base_url =
            clean_base_url(&endpoint.base_url, endpoint.provider).map_err(|problem| problem.sentence())?;
    }
    Ok(endpoint)
}

/// For the setting, whose address was checked when it was saved. It keeps the parser of URLs out of the first load.
pub(super) fn read_unchecked(value: &Value) -> Result<Endpoint, String> {
    check_version(&value["version"])?;
    let record = EndpointRecord::deserialize(value).map_err(|_| t!("file.missing", field = "endpoint"))?;
    // Where the record does not say, any timeout but the usual one is the user's.
    let is_own_timeout = record.own_timeout.unwrap_or(record.timeout_seconds != Some(USUAL_TIMEOUT_SECONDS));
    Ok(Endpoint {
        provider: Choice::from_id(&record.provider).ok_or_else(|| t!("file.missing", field = "provider"))?,
        base_url: record.base_url,
        model: record.model,
        max_tokens: record.max_tokens.unwrap_or(Endpoint::default().max_tokens),
        own_timeout: if is_own_timeout { record.timeout_seconds } else { None },
        thinking_off: record.thinking_off,
    })
}

/// A remembered key is stored with the address that it was entered for, so no other endpoint can come to receive it.
pub(super) fn write_key(key: &ApiKey, endpoint: &Endpoint) -> Option<String> {
    Some([&endpoint.base_url, " ", key.secret_for(&endpoint.base_url)?].concat())
}

pub(super) fn read_key(stored: &str) -> Option<ApiKey> {
    let (base_url, secret) = stored.split_once(' ')?;
    ApiKey::parse(secret, base_url).ok()?
}
