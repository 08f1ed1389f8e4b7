//! Fixtures, and a model that lives in a closure.

use std::{fs, sync::Arc};

use hidden_profile::{
    classroom::exercise::Exercise,
    engine::{
        memory::Memory,
        scenario::Scenario,
        template::Template,
        trial::{Case, Judgement, Meeting},
    },
    formats::{builtin, exercise_file, template_file},
    llm::{
        call::{Blocked, Call, Replies, Reply, Script, Step},
        method::Method,
    },
    text::{LANGUAGES, Language},
};

pub fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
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
pub fn listed() -> Vec<(builtin::Listing, Arc<Template>)> {
    let index = |language: &Language| {
        builtin::read_index(&read(&format!("public/{}", builtin::index_path(language.code)))).unwrap()
    };
    LANGUAGES.iter().flat_map(index).map(|entry| (entry.clone(), template(&entry.id))).collect()
}

/// Every file under a folder that has this extension, with its text.
pub fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().replace('\\', "/"));
    let contents = |path: String| match () {
        () if fs::metadata(&path).unwrap().is_dir() => files(&path, extension),
        () if path.ends_with(extension) => vec![(path.clone(), read(&path))],
        () => Vec::new(),
    };
    paths.flat_map(contents).collect()
}

pub fn with_meeting<T>(scenario: &Scenario, visit: impl FnOnce(&Meeting) -> T) -> T {
    let (case, draws, holders) = (Case::new(scenario.template.clone()), scenario.draws(), scenario.holders());
    visit(&Meeting::hold(&case, &draws, &holders, scenario.settings.disclosure))
}

pub fn play(scenario: &Scenario) -> (Memory, Judgement) {
    with_meeting(scenario, |meeting| {
        let memory = meeting.remember(&scenario.settings).unwrap();
        (memory.clone(), meeting.judge(&memory, &scenario.settings).unwrap())
    })
}

/// Answers every call that a question needs, and gives its result with those calls.
pub fn converse<T>(model: impl Fn(&Call) -> String, question: impl Fn(&mut Script) -> Step<T>) -> (T, Vec<Call>) {
    let (method, mut replies, mut asked) = (Method::new("m"), Replies::new(), Vec::new());
    loop {
        match question(&mut Script::under(&method, &replies)) {
            Ok(result) => return (result, asked),
            Err(Blocked::Labels) => panic!("it needs labels"),
            Err(Blocked::Calls(calls)) => {
                replies.extend(calls.iter().map(|call| (call.key, Reply { text: model(call), ..Reply::default() })));
                asked.extend(calls);
            }
        }
    }
}

/// The sample table's "Depot site".
pub fn depot() -> Arc<Template> {
    Arc::new(
        hidden_profile::formats::import::from_bytes(read("public/sample-tasks.csv").as_bytes()).templates.remove(0),
    )
}

/// A built-in case, such as `hire-en`.
pub fn case(name: &str) -> Arc<Exercise> {
    Arc::new(exercise_file::read_case(name, &read(&format!("public/{}", exercise_file::path(name).unwrap()))).unwrap())
}
