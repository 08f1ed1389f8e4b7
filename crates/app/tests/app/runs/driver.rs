//! A run against a fake provider with a clock of its own. `e2e/models/providers.spec.js` has the dialects.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    rc::Rc,
    sync::Arc,
};

use app::{
    models::{
        Connection,
        call_result::{self, CallResult},
    },
    runs::{
        Driver, Entry, Limits, ResultStore, Run, RunState, Spending, Stop,
        batch_file::{self, Splitter},
        forecast::forecast,
        run_entries, run_file,
        setup::new_run,
    },
    shared::storage::Stamp,
    studies::study_csv,
};
use engine::{Pattern, Policy, Unhurried};
use futures::{FutureExt, executor::block_on, future::LocalBoxFuture};
use llm::{Client, Endpoint, Method, NoResponse, Request, Response, Transport, failure::Cause, live::Talk};
use serde_json::{Value, json};
use study::{Design, Plan, Status};
use testing::english;
use xxhash_rust::xxh64::xxh64;

/// Picks a listed option by the prompt's hash, and now and then none.
fn completion(body: &Value) -> Value {
    let prompt = body["messages"][0]["content"].as_str().unwrap();
    if prompt.contains("as a JSON list") {
        return json!({ "choices": [{ "message": { "content": "[1, 2, 3]" }, "finish_reason": "stop" }] });
    }
    let option =
        prompt.split("Options:\n").nth(1).unwrap().lines().nth(xxh64(prompt.as_bytes(), 0) as usize % 4).unwrap();
    json!({ "choices": [{ "message": { "content": format!("Decision: {option}") }, "finish_reason": "stop" }] })
}

#[derive(Clone)]
struct Provider {
    /// The status for the nth request. Zero is a dead network.
    status: fn(usize) -> u16,
    requests: Rc<RefCell<Vec<(f64, String)>>>,
    time: Rc<Cell<f64>>,
}

impl Transport for Provider {
    fn send(&self, request: Request) -> LocalBoxFuture<'_, Result<Response, NoResponse>> {
        let status = (self.status)(self.requests.borrow().len());
        let Some(body) = request.body else { return std::future::ready(Err(NoResponse::Lost)).boxed_local() };
        let reply =
            if status == 200 { completion(&serde_json::from_str(&body).unwrap()) } else { json!({ "error": "no" }) };
        self.requests.borrow_mut().push((self.now(), body));
        let response = Response { status, retry_after: (status == 429).then(|| "7".into()), body: reply.to_string() };
        self.sleep(0.0).map(move |()| if status == 0 { Err(NoResponse::Lost) } else { Ok(response) }).boxed_local()
    }

    /// Gives the other calls a turn, and then moves the clock on.
    fn sleep(&self, milliseconds: f64) -> LocalBoxFuture<'_, ()> {
        let mut has_waited = false;
        let end = self.now() + milliseconds;
        Box::pin(std::future::poll_fn(move |context| {
            context.waker().wake_by_ref();
            if !std::mem::replace(&mut has_waited, true) {
                return std::task::Poll::Pending;
            }
            self.time.set(self.now().max(end));
            std::task::Poll::Ready(())
        }))
    }

    fn now(&self) -> f64 {
        self.time.get()
    }
}

/// A browser profile: a run and its stored lines.
struct Profile {
    run: Run,
    lines: RefCell<Vec<String>>,
    room: usize,
}

impl ResultStore for Profile {
    fn save<'a>(&'a self, result: &'a CallResult, others: Vec<Entry>) -> LocalBoxFuture<'a, Result<(), String>> {
        let lines = call_result::write_result(result) + &others.iter().map(run_entries::write).collect::<String>();
        let fits = self.lines.borrow().len() < self.room;
        self.lines.borrow_mut().extend(fits.then_some(lines));
        std::future::ready(if fits { Ok(()) } else { Err("full".into()) }).boxed_local()
    }

    fn hold(&self, _: Spending) -> LocalBoxFuture<'_, Result<(), String>> {
        std::future::ready(Ok(())).boxed_local()
    }
}

