//! A provider's response, read as a reply or a failure.

use serde_json::Value;

use crate::{
    call::{Ending, Purpose, Reply},
    failure::{Cause, Failure},
    json, reading,
    shorten::excerpt,
    thinking,
    transport::Response,
};

/// The reasons to stop that mean a reply is whole. Some servers give none.
const FINISHED: [&str; 10] = [
    "",
    "stop",
    "end_turn",
    "stop_sequence",
    "eos",
    "eos_token",
    "complete",
    "tool_calls",
    "tool_use",
    "function_call",
];
const CUT_OFF: [&str; 5] =
    ["length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded"];
const REFUSED: [&str; 8] =
    ["content_filter", "refusal", "safety", "prohibited_content", "recitation", "blocklist", "sensitive", "guardrail"];
const BROKEN_OFF: [&str; 6] = ["error", "abort", "cancel", "timeout", "insufficient_system_resource", "pause_turn"];

/// The JSON of a response that reports no error, whatever its status claims.
pub(crate) fn successful_json(response: &Response) -> Result<Value, Failure> {
    let json: Value = serde_json::from_str(&response.body).unwrap_or_default();
    if !(200..300).contains(&response.status) || !json["error"].is_null() {
        Err(Failure::of(response, &json))
    } else if json.is_object() || json.is_array() {
        Ok(json)
    } else {
        // Keep-alive blanks and cut connections are worth a retry. A web page means that the address is wrong.
        let is_page = response.body.trim_start().starts_with('<');
        Err(Failure::new(if is_page { Cause::NotFound } else { Cause::Garbled }, ""))
    }
}

/// A reply that stopped for an unknown reason is taken only if it got as far as its purpose needs.
pub fn reply(purpose: Purpose, response: &Response) -> Result<Reply, Failure> {
    let json = successful_json(response)?;
    let choice = &json["choices"][0];
    if !choice["error"].is_null() {
        return Err(Failure::of(response, choice));
    }
    let (message, stop) = if json["content"].is_array() {
        (&json, &json["stop_reason"])
    } else if choice.is_object() {
        (&choice["message"], &choice["finish_reason"])
    } else if json["done"] == true {
        // Ollama's own route.
        (&json["message"], &json["done_reason"])
    } else {
        return Err(Cause::Garbled.into());
    };
    let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
    let stop = stop.as_str().unwrap_or_default().to_ascii_lowercase();
    let is_among = |reasons: &[&str]| reasons.iter().any(|reason| stop.starts_with(reason));
    let unfinished = || Failure::new(Cause::Unfinished, &excerpt(&stop, 80));
    let ending = if is_among(&BROKEN_OFF) {
        return Err(unfinished());
    } else if is_among(&CUT_OFF) {
        Ending::CutOff
    } else if is_among(&REFUSED) || refusal.is_some() {
        Ending::Refused
    } else {
        Ending::Finished
    };

    let content = &message["content"];
    let mut text = content.as_str().map_or_else(|| blocks(content, "text"), str::to_owned);
    let thinking = ["reasoning_content", "reasoning", "thinking"].iter().find_map(|field| message[field].as_str());
    let thinking = thinking.map_or_else(|| blocks(content, "thinking"), str::to_owned);
    let has_answer = || match purpose {
        Purpose::Decision | Purpose::Vote => reading::announces_answer(&text),
        _ => !thinking::last_words(&text).is_empty(),
    };
    if ending == Ending::Finished && !FINISHED.contains(&stop.as_str()) && !has_answer() {
        return Err(unfinished());
    }
    let ends_in_answer = || thinking.trim_end().lines().next_back().is_some_and(reading::announces_answer);
    if text.trim().is_empty()
        && ending == Ending::Finished
        && message["reasoning_content"].is_string()
        && ends_in_answer()
    {
        // LM Studio can put a finished answer in the reasoning field. It stays marked as thinking, so no agent hears it.
        text.clone_from(&thinking);
    }
    text += refusal.unwrap_or_default();

    Ok(Reply { text, thinking, ending, ..usage(&json) })
}

/// An empty reply with the tokens that a response reports.
fn usage(json: &Value) -> Reply {
    let count = |path: &str| json.pointer(path).and_then(json::count).map_or(0, |count| count.min(1 << 28));
    let anthropic_writes = count("/usage/cache_creation_input_tokens");
    let anthropic_in = count("/usage/input_tokens") + anthropic_writes + count("/usage/cache_read_input_tokens");
    let tokens_in = [count("/usage/prompt_tokens"), anthropic_in, count("/prompt_eval_count")];
    let tokens_in = tokens_in.into_iter().find(|&tokens| tokens > 0).unwrap_or(0);
    // Gemini counts thinking in the total only.
    let rest_of_total = count("/usage/total_tokens").saturating_sub(tokens_in);
    let tokens_out = ["/usage/completion_tokens", "/usage/output_tokens", "/eval_count"].map(count);
    Reply {
        tokens_in,
        tokens_out: tokens_out.into_iter().fold(rest_of_total, u32::max),
        cache_writes: anthropic_writes.max(count("/usage/prompt_tokens_details/cache_write_tokens")),
        ..Reply::default()
    }
}

/// The content blocks of one type, joined.
fn blocks(content: &Value, kind: &str) -> String {
    let blocks = content.as_array().into_iter().flatten().filter(|block| block["type"] == kind);
    blocks.filter_map(|block| block[kind].as_str()).collect()
}

/// One page of a list of models.
pub(crate) struct ModelsPage {
    pub ids: Vec<String>,
    /// The id to go on from, if there is another page.
    pub continues_after: Option<String>,
}

pub(crate) fn models(json: &Value) -> ModelsPage {
    let ids =
        json["data"].as_array().or(json.as_array()).into_iter().flatten().filter_map(|model| model["id"].as_str());
    let next = json["last_id"].as_str().filter(|_| json["has_more"] == true);
    ModelsPage {
        ids: ids.map(|id| id.strip_prefix("models/").unwrap_or(id).to_owned()).collect(),
        continues_after: next.map(str::to_owned),
    }
}
