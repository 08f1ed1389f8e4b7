//! What providers really send, and what the user is then told.

use std::{cell::RefCell, rc::Rc};

use app::models::{Advice, pursue};
use futures::{FutureExt, executor::block_on, future::LocalBoxFuture};
use llm::{
    ApiKey, Call, Client, Endpoint, MAX_BODY_BYTES, NoResponse, Patience, Provider, Purpose, Replies, Reply,
    ReplyLookup, Request, Response, Transport, clean_base_url,
    failure::{Cause, Failure},
    together,
};
use serde_json::{Value, json};

/// Answers each address with a status and a body. Status zero is no response.
type Answering = dyn Fn(&str) -> (u16, Value);

struct Canned(Box<Answering>, Rc<RefCell<Vec<String>>>);

impl Transport for Canned {
    fn send(&self, request: Request) -> LocalBoxFuture<'_, Result<Response, NoResponse>> {
        let (status, body) = self.0(&request.url);
        self.1.borrow_mut().push(request.url);
        let response = Response { status, retry_after: None, body: body.to_string() };
        std::future::ready(if status == 0 { Err(NoResponse::Lost) } else { Ok(response) }).boxed_local()
    }

    fn sleep(&self, _: f64) -> LocalBoxFuture<'_, ()> {
        std::future::ready(()).boxed_local()
    }

    /// Each reading is an hour after the last, so that no wait is ever unfinished.
    fn now(&self) -> f64 {
        thread_local!(static HOURS: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
        HOURS.replace(HOURS.get() + 1.0) * 3.6e6
    }

    fn is_secure(&self) -> bool {
        true
    }
}

fn client(
    address: &str,
    key: &str,
    answer: impl Fn(&str) -> (u16, Value) + 'static,
) -> (Client, Rc<RefCell<Vec<String>>>) {
    let base_url = clean_base_url(address, Provider::OPENAI).unwrap();
    let urls = Rc::<RefCell<Vec<String>>>::default();
    let key = ApiKey::parse(key, &base_url).unwrap();
    let endpoint = Endpoint { provider: Provider::OPENAI, base_url, model: "m".into(), ..Endpoint::default() };
    (Client::new(endpoint, key, Box::new(Canned(Box::new(answer), urls.clone()))), urls)
}

fn choose() -> Call {
    Call::new(Purpose::Decision, "Choose.".into(), 1)
}

fn decide(client: &Client) -> Result<Reply, Failure> {
    block_on(client.complete(&choose(), Patience::Great))
}

/// The result, and whether the call was tried again.
fn answered(status: u16, body: Value) -> (Result<Reply, Failure>, bool) {
    let (client, urls) = client("https://models.test/v1", "sk-0123456789", move |_| (status, body.clone()));
    (decide(&client), urls.take().len() > 1)
}

fn stopped(reason: &str, text: &str) -> Value {
    json!({ "choices": [{ "message": { "content": text }, "finish_reason": reason }] })
}

fn error(message: &str) -> Value {
    json!({ "error": { "message": message } })
}

#[test]
fn a_reply_that_stopped_before_its_answer_is_retried_and_then_missing() {
    for (reason, text) in [("aborted", ""), ("abort", "Decision: A"), ("something_new", "Reasoning: It"), ("OTHER", "")]
    {
        let (result, is_retried) = answered(200, stopped(reason, text));
        assert!(is_retried && !result.unwrap_err().cause.stops_everything(), "{reason}");
    }
    assert!(answered(200, stopped("something_new", "Decision: A")).0.is_ok());
}

#[test]
fn refusals_and_cut_offs_are_named() {
    let filtered = json!({ "choices": [{ "finish_reason": "content_filter: PROHIBITED_CONTENT" }] });
    for (body, flaw) in [
        (filtered, Cause::Refused),
        (stopped("SAFETY", ""), Cause::Refused),
        (stopped("MAX_TOKENS", "Decision: A"), Cause::CutOff),
    ] {
        assert_eq!(answered(200, body).0.unwrap().flaw(choose().sent()), Some(flaw));
    }
    let azure = json!({ "error": { "code": "content_filter", "message": "The prompt was filtered." } });
    assert_eq!(answered(400, azure).0.unwrap_err().cause, Cause::Refused);
}

#[test]
fn thinking_alone_is_an_answer_only_if_it_ends_in_one() {
    let text = |thought: &str| {
        let message = json!({ "content": "", "reasoning_content": thought });
        answered(200, json!({ "choices": [{ "message": message, "finish_reason": "stop" }] })).0.unwrap().text
    };
    assert_eq!(
        [text("Decision: A\nBut wait."), text("Yes, [1, 2]"), text("So.\nDecision: A")],
        ["", "", "So.\nDecision: A"]
    );
}