impl Profile {
    fn new(policies: &[Policy]) -> Self {
        let design = Design {
            layouts: vec![Pattern::Psp, Pattern::Spp],
            policies: policies.to_vec(),
            budgets: vec![60],
            ..Design::default()
        };
        let plan = Arc::new(Plan::new(design, english()[..4].to_vec()).unwrap());
        let endpoint = Endpoint { model: "m".into(), ..Endpoint::default() };
        let connection = Connection { endpoint, ..Connection::default() };
        let stamp = Stamp { random: 0, time: 0.0 };
        let run = Run {
            id: "r1".into(),
            ..new_run(plan, Talk::Scripted, Method::new("m"), Limits::default(), connection, stamp)
        };
        Self { run, lines: RefCell::default(), room: usize::MAX }
    }

    fn run_state(&self) -> RunState {
        let header = run_file::parse_header(&run_file::write_header(&self.run)).unwrap();
        let mut run_state = RunState::of(&run_file::read_header(&header).unwrap());
        self.lines.borrow().concat().lines().for_each(|line| run_state.enter(run_entries::read(line).unwrap()));
        run_state
    }

    /// Resumes from storage and retries what is missing. Gives why it stopped, and each request with its time.
    fn drive(&self, status: fn(usize) -> u16) -> (Stop, Vec<(f64, String)>) {
        let provider = Provider { status, requests: Rc::default(), time: Rc::default() };
        let client = Client::new(self.run.endpoint.clone(), None, Box::new(provider.clone()));
        let run_state = RefCell::new(self.settled());
        let again = run_state.borrow().unpaid_missing_calls();
        let driver = Driver {
            run_state: &run_state,
            client: &client,
            store: self,
            pace: &Unhurried,
            concurrency: &Cell::new(None),
            limits: &Cell::new(self.run.limits),
        };
        (block_on(driver.drive(again)), provider.requests.take())
    }

    fn settled(&self) -> RunState {
        let mut run_state = self.run_state();
        block_on(run_state.settle_all(&Unhurried, &mut drop));
        run_state
    }

    fn csv(&self) -> String {
        study_csv::rows(self.settled().results(), Default::default(), 0..self.run.plan.trials(), "m", Talk::Scripted)
    }
}

const MIXED: [Policy; 4] = [Policy::RAREST, Policy::SUMMARY, Policy::RELEVANT_MODEL, Policy::EMPTY];

fn undisturbed() -> (String, usize) {
    let profile = Profile::new(&MIXED);
    let (stop, requests) = profile.drive(|_| 200);
    assert_eq!(stop, Stop::Finished);
    assert_eq!(requests.iter().map(|(_, body)| body).collect::<HashSet<_>>().len(), requests.len());
    (profile.csv(), requests.len())
}

#[test]
fn identical_requests_go_once_and_seeds_stay_apart() {
    // An empty memory gives the same prompt in both layouts.
    let profile = Profile::new(&[Policy::EMPTY]);
    let expected = block_on(forecast(profile.run_state(), &Unhurried)).calls;
    let first_tries = profile.drive(|_| 200).1.into_iter().filter(|(_, body)| !body.contains("Be brief")).count();
    assert_eq!((first_tries, expected), (4 * 3, 4 * 3));
}

#[test]
fn a_cap_a_full_disk_and_a_bad_key_pause_it_and_no_finished_call_is_repeated() {
    let mut profile = Profile::new(&MIXED);
    profile.run.limits.cap = Some(10.0);
    let (stop, requests) = profile.drive(|_| 200);
    assert_eq!((stop, requests.len()), (Stop::Cap, 10));

    profile.run.limits.cap = None;
    profile.room = 20;
    assert!(matches!(profile.drive(|_| 200).0, Stop::Failed(failure) if failure.cause == Cause::Storage));
    profile.room = usize::MAX;
    for (status, cause) in
        [((|_| 401) as fn(usize) -> u16, Cause::NoKey), (|_| 402, Cause::Credit), (|_| 0, Cause::Unreachable)]
    {
        let stop = profile.drive(status).0;
        assert!(matches!(&stop, Stop::Failed(failure) if failure.cause == cause), "{stop:?}");
    }
    assert_eq!(profile.settled().results().count(Status::Missing), 0);

    let (csv, calls) = undisturbed();
    assert_eq!((profile.drive(|_| 200).1.len(), profile.csv()), (calls - 20, csv));
}

