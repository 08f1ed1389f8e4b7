//! Batch JSONL, as OpenAI's Batch API and `vllm run-batch` take and give it.

use llm::{
    Api, Call, CallKey, Endpoint, Provider, Purpose, Reply, Response,
    failure::{self, Cause, Failure},
    json, request, response,
    shorten::excerpt,
};
use serde_json::Value;

use super::run::Run;
use crate::{models::call_result::CallResult, t};

pub const MAX_REQUESTS: usize = 50_000;
pub const MAX_BYTES: usize = 200_000_000;

/// How a server says that it will not take a setting. An error may also just quote a prompt that has the word.
const REFUSALS: [&str; 9] = [
    "unsupported",
    "not support",
    "unknown",
    "unrecognized",
    "deprecated",
    "not permitted",
    "not allowed",
    "may only",
    "only the default",
];

/// One line of an input file, with its line end.
pub fn request_line(run: &Run, call: &Call, attempt: u32) -> String {
    let fields = request::fields(&run.method, &batch_endpoint(run), call, &run.refused);
    let body = Value::Object(request::body(fields, Api::ChatCompletions, run.method.system(), call));
    let suffix = if attempt == 0 { String::new() } else { format!("-{attempt}") };
    let id = Value::from(format!("{}-{:016x}{suffix}", run.id, call.key));
    format!("{{\"custom_id\":{id},\"method\":\"POST\",\"url\":\"/v1/chat/completions\",\"body\":{body}}}\n")
}

/// A batch file is in the compatible form, whatever route live calls take.
fn batch_endpoint(run: &Run) -> Endpoint {
    let provider = Some(run.endpoint.provider).filter(|provider| provider.api == Api::ChatCompletions);
    Endpoint { provider: provider.unwrap_or(Provider::CUSTOM), base_url: String::new(), ..run.endpoint.clone() }
}

/// Says where one input file must end and the next begin.
pub struct Splitter {
    most_requests: usize,
    requests: usize,
    bytes: usize,
}

impl Default for Splitter {
    fn default() -> Self {
        Self::of(MAX_REQUESTS)
    }
}

impl Splitter {
    pub fn of(most_requests: usize) -> Self {
        Self { most_requests: most_requests.clamp(1, MAX_REQUESTS), requests: 0, bytes: 0 }
    }

    /// Counts a line, and says whether it opens a file.
    pub fn starts_file(&mut self, line: &str) -> bool {
        if self.requests == self.most_requests || self.bytes + line.len() > MAX_BYTES {
            self.requests = 0;
            self.bytes = 0;
        }
        self.requests += 1;
        self.bytes += line.len();
        self.requests == 1
    }
}

/// Reads one line of a result or error file. A setting that the model refused is added to `refused`, for the next round.
/// `call_of` gives a call that the run is waiting for.
pub fn read_result<'a>(
    run: &Run,
    line: &str,
    refused: &mut Vec<&'static str>,
    call_of: &dyn Fn(CallKey) -> Option<&'a Call>,
) -> Result<CallResult, String> {
    let line: Value = serde_json::from_str(line).map_err(|_| t!("batch.not-json"))?;
    let id = line["custom_id"].as_str().ok_or_else(|| t!("batch.no-id"))?;
    let (key, attempt) = read_id(run, id).ok_or_else(|| t!("batch.other-run", id = excerpt(id, 60)))?;

    let envelope = &line["response"];
    let error = &line["error"];
    let status = json::count(&envelope["status_code"]).and_then(|status| u16::try_from(status).ok());
    let response = if error.is_null() {
        if envelope.is_null() {
            return Err(t!("batch.no-response"));
        }
        // vLLM's own sample has the completion directly under `response`.
        let body = if envelope["body"].is_null() { envelope } else { &envelope["body"] };
        Response { status: status.unwrap_or(200), retry_after: None, body: body.to_string() }
    } else if let Some(status) = status {
        Response { status, retry_after: None, body: format!("{{\"error\":{error}}}") }
    } else {
        let words = failure::message(error).map_or_else(|| error.to_string(), str::to_owned);
        return Ok(CallResult { key, attempt, result: Err(Failure::new(Cause::Other, &excerpt(&words, 400))) });
    };
    if response.status == 400
        && let Some(setting) = refused_setting(run, &response.body)
        && !refused.contains(&setting)
    {
        refused.push(setting);
    }
    let call = call_of(key);
    let result = response::reply(call.map_or(Purpose::Message, |call| call.purpose), &response).map(|mut reply| {
        reply.estimate_missing_usage(run.method.system(), call.map_or("", |call| &call.prompt));
        Reply { sent: format!("{{\"batch\":{}}}", line["custom_id"]), ..reply }
    });
    Ok(CallResult { key, attempt, result })
}

/// The call's key, and its attempt.
fn read_id(run: &Run, id: &str) -> Option<(CallKey, u32)> {
    let rest = id.strip_prefix(&run.id)?.strip_prefix('-')?;
    let (key, attempt) = rest.split_once('-').unwrap_or((rest, "0"));
    Some((CallKey::from_str_radix(key, 16).ok()?, attempt.parse().ok()?))
}

/// No second try can prove a guess here, so the error must name the setting as its parameter, or refuse it in words.
fn refused_setting(run: &Run, body: &str) -> Option<&'static str> {
    let json: Value = serde_json::from_str(body).unwrap_or_default();
    let message = failure::message(&json).unwrap_or_default().to_ascii_lowercase();
    let complaint = match json["error"]["param"].as_str() {
        Some(parameter) => ["unsupported ", parameter].concat(),
        None if REFUSALS.iter().any(|refusal| message.contains(refusal)) => message.clone(),
        None => return None,
    };
    // A cap that is only too large is named as the parameter too.
    if complaint.contains("max_") && !REFUSALS.iter().any(|refusal| message.contains(refusal)) {
        return None;
    }
    let endpoint = batch_endpoint(run);
    // A message is the kind of call that sends every field.
    let fields = request::fields(&run.method, &endpoint, &Call::new(Purpose::Message, String::new(), 0), &run.refused);
    request::mentioned_setting(&endpoint, &fields, &run.refused, &complaint)
}
