//! Tabs that share a disk, a set of locks and a model server whose every answer a test releases itself.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    collections::HashSet,
    rc::Rc,
    sync::Arc,
};

use app::{
    local_model::{LocalModel, Trouble},
    models::Connection,
    runs::{Ask, Host, Imported, Limits, Run, RunError, RunFile, RunPhase, Runs, setup},
    shared::{
        files::{LineSource, NumberedLines},
        storage::{Records, Stamp, StoreError},
    },
    studies::{Focus, Study},
};
use engine::{Pattern, Policy, Unhurried};
use futures::{
    FutureExt,
    channel::oneshot,
    executor::{LocalPool, block_on},
    future::LocalBoxFuture,
    task::LocalSpawnExt,
};
use llm::{Endpoint, Method, NoResponse, Request, Response, Transport, live::Talk, scoring::Scorer};
use serde_json::{Value, json};
use study::{Design, Plan};
use testing::template;
use xxhash_rust::xxh64::xxh64;

use super::{
    board_tab::{Disk, Health, connect},
    model_site::Site,
};

/// The key under which the disk has the program's file.
pub(crate) const FILE: &str = "file";
pub(crate) const TOKENS: [u64; 2] = [300, 20];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Sound,
    CutOff,
    Overloaded,
    /// It sends no response in time, and charges all the same.
    Late,
    /// The server charges for it, and the reply never arrives.
    Dropped,
}

pub(crate) struct Sent {
    pub tab: usize,
    pub body: Value,
    pub answer: Option<Answer>,
    /// Whether the tab was still listening for it.
    pub has_arrived: bool,
    respond: Option<oneshot::Sender<Result<Response, NoResponse>>>,
}

#[derive(Default)]
pub(crate) struct Office {
    pub disk: Rc<Disk>,
    pub site: Rc<Site>,
    pub log: RefCell<Vec<Sent>>,
    pub time: Cell<f64>,
    /// No request reaches it, and a browser cannot say why.
    pub is_down: Cell<bool>,
    sleepers: RefCell<Vec<oneshot::Sender<()>>>,
    locks: RefCell<HashSet<String>>,
}

/// Names a request in its reply, so that a test can look for that reply on the disk.
pub(crate) fn mark(body: &Value) -> String {
    format!("{:016x}", xxh64(body["messages"].to_string().as_bytes(), body["seed"].as_u64().unwrap()))
}

/// Picks a listed option by the prompt's hash, and now and then none.
pub(crate) fn completion(body: &Value, finish_reason: &str) -> Value {
    let prompt = body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap();
    let option =
        prompt.split("Options:\n").nth(1).unwrap().lines().nth(xxh64(prompt.as_bytes(), 0) as usize % 4).unwrap_or("");
    let message = json!({ "content": format!("Reasoning: {}.\nDecision: {option}", mark(body)) });
    json!({ "choices": [{ "message": message, "finish_reason": finish_reason }], "usage": { "prompt_tokens": TOKENS[0], "completion_tokens": TOKENS[1] } })
}

impl Office {
    /// Answers the oldest request that is open. Says whether there was one.
    pub(crate) fn answer(&self, answer: Answer) -> bool {
        let mut log = self.log.borrow_mut();
        let Some(sent) = log.iter_mut().find(|sent| sent.answer.is_none()) else { return false };
        let response = |status: u16, body: Value| Ok(Response { status, retry_after: None, body: body.to_string() });
        let result = match answer {
            Answer::Sound => response(200, completion(&sent.body, "stop")),
            Answer::CutOff => response(200, completion(&sent.body, "length")),
            Answer::Overloaded => response(500, json!({ "error": "Busy." })),
            Answer::Late => Err(NoResponse::TimedOut),
            Answer::Dropped => Err(NoResponse::Lost),
        };
        (sent.answer, sent.has_arrived) = (Some(answer), sent.respond.take().unwrap().send(result).is_ok());
        true
    }

    /// Answers the oldest request that is open with this text, or with any JSON as the whole body.
    pub(crate) fn answer_with(&self, model: &dyn Fn(&str) -> Value) -> bool {
        let mut log = self.log.borrow_mut();
        let Some(sent) = log.iter_mut().find(|sent| sent.answer.is_none()) else { return false };
        let mut body = model(sent.body["messages"].as_array().unwrap().last().unwrap()["content"].as_str().unwrap());
        if body.is_string() {
            body = json!({ "choices": [{ "message": { "content": body }, "finish_reason": "stop" }] });
        }
        sent.answer = Some(Answer::Sound);
        _ = sent.respond.take().unwrap().send(Ok(Response { status: 200, retry_after: None, body: body.to_string() }));
        true
    }