#[test]
fn errors_have_their_cause_and_are_retried_only_if_that_can_help() {
    let rows = [
        (429, "Your project has exceeded its monthly spending cap.", Cause::Credit, false),
        (429, "Your team has reached its monthly spending limit.", Cause::Credit, false),
        (429, "Your prepayment credits are depleted.", Cause::Credit, false),
        (403, "Country, region, or territory not supported", Cause::Region, false),
        (400, "User location is not supported for the API use.", Cause::Region, false),
        (400, "Incorrect API key provided.", Cause::Key, false),
        (498, "Flex tier capacity exceeded.", Cause::Server, true),
    ];
    for (status, message, cause, retries) in rows {
        let (result, is_retried) = answered(status, error(message));
        let failure = result.unwrap_err();
        assert_eq!((failure.cause, is_retried), (cause, retries), "{message}");
        assert!(failure.advice(Provider::OPENAI).contains(message));
    }
}

#[test]
fn the_upstream_cause_is_shown() {
    for raw in [json!("Context too long."), json!(error("Context too long.").to_string()), error("Context too long.")] {
        let body = json!({ "error": { "message": "Provider returned error", "metadata": { "raw": raw } } });
        assert!(answered(400, body).0.unwrap_err().advice(Provider::CUSTOM).contains("Context too long."));
    }
}

#[test]
fn the_connection_test_needs_no_list_of_models() {
    for (status, list) in [(200, json!([{ "id": "m" }])), (403, error("Forbidden"))] {
        let answer = move |url: &str| {
            if url.ends_with("/models") { (status, list.clone()) } else { (200, stopped("stop", "OK")) }
        };
        let (client, _) = client("https://models.test/v1", "sk-0123456789", answer);
        assert!(block_on(client.test()).is_ok());
        assert_eq!(block_on(client.list_models()).ok(), (status == 200).then(|| vec!["m".to_owned()]));
    }
}

#[test]
fn an_address_keeps_its_version_and_no_other_part_of_its_query() {
    let pasted = "https://models.test/openai/deployments/d/chat/completions?key=secret&api-version=2024-10-21";
    let (client, urls) = client(pasted, "", |_| (200, stopped("stop", "OK")));
    decide(&client).unwrap();
    assert_eq!(urls.take(), ["https://models.test/openai/deployments/d/chat/completions?api-version=2024-10-21"]);
    assert!(
        ["2", "11434", "1.2", "http//localhost:11434", "localhost;11434", "127,0,0,1:11434", "sk-made-up-123"]
            .iter()
            .all(|typed| clean_base_url(typed, Provider::CUSTOM).is_err())
    );
}

#[test]
fn mixed_content_a_missing_key_and_an_endless_reply_are_named() {
    let failure = |address: &str, status: u16, body: Value| {
        decide(&client(address, "", move |_| (status, body.clone())).0).unwrap_err().cause
    };
    assert_eq!(failure("http://models.test/v1", 0, Value::Null), Cause::MixedContent);
    assert_eq!(failure("http://localhost:8080/v1", 0, Value::Null), Cause::Unreachable);
    assert_eq!(failure("https://models.test/v1", 401, error("No key.")), Cause::NoKey);
    assert_eq!(failure("https://models.test/v1", 200, stopped("stop", &"x".repeat(MAX_BODY_BYTES))), Cause::TooLarge);
}

#[test]
fn one_reply_that_is_cut_off_holds_up_no_other_question_but_many_do() {
    let filed_and_sent = |cut_off: usize| {
        let sent = std::cell::Cell::new(0);
        let filed = RefCell::new(Vec::new());
        let (client, urls) = client("https://api.openai.com/v1", "sk-0123456789", move |_| {
            let ending = if sent.replace(sent.get() + 1) < cut_off { "length" } else { "stop" };
            (200, json!({ "choices": [{ "message": { "content": "Well" }, "finish_reason": ending }] }))
        });
        let question = |lookup: &mut ReplyLookup| {
            let ask = |number: u32| lookup.ask(Call::new(Purpose::Decision, number.to_string(), 1)).map(drop);
            together((0..20).map(ask).collect()).map(drop)
        };
        let ended =
            block_on(pursue(&client.into(), &Default::default(), &question, Replies::default(), &[], &|key, _| {
                filed.borrow_mut().push(key)
            }));
        assert!(ended.is_err());
        (filed.take().len(), urls.take().len())
    };
    assert_eq!([1, 20].map(filed_and_sent), [(19, 20), (0, 7)]);
}
