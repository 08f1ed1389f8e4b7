//! A call in the form that its provider wants.

use engine::Choice;
use serde_json::{Map, Value, json};

use crate::{
    call::{Call, Purpose},
    endpoint::{ApiKey, Endpoint},
    method::Method,
    provider::{Api, Provider, Setting},
    transport::Request,
};

const CAP_FIELDS: [&str; 2] = ["max_tokens", "max_completion_tokens"];
const SAMPLING_FIELDS: [&str; 3] = ["top_p", "temperature", "seed"];
/// Ollama loads its model again whenever the context changes, so nearly every call gets this one.
const LEAST_OLLAMA_CONTEXT: usize = 8192;

pub type Fields = Map<String, Value>;

/// The setting of this name, if it is one that a model may refuse.
pub fn droppable(name: &str) -> Option<&'static str> {
    let thinking = Provider::ALL.iter().flat_map(|provider| provider.least_thinking).map(|setting| setting.name);
    thinking.chain(SAMPLING_FIELDS).chain(CAP_FIELDS).find(|known| *known == name)
}

/// Every field of the request but the prompt, without those that the model has refused.
pub fn fields(method: &Method, endpoint: &Endpoint, call: &Call, refused: &[&str]) -> Fields {
    let provider = endpoint.dialect();
    let mut fields = sampling(provider, call);
    fields.retain(|field, _| !refused.contains(&field.as_str()));
    if provider.api == Api::OllamaChat {
        fields = ollama_fields(fields, method, endpoint, call);
    } else {
        let cap_field = if refused.contains(&provider.cap_field) {
            other_cap_field(provider.cap_field)
        } else {
            provider.cap_field
        };
        fields.insert(cap_field.to_owned(), json!(endpoint.max_tokens));
    }
    fields.insert("model".to_owned(), json!(method.model_for(call.purpose)));
    if let Some(setting) = least_thinking(endpoint, refused) {
        fields.insert(setting.field.to_owned(), serde_json::from_str(setting.json).unwrap_or_default());
    }
    fields
}

fn other_cap_field(field: &str) -> &'static str {
    let [older, newer] = CAP_FIELDS;
    if field == older { newer } else { older }
}

fn sampling(provider: Provider, call: &Call) -> Fields {
    let mut fields = Fields::new();
    if call.purpose == Purpose::Message {
        fields.insert("temperature".to_owned(), json!(0.7));
        fields.insert("top_p".to_owned(), json!(0.9));
    } else {
        fields.insert("temperature".to_owned(), json!(0));
    }
    if provider.takes_seed {
        fields.insert("seed".to_owned(), json!(call.seed));
    }
    fields
}

/// The context has room for the prompt and the whole reply. If the model's own is shorter, Ollama refuses the call.
fn ollama_fields(mut options: Fields, method: &Method, endpoint: &Endpoint, call: &Call) -> Fields {
    let prompt_bytes = method.system().len() + call.prompt.len();
    let needed = prompt_bytes / 2 + endpoint.max_tokens as usize;
    options.insert("num_ctx".to_owned(), json!(needed.next_power_of_two().max(LEAST_OLLAMA_CONTEXT)));
    options.insert("num_predict".to_owned(), json!(endpoint.max_tokens));

    let mut fields = Fields::new();
    fields.insert("options".to_owned(), options.into());
    fields.insert("truncate".to_owned(), false.into());
    fields.insert("shift".to_owned(), false.into());
    fields
}

fn least_thinking(endpoint: &Endpoint, refused: &[&str]) -> Option<Setting> {
    let settings = if endpoint.thinking_off { endpoint.dialect().least_thinking } else { &[] };
    settings.iter().copied().find(|setting| !refused.contains(&setting.name))
}

/// One user message serves every provider, and can be pasted into any chat.
pub fn body(mut fields: Fields, api: Api, system: &str, call: &Call) -> Fields {
    let mut messages = vec![json!({ "role": "user", "content": call.prompt })];
    if !system.is_empty() {
        if api == Api::AnthropicMessages {
            fields.insert("system".to_owned(), json!(system));
        } else {
            messages.insert(0, json!({ "role": "system", "content": system }));
        }
    }
    fields.insert("messages".to_owned(), messages.into());
    fields
}

/// The setting that an error mentions, among those that were sent. Only a call that succeeds without it proves it.
pub fn mentioned_setting(endpoint: &Endpoint, sent: &Fields, refused: &[&str], error: &str) -> Option<&'static str> {
    let error = error.to_ascii_lowercase().replace("top-p", "top_p");
    let provider = endpoint.dialect();
    let is_mentioned = |field: &&str| sent.contains_key(*field) && error.contains(field);

    // A cap that is merely too large is the user's to fix, and Anthropic has only one name for it.
    let is_unknown =
        ["unsupported", "not supported", "unrecognized", "unknown"].iter().any(|word| error.contains(word));
    if provider.api == Api::ChatCompletions && is_unknown && is_mentioned(&provider.cap_field) {
        return Some(provider.cap_field);
    }
    let is_of_thinking =
        |setting: &Setting| ["think", "reasoning", setting.field].iter().any(|word| error.contains(word));
    let thinking = least_thinking(endpoint, refused).filter(is_of_thinking).map(|setting| setting.name);
    SAMPLING_FIELDS.into_iter().find(is_mentioned).or(thinking)
}

pub fn chat(endpoint: &Endpoint, key: Option<&ApiKey>, mut body: Fields) -> Request {
    // Ollama and some gateways stream unless they are told not to.
    body.insert("stream".to_owned(), false.into());
    let mut request = match endpoint.dialect().api {
        Api::ChatCompletions => get(endpoint, key, "/chat/completions"),
        Api::AnthropicMessages => get(endpoint, key, "/messages"),
        Api::OllamaChat => {
            let root = endpoint.base_url.strip_suffix("/v1").unwrap_or(&endpoint.base_url);
            Request { url: [root, "/api/chat"].concat(), ..get(endpoint, key, "") }
        }
    };
    request.body = Some(Value::Object(body).to_string());
    request
}

/// It has the headers of a call, so that a browser checks it as it would a call. Any more would fail the preflight of
/// Ollama or Gemini.
pub fn get(endpoint: &Endpoint, key: Option<&ApiKey>, path: &str) -> Request {
    let mut headers = vec![("content-type", "application/json".to_owned())];
    if let Some(secret) = key.and_then(|key| key.secret_for(&endpoint.base_url)) {
        headers.push(match endpoint.provider.key_header {
            Some(header) => (header, secret.to_owned()),
            None => ("authorization", format!("Bearer {secret}")),
        });
    }
    if endpoint.provider.api == Api::AnthropicMessages {
        headers.push(("anthropic-version", "2023-06-01".to_owned()));
        headers.push(("anthropic-dangerous-direct-browser-access", "true".to_owned()));
    }
    let url = match endpoint.base_url.split_once('?') {
        Some((base, query)) => [base, path, if path.contains('?') { "&" } else { "?" }, query].concat(),
        None => [&endpoint.base_url, path].concat(),
    };
    Request { url, headers, body: None, timeout_seconds: endpoint.timeout_seconds() }
}