    /// Wakes whatever is waiting to retry. Says whether anything was.
    pub(crate) fn let_time_pass(&self) -> bool {
        self.time.set(self.time.get() + 40_000.0);
        self.sleepers.take().into_iter().filter_map(|sleeper| sleeper.send(()).ok()).count() > 0
    }

    pub(crate) fn requests(&self) -> usize {
        self.log.borrow().len()
    }
}

#[derive(Clone)]
struct Seat(Rc<Office>, usize, Rc<LocalModel>);

struct Held(Rc<Office>, String);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.locks.borrow_mut().remove(&self.1);
    }
}

impl Host for Seat {
    fn lock<'a>(&'a self, name: &'a str) -> LocalBoxFuture<'a, Result<Box<dyn Any>, RunError>> {
        let held = self
            .0
            .locks
            .borrow_mut()
            .insert(name.into())
            .then(|| Box::new(Held(self.0.clone(), name.into())) as Box<dyn Any>);
        std::future::ready(held.ok_or(RunError::Elsewhere)).boxed_local()
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(self.clone())
    }

    fn scorer<'a>(&'a self, method: &'a Method) -> LocalBoxFuture<'a, Result<Rc<dyn Scorer>, Trouble>> {
        let model = self.2.clone();
        Box::pin(async move { model.start_for(method).await.map(|()| model.clone() as Rc<dyn Scorer>) })
    }

    fn stamp(&self) -> Stamp {
        Stamp { random: 1, time: self.0.time.get() }
    }

    fn changed(&self) {}
}

impl Transport for Seat {
    fn send(&self, request: Request) -> LocalBoxFuture<'_, Result<Response, NoResponse>> {
        if self.0.is_down.get() {
            return std::future::ready(Err(NoResponse::Lost)).boxed_local();
        }
        let Some(body) = request.body.map(|body| serde_json::from_str(&body).unwrap()) else {
            return std::future::ready(Ok(Response { status: 200, retry_after: None, body: "[]".into() }))
                .boxed_local();
        };
        let (respond, response) = oneshot::channel();
        self.0.log.borrow_mut().push(Sent {
            tab: self.1,
            body,
            answer: None,
            has_arrived: false,
            respond: Some(respond),
        });
        response.map(Result::unwrap).boxed_local()
    }

    fn sleep(&self, _: f64) -> LocalBoxFuture<'_, ()> {
        let (wake, woken) = oneshot::channel();
        self.0.sleepers.borrow_mut().push(wake);
        woken.map(drop).boxed_local()
    }

    fn now(&self) -> f64 {
        self.0.time.get()
    }
}

pub(crate) fn connection() -> Connection {
    Connection {
        endpoint: Endpoint { model: "m".into(), max_tokens: 100, ..Endpoint::default() },
        ..Connection::default()
    }
}

/// Rarest first and a summary, on two templates in two layouts with two seeds.
pub(crate) fn new_run(method: Method, limits: Limits) -> Run {
    let design = Design {
        layouts: vec![Pattern::Psp, Pattern::Spp],
        policies: vec![Policy::RAREST, Policy::SUMMARY],
        budgets: vec![60],
        seeds: vec![17, 42],
        ..Design::default()
    };
    let plan = Arc::new(Plan::new(design, vec![template("bus-1"), template("lunch-1")]).unwrap());
    setup::new_run(plan, Talk::Scripted, method, limits, connection(), Stamp { random: 1 << 50, time: 0.0 })
}

pub(crate) struct Tab {
    pool: LocalPool,
    pub runs: Rc<Runs>,
    pub records: Rc<Records>,
    pub office: Rc<Office>,
    pub connection: Connection,
    pub small_model: Rc<LocalModel>,
    number: usize,
}

impl Tab {
    pub(crate) fn open(office: &Rc<Office>, number: usize) -> Self {
        Self::over(office, number, connect(&office.disk))
    }

    /// A new process of the program, whose run is in one file on the office's disk. None if it cannot write there.
    pub(crate) fn launch(office: &Rc<Office>, run: &Run) -> Option<Self> {
        let disk = office.disk.clone();
        let text = disk.records.borrow().get(FILE).cloned();
        let earlier = block_on(RunFile::read(&mut File(text), &Unhurried)).unwrap();
        let file = earlier.map_or_else(|| RunFile::new(run.clone()), |earlier| earlier.continued_as(run.clone()));
        (disk.health.get() == Health::Sound).then_some(())?;
        disk.records.borrow_mut().insert(FILE.into(), file.lines().collect());
        let append = move |lines: &str| {
            (disk.health.get() == Health::Sound).then_some(()).ok_or(StoreError::Full)?;
            disk.records.borrow_mut().get_mut(FILE).unwrap().push_str(lines);
            Ok(())
        };
        Some(Self::over(office, 0, Records::new(Box::new(file.into_store(Box::new(append))))))
    }

