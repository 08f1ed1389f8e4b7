//! Fixtures, and a model that lives in a closure.

use std::{fs, sync::Arc};

use hidden_profile_core::{
    classroom::exercise::Exercise,
    engine::{
        memory::Memory,
        scenario::Scenario,
        template::Template,
        trial::{Case, Judgement, Meeting},
    },
    formats::{
        builtin, exercise_file,
        import::{self, Content, Import},
        template_file,
    },
    llm::{
        call::{Call, Replies, Reply},
        live::Talk,
        method::Method,
        script::{Blocked, Script, Step},
    },
    runner::sitting::Sitting,
    study::outcome::Outcome,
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
    let (method, mut replies, mut asked) = (Method::new("m"), Replies::default(), Vec::new());
    loop {
        match question(&mut Script::new(&method, &replies)) {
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
    with_meeting(scenario, |table| {
        converse(model, |script| {
            let sitting = Sitting::hold(script, table, Talk::Live, 17)?;
            let attempt = sitting.attempt(script, &scenario.settings, None);
            attempt.blocked.map_or(Ok(()), Err)?;
            Ok(sitting.measure(&attempt.sent.unwrap(), script, &scenario.settings).unwrap().outcome)
        })
    })
}

/// The sample table's "Depot site".
pub fn depot() -> Arc<Template> {
    Arc::new(imported(read("public/sample-tasks.csv").as_bytes()).templates.remove(0))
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
