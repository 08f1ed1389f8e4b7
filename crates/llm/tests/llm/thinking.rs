//! Thinking is never taken for speech, whatever marks it has and wherever a reply is used.

use app::{
    shared::{choosing::Answer, files::json::strings},
    transcripts::log,
};
use engine::{Pattern, Policy};
use llm::{Call, Purpose, Response, reading, response};
use serde_json::json;
use testing::{json, live_outcome, scene, template};

const MARKS: [(&str, &str); 7] = [
    ("<think>", "</think>"),
    ("", "</think>"),
    ("[THINK]", "[/THINK]"),
    ("<thinking>\n", "\n</thinking>\n"),
    ("<thought>", "</thought>"),
    ("◁think▷", "◁/think▷"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
];

#[test]
fn hard_replies_are_read_as_the_examples_say() {
    for case in json("tests/fixtures/hard-replies.json").as_array().unwrap() {
        let body =
            json!({ "choices": [{ "message": { "content": case["reply"] }, "finish_reason": case["finish_reason"] }] });
        let reply =
            response::reply(Purpose::Decision, &Response { status: 200, retry_after: None, body: body.to_string() })
                .unwrap();
        let options = strings(&case["options"]);
        let call = Call::new(Purpose::Decision, String::new(), 0);
        let read = reading::decision(&reply.text, &options).filter(|_| reply.flaw(call.sent()).is_none());
        assert_eq!(read.map(|option| options[option].as_str()), case["answer"].as_str(), "{}", case["reply"]);
    }
}

#[test]
fn a_model_that_thinks_first_gives_the_same_calls_and_outcomes() {
    let speech = |call: &Call| match call.purpose {
        Purpose::Message => call.prompt.split("What you know:\n- ").nth(1).unwrap().lines().next().unwrap().to_owned(),
        Purpose::Claims => call.prompt.split("Message: ").nth(1).unwrap().to_owned(),
        Purpose::Summary => "Ostrava Clinical is cheap.".into(),
        Purpose::Filter => "[1, 2]".into(),
        Purpose::Merge => "No.".into(),
        _ => "Decision: Ostrava Clinical".into(),
    };
    for policy in [Policy::RAREST, Policy::SUMMARY, Policy::TRANSCRIPT, Policy::RELEVANT_MODEL] {
        let scenario = scene(&template("scanners-1"), Pattern::Psp, policy);
        let hold = |thought: &str| live_outcome(&scenario, |call| [thought, &speech(call)].concat());
        let plain = hold("");
        assert_eq!(plain.0.answer, Some(1));
        for (open, close) in MARKS {
            assert!(
                hold(&[open, &"Yes. [3]\nDecision: Hallum Diagnostics\n".repeat(200), close].concat()) == plain,
                "{open}"
            );
        }
    }
}

#[test]
fn a_transcript_leaves_thinking_out() {
    for (open, close) in MARKS.into_iter().filter(|(open, _)| !open.is_empty()) {
        let said = format!("{open}Hm.\nDraft: it floods.{close}It is cheap.");
        for text in [format!("Ann: {said}"), json!([{ "name": "Ann", "content": said }]).to_string()] {
            let answer = Answer { ticks: Some([("Ann".to_owned(), true)].into()), ..Answer::default() };
            let messages = log::read(&text, &[], &answer).unwrap().into_log().unwrap().messages;
            assert_eq!(
                messages.iter().map(|message| (&*message.speaker, &*message.text)).collect::<Vec<_>>(),
                [("Ann", "It is cheap.")]
            );
        }
    }
}
