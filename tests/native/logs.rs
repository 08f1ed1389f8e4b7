//! Discussions as frameworks write them down.

use std::collections::BTreeSet;

use hidden_profile::{
    formats::log::{self, Aside},
    llm::speech::Listener,
};
use serde_json::json;

use crate::support::{json, template};

#[test]
fn each_log_gives_the_facts_that_were_said_and_no_other() {
    let template = template("scanners-1");
    let listener = Listener::new(&template);
    for case in json("tests/fixtures/logs.json").as_array().unwrap() {
        let paste = case["paste"].as_str().unwrap();
        let expected: BTreeSet<(usize, &str)> = case["said"]
            .as_object()
            .unwrap()
            .iter()
            .map(|(fact, name)| (fact.parse().unwrap(), name.as_str().unwrap()))
            .collect();
        for text in [paste.to_owned(), paste.replace('\n', "\r\n"), format!("```\n{paste}\n```\n")] {
            let log = log::read(&text, &template.options).unwrap();
            let said = log.messages.iter().flat_map(|message| {
                listener.matches(&message.text).into_iter().map(|found| (found.fact + 1, message.speaker.as_str()))
            });
            assert_eq!(said.collect::<BTreeSet<_>>(), expected, "{text}");
        }
    }
}

#[test]
fn what_is_not_speech_is_counted() {
    let messages = json!([
        { "role": "system", "content": "You know this." },
        { "role": "assistant", "name": "Ann", "content": "<think>Hm.</think>Hello." },
        { "role": "tool", "content": "42" },
        { "usage": 3 },
    ]);
    let log = log::read(&messages.to_string(), &[]).unwrap();
    assert_eq!(
        log.messages.iter().map(|message| (&*message.speaker, &*message.text)).collect::<Vec<_>>(),
        [("Ann", "Hello.")]
    );
    assert_eq!(
        [Aside::Instructions, Aside::Thinking, Aside::Tools, Aside::NoText].map(|aside| log.count(aside)),
        [1; 4]
    );
}

#[test]
fn broken_json_is_refused_and_not_read_as_one_message() {
    assert!(log::read(r#"[{"role": "user", "content": "Hel"#, &[]).unwrap_err().contains("JSON"));
}
