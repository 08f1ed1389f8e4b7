//! What the tests of every crate share: fixtures, a model that lives in a closure, and seeded values.

pub mod arbitrary;
pub mod every_parser;
pub mod summaries;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use app::{
    classes::{Exercise, exercise_file},
    lesson::LessonScene,
    runs::HeldDiscussion,
    shared::{
        files::Content,
        text::{LANGUAGES, Language},
    },
    templates::{
        builtin::{self, ListedTemplate},
        import::{self, outcome::Import},
        template_file,
    },
};
use engine::{Case, Judgement, Meeting, Pattern, Policy, Scenario, Template, memory::Memory};
use llm::{Blocked, Call, Method, Replies, Reply, ReplyLookup, Step, live::Talk};
use study::Outcome;

pub fn read(path: &str) -> String {
    String::from_utf8(bytes(path)).unwrap()
}

pub fn bytes(path: &str) -> Vec<u8> {
    fs::read(in_project(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn json(path: &str) -> serde_json::Value {
    serde_json::from_str(&read(path)).unwrap()
}

pub fn template(id: &str) -> Arc<Template> {
    Arc::new(template_file::parse(&read(&format!("public/{}", builtin::path(id)))).unwrap())
}

pub fn english() -> Vec<Arc<Template>> {
    builtin::ids().iter().map(|id| template(id)).collect()
}

pub fn russian() -> Vec<Arc<Template>> {
    builtin::DOMAINS.iter().map(|domain| template(&format!("{domain}-1-ru"))).collect()
}

/// Every template that a language's index lists.
pub fn listed() -> Vec<(ListedTemplate, Arc<Template>)> {
    let index = |language: &Language| {
        builtin::read_index(&read(&format!("public/{}", builtin::index_path(language.code)))).unwrap()
    };
    LANGUAGES.iter().flat_map(index).map(|entry| (entry.clone(), template(&entry.id))).collect()
}

/// Every file under a folder that has this extension, with its text.
pub fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(in_project(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            found.extend(files(&path, extension));
        } else if path.ends_with(extension) {
            found.push((path.clone(), read(&path)));
        }
    }
    found
}

pub fn with_meeting<T>(scenario: &Scenario, visit: impl FnOnce(&Meeting) -> T) -> T {
    let case = Case::new(scenario.template.clone());
    let draws = scenario.draws();
    let holders = scenario.holders();
    visit(&Meeting::hold(&case, &draws, &holders, scenario.settings.disclosure))
}

pub fn play(scenario: &Scenario) -> (Memory, Judgement) {
    with_meeting(scenario, |meeting| {
        let memory = meeting.remember(&scenario.settings).unwrap();
        (memory.clone(), meeting.judge(&memory, &scenario.settings).unwrap())
    })
}

/// Answers every call that a question needs, and gives its result with those calls.
pub fn converse<T>(model: impl Fn(&Call) -> String, question: impl Fn(&mut ReplyLookup) -> Step<T>) -> (T, Vec<Call>) {
    let method = Method::new("m");
    let mut replies = Replies::default();
    let mut asked = Vec::new();
    loop {
        match question(&mut ReplyLookup::new(&method, &replies)) {
            Ok(result) => return (result, asked),
            Err(Blocked::Labels) => panic!("it needs labels"),
            Err(Blocked::Calls(calls)) => {
                for call in &calls {
                    assert!(!asked.contains(call), "its reply will not do: {}", call.prompt);
                    replies.add(call.key, Reply { text: model(call), ..Reply::default() });
                }
                asked.extend(calls);
            }
        }
    }
}

/// Holds a live discussion, and gives the outcome of the scenario's policy.
pub fn live_outcome(scenario: &Scenario, model: impl Fn(&Call) -> String) -> (Outcome, Vec<Call>) {
    with_meeting(scenario, |meeting| {
        converse(model, |lookup| {
            let held_discussion = HeldDiscussion::hold(lookup, meeting, Talk::Live, 17)?;
            let attempt = held_discussion.attempt(lookup, &scenario.settings, None);
            attempt.blocked.map_or(Ok(()), Err)?;
            Ok(held_discussion.measure(&attempt.sent.unwrap(), lookup, &scenario.settings).unwrap().outcome)
        })
    })
}

/// A standard layout under a policy, with every other setting at its default.
pub fn scene(template: &Arc<Template>, layout: Pattern, policy: Policy) -> Scenario {
    LessonScene { layout, policy }.on(template)
}

/// The sample table's "Depot site".
pub fn depot() -> Arc<Template> {
    Arc::new(imported(read("public/sample-tasks.csv").as_bytes()).templates.remove(0))
}

/// Three tasks from engineering work, with weights and background.
pub fn work_tasks() -> Vec<Arc<Template>> {
    imported(bytes("tests/fixtures/work-tasks.json")).templates.into_iter().map(Arc::new).collect()
}

/// A built-in case, such as `hire-en`.
pub fn case(name: &str) -> Arc<Exercise> {
    Arc::new(exercise_file::read_case(name, &read(&format!("public/{}", exercise_file::path(name).unwrap()))).unwrap())
}

/// A file as the page and the program read it.
pub fn content(bytes: impl AsRef<[u8]>) -> Content {
    Content::of(&hidden_profile_import::read(bytes.as_ref()))
}

pub fn imported(bytes: impl AsRef<[u8]>) -> Import {
    import::from_content(&content(bytes))
}

/// A CSV with no quoted cells, cut down to the columns that an earlier one has, since columns may be added.
pub fn in_columns_of(earlier: &str, csv: &str) -> String {
    let names = |text: &str| text.lines().next().unwrap().split(',').map(str::to_owned).collect::<Vec<_>>();
    let (kept, all) = (names(earlier), names(csv));
    let row = |line: &str| {
        let cells = line.split(',').zip(&all).filter(|(_, name)| kept.contains(name));
        cells.map(|(cell, _)| cell).collect::<Vec<_>>().join(",") + "\r\n"
    };
    csv.lines().map(row).collect()
}
