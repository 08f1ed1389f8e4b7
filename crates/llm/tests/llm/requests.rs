//! What goes out to each provider, and what a reply must have seen to count.

use app::{
    models::endpoint_record,
    runs::{Limits, Spending, TokenPrices},
};
use engine::Choice;
use llm::{
    ApiKey, Call, Endpoint, Method, Provider, Purpose, Reply, Request, Response, clean_base_url, failure::Cause,
    request, response,
};
use serde_json::{Value, json};

fn endpoint(provider: &str, address: &str) -> Endpoint {
    let provider = Provider::from_id(provider).unwrap();
    Endpoint {
        provider,
        base_url: clean_base_url(address, provider).unwrap(),
        model: "m".into(),
        ..Endpoint::default()
    }
}

fn sent(endpoint: &Endpoint, prompt: &str, refused: &[&str]) -> (Request, Value) {
    let call = Call::new(Purpose::Decision, prompt.into(), 17);
    let fields = request::fields(&Method::new("m"), endpoint, &call, refused);
    let key = ApiKey::parse("sk-0123456789", &endpoint.base_url).unwrap();
    let request = request::chat(endpoint, key.as_ref(), request::body(fields, endpoint.dialect().api, "", &call));
    let body = serde_json::from_str(request.body.as_ref().unwrap()).unwrap();
    (request, body)
}

fn reply(body: Value) -> Reply {
    response::reply(Purpose::Decision, &Response { status: 200, retry_after: None, body: body.to_string() }).unwrap()
}

#[test]
fn only_a_nearby_host_with_no_scheme_gets_plain_http() {
    for host in ["302.ai", "localhost.example.com", "8.8.8.8:8000", "127.example.com"] {
        assert_eq!(endpoint("custom", &format!("{host}/v1")).base_url, format!("https://{host}/v1"));
    }
    for host in ["localhost:8000", "127.0.0.1", "192.168.1.5:8000", "[::1]:8000"] {
        assert_eq!(endpoint("custom", &format!("{host}/v1")).base_url, format!("http://{host}/v1"));
    }
}

#[test]
fn azures_address_outlasts_a_reload_and_its_key_has_its_own_header() {
    let azure = endpoint("azure", "https://own.test/models/chat/completions?api-version=2024-05-01");
    let (request, _) = sent(&endpoint_record::read(&endpoint_record::write(&azure)).unwrap(), "Hi", &[]);
    assert_eq!(request.url, "https://own.test/models/chat/completions?api-version=2024-05-01");
    assert!(request.headers.contains(&("api-key", "sk-0123456789".into())));
    assert_eq!(endpoint("custom", "https://own.test/v1/models").base_url, "https://own.test/v1");
}

#[test]
fn no_provider_is_left_to_stream() {
    for provider in Provider::ALL {
        assert_eq!(sent(&endpoint(provider.id(), "https://own.test/v1"), "Hi", &[]).1["stream"], false);
    }
    assert_eq!(Provider::from_id("llama-cpp").unwrap().base_url, "http://127.0.0.1:9931/v1");
}

#[test]
fn ollama_is_asked_one_call_at_a_time_on_its_own_route_with_room_for_the_prompt() {
    for ollama in [endpoint("ollama", "localhost:9"), endpoint("custom", "127.0.0.1:11434/v1")] {
        let (request, body) = sent(&ollama, &"word ".repeat(15_750), &[]);
        assert!(request.url.ends_with("/api/chat") && !request.url.contains("/v1"));
        assert_eq!(
            (&body["truncate"], &body["shift"], ollama.dialect().calls_at_once),
            (&json!(false), &json!(false), 1)
        );
        assert!(
            body["options"]["num_ctx"].as_u64().unwrap() > 15_750 + body["options"]["num_predict"].as_u64().unwrap()
        );
    }
    let message = json!({ "content": "A", "thinking": "Hm." });
    let read = reply(
        json!({ "message": message, "done": true, "done_reason": "length", "prompt_eval_count": 9, "eval_count": 4 }),
    );
    assert_eq!((&*read.thinking, read.ending.id(), read.tokens_in, read.tokens_out), ("Hm.", "cut-off", 9, 4));
}

#[test]
fn a_reply_that_counts_far_fewer_tokens_than_were_sent_is_no_result() {
    let flaw = |prompt: String, tokens_in: u32| {
        Reply { text: "Decision: A".into(), tokens_in, ..Reply::default() }
            .flaw(Call::new(Purpose::Decision, prompt, 0).sent())
    };
    assert_eq!(flaw("word ".repeat(15_750), 4096), Some(Cause::Context));
    assert_eq!(flaw("word ".repeat(15_750), 15_000), None);
    // A server may report nothing, and a tokenizer may be thrifty with Russian.
    assert_eq!([flaw("word ".repeat(15_750), 0), flaw("поставщик ".repeat(2000), 3500)], [None, None]);
}

#[test]
fn a_model_that_must_think_is_asked_for_the_least_that_it_allows() {
    let sonnet = Endpoint { thinking_off: true, ..endpoint("anthropic", "https://own.test/v1") };
    let (_, body) = sent(&sonnet, "Hi", &[]);
    let refused =
        request::mentioned_setting(&sonnet, body.as_object().unwrap(), &[], "thinking.type.disabled is not supported");
    assert_eq!(sent(&sonnet, "Hi", &[refused.unwrap()]).1["thinking"], json!({ "type": "between_tools" }));
}

#[test]
fn the_timeout_grows_with_the_reply_cap_unless_it_was_chosen() {
    let stored = |seconds: u32| json!({ "provider": "custom", "max_tokens": 16_000, "timeout_seconds": seconds });
    assert_eq!(
        [120, 300].map(|seconds| endpoint_record::read(&stored(seconds)).unwrap().timeout_seconds()),
        [960, 300]
    );
    let chosen = Endpoint { max_tokens: 16_000, own_timeout: Some(120), ..Endpoint::default() };
    assert_eq!(endpoint_record::read(&endpoint_record::write(&chosen)).unwrap().timeout_seconds(), 120);
}

#[test]
fn cache_writes_cost_a_quarter_more() {
    let usage = json!({ "prompt_tokens": 2000, "completion_tokens": 0, "prompt_tokens_details": { "cache_write_tokens": 1600 } });
    let spent = Spending::of(&reply(json!({ "choices": [{ "message": { "content": "A" } }], "usage": usage })));
    assert_eq!(
        Limits { prices: TokenPrices { input: Some(1000.0), output: Some(0.0) }, ..Limits::default() }.cost(spent),
        Some(2.4)
    );
}

#[test]
fn an_address_is_spelled_as_it_was_typed_or_refused() {
    for address in ["https://own.test:443/V1", "http://own.test:80", "http://own.test:443/v1", "https://a_b.test:8"] {
        assert_eq!(endpoint("custom", address).base_url, address);
    }
    assert_eq!(endpoint("custom", "Own.Test:80/v1/#top").base_url, "https://own.test:80/v1");
    for typed in ["own.test/a b", "пример.test", "127.1:80", "own.test:port", "/v1"] {
        assert!(clean_base_url(typed, Provider::CUSTOM).is_err(), "{typed}");
    }
}