    fn over(office: &Rc<Office>, number: usize, records: Records) -> Self {
        let records = Rc::new(records);
        let small_model = office.site.open();
        let runs = Rc::new(Runs::new(records.clone(), Box::new(Seat(office.clone(), number, small_model.clone()))));
        Self {
            pool: LocalPool::new(),
            runs,
            records,
            office: office.clone(),
            connection: connection(),
            small_model,
            number,
        }
    }

    /// A tab in an office of its own, which has this run.
    pub(crate) fn with(run: &Run) -> Self {
        let mut tab = Self::open(&Rc::default(), 0);
        tab.wait(async |runs| runs.create(run).await);
        tab
    }

    pub(crate) fn wait<T>(&mut self, work: impl AsyncFnOnce(&Runs) -> T) -> T {
        let result = self.pool.run_until(work(&self.runs));
        self.settle();
        result
    }

    pub(crate) fn settle(&mut self) {
        self.pool.run_until_stalled();
    }

    /// Presses the button. Nothing happens until the tab settles.
    pub(crate) fn start(&self, id: &str, ask: Ask) {
        let runs = self.runs.clone();
        let id = id.to_owned();
        let connection = self.connection.clone();
        self.pool
            .spawner()
            .spawn_local(async move { _ = runs.drive(&id, ask, Some(connection), &Unhurried).await })
            .unwrap();
    }

    /// As the page does, it then waits for a server that could not be reached.
    pub(crate) fn start_and_wait(&self, id: &str) {
        let runs = self.runs.clone();
        let connection = self.connection.clone();
        let mut next = Some((id.to_owned(), Ask::Resume));
        let drive = async move {
            while let Some((id, ask)) = next {
                _ = runs.drive(&id, ask, Some(connection.clone()), &Unhurried).await;
                next = runs.wait_for_server().await;
            }
        };
        self.pool.spawner().spawn_local(drive).unwrap();
    }

    pub(crate) fn import(&mut self, file: &str) -> Imported {
        self.wait(async |runs| runs.import(&mut File(Some(file.to_owned())), &Unhurried).await).unwrap()
    }

    pub(crate) fn export(&mut self, run: &Run, most_bytes: usize) -> Vec<String> {
        let mut files = Vec::new();
        let mut write = |file: usize, piece: &str| {
            files.resize(file + 1, String::new());
            files[file] += piece;
        };
        self.wait(async |runs| runs.export(run, most_bytes, &mut write).await);
        files
    }

    /// Gives every call this answer until the run stops.
    pub(crate) fn finish(&mut self, answer: Answer) -> Option<RunPhase> {
        self.settle();
        while self.office.answer(answer) || self.office.let_time_pass() {
            self.settle();
        }
        self.phase()
    }

    pub(crate) fn finish_with(&mut self, model: &dyn Fn(&str) -> Value) -> Option<RunPhase> {
        self.settle();
        while self.office.answer_with(model) {
            self.settle();
        }
        self.phase()
    }

    pub(crate) fn report(&mut self, run: &Run) -> String {
        self.study(run).markdown(Focus::default(), "")
    }

    pub(crate) fn phase(&self) -> Option<RunPhase> {
        self.runs.current().map(|current| current.phase)
    }

    /// Without `hands_over` it is a crash: the page gets no last word.
    pub(crate) fn reload(&mut self, hands_over: bool) {
        let [unsaved, note] = [self.records.hand_over(), self.runs.hand_over()]
            .map(|text| text.filter(|_| hands_over).unwrap_or_default());
        *self = Self::open(&self.office.clone(), self.number);
        self.records.take_over(&unsaved);
        self.runs.take_over(&note).inspect(|(id, ask)| self.start(id, *ask));
    }

    pub(crate) fn study(&mut self, run: &Run) -> Study {
        self.wait(async |runs| {
            Study::of_run(&runs.open(run, &Unhurried).await.unwrap().run_state.into(), true, &Unhurried).await
        })
    }

    pub(crate) fn csv(&mut self, run: &Run) -> String {
        csv(&self.study(run))
    }
}

pub(crate) fn csv(study: &Study) -> String {
    let mut csv = String::new();
    block_on(study.csv(false, &mut |piece| csv += piece, &Unhurried));
    csv
}

pub(crate) struct File(pub Option<String>);

impl LineSource for File {
    fn more(&mut self) -> LocalBoxFuture<'_, Result<Option<NumberedLines>, String>> {
        std::future::ready(Ok(self.0.take().map(|text| (1..).zip(text.lines().map(str::to_owned)).collect())))
            .boxed_local()
    }

    fn problem_at(&self, line: usize, problem: String) -> String {
        format!("Line {line}: {problem}")
    }
}
