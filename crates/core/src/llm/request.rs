//! A call in the form that its provider wants.

use serde_json::{Map, Value, json};

use super::{
    call::{Call, Purpose},
    endpoint::{ApiKey, Endpoint},
    method::Method,
    provider::Api,
    transport::Request,
};

const CAP_FIELDS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

/// Fields that a model may refuse, with a further word by which an error may name each.
const OPTIONAL_FIELDS: [(&str, &str); 7] = [
    ("top_p", "top-p"),
    ("temperature", "temperature"),
    ("seed", "seed"),
    ("reasoning_effort", "thinking"),
    ("reasoning", "reasoning"),
    ("thinking", "thinking"),
    ("chat_template_kwargs", "enable_thinking"),
];

/// The field of this name, if it is one that a model may refuse.
pub fn droppable(name: &str) -> Option<&'static str> {
    OPTIONAL_FIELDS.iter().map(|(field, _)| *field).chain(CAP_FIELDS).find(|field| *field == name)
}

/// Every field of the request but the prompt, without those that the model has refused.
pub fn fields(endpoint: &Endpoint, call: &Call, refused: &[&str]) -> Map<String, Value> {
    let provider = endpoint.provider;
    let is_talk = call.purpose == Purpose::Message;
    let cap_field = match refused.contains(&provider.cap_field) {
        true => CAP_FIELDS[usize::from(provider.cap_field == CAP_FIELDS[0])],
        false => provider.cap_field,
    };

    let thinking_off = provider.thinking_off.filter(|_| endpoint.thinking_off);
    let candidates = [
        Some(("model", json!(endpoint.model))),
        Some((cap_field, json!(endpoint.max_tokens))),
        Some(("temperature", if is_talk { json!(0.7) } else { json!(0) })),
        is_talk.then(|| ("top_p", json!(0.9))),
        provider.takes_seed.then(|| ("seed", json!(call.seed))),
        thinking_off.and_then(|(field, value)| Some((field, serde_json::from_str(value).ok()?))),
    ];
    let mut fields = Map::new();
    for (field, value) in candidates.into_iter().flatten().filter(|(field, _)| !refused.contains(field)) {
        fields.insert(field.to_owned(), value);
    }
    fields
}

/// One user message serves every provider, and can be pasted into any chat.
pub fn body(mut fields: Map<String, Value>, call: &Call) -> Value {
    fields.insert("messages".to_owned(), json!([{ "role": "user", "content": call.prompt }]));
    Value::Object(fields)
}

/// The fields of a call that goes to the method's model for it.
pub(crate) fn fields_under(method: &Method, endpoint: &Endpoint, call: &Call, refused: &[&str]) -> Map<String, Value> {
    let mut fields = fields(endpoint, call, refused);
    fields.insert("model".to_owned(), json!(method.model_for(call.purpose)));
    fields
}

/// The body with the method's system prompt, if it has one.
pub(crate) fn body_under(method: &Method, api: Api, fields: Map<String, Value>, call: &Call) -> Value {
    let mut body = body(fields, call);
    match (method.system(), api, &mut body["messages"]) {
        ("", ..) => {}
        (system, Api::ChatCompletions, Value::Array(messages)) => {
            messages.insert(0, json!({ "role": "system", "content": system }));
        }
        (system, ..) => body["system"] = json!(system),
    }
    body
}

/// The field that an error complains of, among those that were sent.
pub fn refused_field(endpoint: &Endpoint, sent: &Map<String, Value>, error: &str) -> Option<&'static str> {
    let error = error.to_ascii_lowercase();
    let cap_field = endpoint.provider.cap_field;
    // A cap that is merely too large is the user's to fix, and Anthropic has only one name for it.
    let cap_is_unknown = endpoint.provider.api == Api::ChatCompletions
        && error.contains(cap_field)
        && ["unsupported", "not supported", "unrecognized", "unknown"].iter().any(|word| error.contains(word));
    let optional = || OPTIONAL_FIELDS.iter().filter(|(field, _)| sent.contains_key(*field));
    (cap_is_unknown && sent.contains_key(cap_field))
        .then_some(cap_field)
        .or_else(|| optional().map(|(field, _)| *field).find(|field| error.contains(field)))
        .or_else(|| optional().find(|(_, alias)| error.contains(alias)).map(|(field, _)| *field))
}

pub fn chat(endpoint: &Endpoint, key: Option<&ApiKey>, body: &Value) -> Request {
    let path = match endpoint.provider.api {
        Api::ChatCompletions => "/chat/completions",
        Api::AnthropicMessages => "/messages",
    };
    let mut request = get(endpoint, key, path);
    request.headers.push(("content-type", "application/json".to_owned()));
    Request { body: Some(body.to_string()), ..request }
}

/// Any header beyond these would fail the preflight of Ollama or Gemini.
pub fn get(endpoint: &Endpoint, key: Option<&ApiKey>, path: &str) -> Request {
    let secret = key.and_then(|key| key.secret_for(&endpoint.base_url));
    let mut headers = Vec::new();
    match endpoint.provider.api {
        Api::ChatCompletions => headers.extend(secret.map(|secret| ("authorization", format!("Bearer {secret}")))),
        Api::AnthropicMessages => {
            headers.extend(secret.map(|secret| ("x-api-key", secret.to_owned())));
            headers.push(("anthropic-version", "2023-06-01".to_owned()));
            headers.push(("anthropic-dangerous-direct-browser-access", "true".to_owned()));
        }
    }
    let url = match endpoint.base_url.split_once('?') {
        Some((base, query)) => [base, path, if path.contains('?') { "&" } else { "?" }, query].concat(),
        None => [&endpoint.base_url, path].concat(),
    };
    Request { url, headers, body: None, timeout_seconds: endpoint.timeout_seconds }
}