#[test]
fn a_failed_call_is_missing_not_wrong_and_is_retried_alone() {
    let profile = Profile::new(&[Policy::RAREST]);
    profile.drive(|request| if request == 2 { 400 } else { 200 });
    assert_eq!(profile.csv().matches(",,,,missing,").count(), 1);
    assert!(undisturbed().0.contains(",0,0,,invalid,"));
    assert!((1..=2).contains(&profile.drive(|_| 200).1.len()) && !profile.csv().contains("missing"));
}

#[test]
fn a_rate_limit_holds_every_caller_back_and_passing_faults_change_nothing() {
    let (_, requests) = Profile::new(&MIXED).drive(|request| if request == 0 { 429 } else { 200 });
    assert!(requests[4..].iter().all(|(time, _)| *time >= 7000.0));
    let profile = Profile::new(&MIXED);
    assert_eq!(
        profile.drive(|request| [200, 500, 200, 200, 429, 200, 200, 0, 200, 200, 200][request % 11]).0,
        Stop::Finished
    );
    assert_eq!(profile.csv(), undisturbed().0);
}

#[test]
fn rounds_of_batch_files_give_the_same_results() {
    let profile = Profile::new(&MIXED);
    let mut rounds = 0;
    loop {
        let mut lines = Vec::new();
        block_on(
            profile
                .run_state()
                .settle_all(&Unhurried, &mut |call| lines.push(batch_file::request_line(&profile.run, &call, 0))),
        );
        if lines.is_empty() {
            break;
        }
        for (position, line) in lines.iter().rev().enumerate() {
            let line: Value = serde_json::from_str(line).unwrap();
            assert_eq!((&line["method"], &line["url"]), (&json!("POST"), &json!("/v1/chat/completions")));
            let body = completion(&line["body"]);
            let response = if position % 2 == 0 { json!({ "status_code": 200, "body": body }) } else { body };
            let entry = batch_file::read_result(
                &profile.run,
                &json!({ "custom_id": line["custom_id"], "response": response, "error": null }).to_string(),
                &mut Vec::new(),
                &|_| None,
            );
            block_on(profile.save(&entry.unwrap(), Vec::new())).unwrap();
        }
        rounds += 1;
    }
    assert!(rounds > 2);
    assert_eq!(profile.csv(), undisturbed().0);
}

#[test]
fn batch_failures_and_limits() {
    let run = Profile::new(&MIXED).run;
    let mut refused = Vec::new();
    let quoting = json!({ "error": { "message": "Invalid prompt: 'the temperature of the vaccine' was flagged" } });
    let line = json!({ "custom_id": "r1-00ff", "response": { "status_code": 400, "body": quoting } });
    batch_file::read_result(&run, &line.to_string(), &mut refused, &|_| None).unwrap();
    assert!(refused.is_empty());
    let refusal = json!({ "status_code": 400, "body": { "error": { "message": "Unsupported value: 'temperature'" } } });
    for (response, error, words) in [
        (Value::Null, json!({ "code": "batch_expired", "message": "It expired." }), "It expired."),
        (json!({ "status_code": 400, "body": null }), json!("Too long."), "Too long."),
        (json!({ "body": null }), json!({ "error": { "message": "No model." } }), "No model."),
        (refusal, Value::Null, "temperature"),
    ] {
        let entry = batch_file::read_result(
            &run,
            &json!({ "custom_id": "r1-00ff", "response": response, "error": error }).to_string(),
            &mut refused,
            &|_| None,
        )
        .unwrap();
        assert!(entry.key == 255 && entry.result.unwrap_err().detail.contains(words), "{words}");
    }
    assert_eq!(refused, ["temperature"]);
    assert!(
        batch_file::read_result(&run, r#"{"custom_id": "r2-00ff"}"#, &mut refused, &|_| None)
            .unwrap_err()
            .contains("another run")
    );

    let starts = |line: &str, count: usize| {
        let mut splitter = Splitter::default();
        (0..count).filter(|_| splitter.starts_file(line)).collect::<Vec<_>>()
    };
    assert_eq!((starts("x", 100_001), starts(&"x".repeat(1_000_000), 201)), (vec![0, 50_000, 100_000], vec![0, 200]));
}
