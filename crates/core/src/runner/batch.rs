//! Batch JSONL, as OpenAI's Batch API and `vllm run-batch` take and give it.

use serde_json::Value;

use super::{ledger::Entry, run::Run};
use crate::{
    llm::{
        call::{Call, CallKey, Purpose, Reply},
        failure,
        method::Method,
        provider::Api,
        request, response,
        transport::Response,
    },
    t,
    text::{excerpt, number},
};

pub const MAX_REQUESTS: usize = 50_000;
pub const MAX_BYTES: usize = 200_000_000;

/// One line of an input file for a version 1 run, with its line end.
pub fn request_line(run: &Run, call: &Call) -> String {
    request_line_under(&Method::first(&run.endpoint.model), run, call)
}

pub fn request_line_under(method: &Method, run: &Run, call: &Call) -> String {
    let fields = request::fields_under(method, &run.endpoint, call, &run.refused);
    let body = request::body_under(method, Api::ChatCompletions, fields, call);
    let id = Value::from(format!("{}-{:016x}", run.id, call.key));
    format!("{{\"custom_id\":{id},\"method\":\"POST\",\"url\":\"/v1/chat/completions\",\"body\":{body}}}\n")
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
            (self.requests, self.bytes) = (0, 0);
        }
        (self.requests, self.bytes) = (self.requests + 1, self.bytes + line.len());
        self.requests == 1
    }
}

/// Reads one line of a result or error file. A field that the model refused is noted in the run, for the next round.
pub fn read_result(run: &mut Run, line: &str) -> Result<Entry, String> {
    let line: Value = serde_json::from_str(line).map_err(|_| t!("batch.not-json"))?;
    let id = line["custom_id"].as_str().ok_or_else(|| t!("batch.no-id"))?;
    let key = id
        .rsplit_once('-')
        .filter(|(owner, _)| *owner == run.id)
        .and_then(|(_, key)| CallKey::from_str_radix(key, 16).ok());
    let key = key.ok_or_else(|| t!("batch.other-run", id = excerpt(id, 60)))?;

    let (envelope, error) = (&line["response"], &line["error"]);
    let status = number::count(&envelope["status_code"]).and_then(|status| u16::try_from(status).ok());
    let response = match &envelope["body"] {
        _ if !error.is_null() && status.is_none() => {
            let words = failure::message(error).map_or_else(|| error.to_string(), str::to_owned);
            return Ok(Entry { key, result: Err(t!("batch.failed", error = excerpt(&words, 400))) });
        }
        _ if !error.is_null() => {
            Response { status: status.unwrap_or_default(), retry_after: None, body: format!("{{\"error\":{error}}}") }
        }
        _ if envelope.is_null() => return Err(t!("batch.no-response")),
        // vLLM's own sample has the completion directly under `response`.
        body => {
            let body = if body.is_null() { envelope } else { body }.to_string();
            Response { status: status.unwrap_or(200), retry_after: None, body }
        }
    };
    let result =
        response::reply(&response).map(|reply| Reply { sent: format!("{{\"batch\":{}}}", line["custom_id"]), ..reply });
    if result.is_err() && response.status == 400 {
        // A message is the kind of call that sends every field.
        let fields = request::fields(&run.endpoint, &Call::new(Purpose::Message, String::new(), 0), &run.refused);
        run.refused.extend(request::refused_field(&run.endpoint, &fields, &response.body));
    }
    Ok(Entry { key, result: result.map_err(|failure| failure.advice(run.endpoint.provider)) })
}
