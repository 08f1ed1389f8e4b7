//! Discussions as frameworks write them down.

use std::collections::BTreeSet;

use app::transcripts::log::{self, Aside};
use matcher::FactMatcher;
use serde_json::json;
use testing::{json, template};

#[test]
fn each_log_gives_the_facts_that_were_said_and_no_other() {
    let template = template("scanners-1");
    let matcher = FactMatcher::new(&template);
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
                matcher.read(&message.text).matches.into_iter().map(|found| (found.fact + 1, message.speaker.as_str()))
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

fn speakers(text: &str) -> Vec<String> {
    log::read(text, &[]).unwrap().messages.into_iter().map(|message| message.speaker).collect()
}

#[test]
fn a_ruled_line_is_a_speaker_only_as_autogen_draws_it() {
    for rule in
        ["----- Round 2 -----", "---------- Round 2 ----------", "------ Break ------", "----- Day 2 (am) -----"]
    {
        assert_eq!(
            speakers(&format!("Ann: Hi.\nBob: Hello.\n{rule}\nSystem: Go on.\nAnn: So.")),
            ["Ann", "Bob", "Ann"]
        );
    }
    let console = "$ python team.py\n---------- nurse ----------\nHi.\n----- My view -----\nNo.\n---------- buyer ----------\nYes.";
    assert_eq!(speakers(console), ["nurse", "buyer"]);
    assert_eq!(log::read(console, &[]).unwrap().count(Aside::Preamble), 1);
}

#[test]
fn an_agent_named_for_its_job_speaks() {
    let talk = "System: Go.\nFact Checker: Hi.\nKey facts: none.\nFact 1: none.\nDeveloper: Hi.\nDecision Maker: So.";
    assert_eq!(speakers(talk), ["Fact Checker", "Developer", "Decision Maker"]);
    let messages = json!([
        { "role": "developer", "content": "You know this." },
        { "role": "assistant", "name": "Developer", "content": "Hello." },
    ]);
    assert_eq!(speakers(&messages.to_string()), ["Developer"]);
}

#[test]
fn calls_tables_and_logging_lines_give_only_what_was_said() {
    let prompt = json!([{ "role": "system", "content": "Secret." }, { "role": "user", "content": "Speak" }]);
    let choices = json!({ "choices": [{ "message": { "role": "assistant", "content": "So." } }] });
    let calls = [
        json!({ "agent": "Ann", "messages": prompt, "response": "Hi, all." }),
        json!({ "agent": "Bo", "request": { "messages": prompt }, "response": choices }),
    ];
    for text in [
        calls.map(|call| call.to_string()).join("\n").as_str(),
        r#"Ann: {"private_reasoning": "Secret.", "message": "Hi, all."}
        Bo: So."#,
        "29/12/2026 10:00 [INFO] system: Secret.\n29/12/2026 10:00 [INFO] Ann: Hi, all.\nBo: So.",
        "Our log\nturn,speaker,text\n0,system,Secret.\n1,Ann,\"Hi, all.\"\n2,Bo,So.",
        "2026-01-02 10:00:00,123 INFO system: Secret.\n2026-01-02 10:00:01 - team - INFO - Ann: Hi, all.\nINFO:team:Bo: So.",
    ] {
        let log = log::read(text, &[]).unwrap();
        let said: Vec<_> = log.messages.iter().map(|message| (&*message.speaker, &*message.text)).collect();
        assert_eq!((said, log.is_shapeless), (vec![("Ann", "Hi, all."), ("Bo", "So.")], false), "{text}");
    }
    assert!(log::read("### System\nSecret.\n### Ann\nHi.", &[]).unwrap().is_shapeless);
}

#[test]
fn a_cut_line_of_json_is_named() {
    let problem = log::read(&("{\"text\": \"Hi.\"}\n".repeat(4) + "{\"text\": \"H"), &[]).unwrap_err();
    assert_eq!(problem, "The JSON is cut short at line 5.");
}
