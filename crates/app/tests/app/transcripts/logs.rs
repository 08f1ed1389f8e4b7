//! Discussions as frameworks write them down. Each is read rightly, or asks a question whose answer reads it rightly.

use std::collections::BTreeSet;

use app::{
    shared::choosing::{Answer, Question},
    transcripts::log::{self, Aside, Log, LogReading},
};
use matcher::FactMatcher;
use serde_json::{Value, json};
use testing::{files, json, template};

fn reading(text: &str, answer: &Answer) -> LogReading {
    log::read(text, &template("scanners-1").options, answer).unwrap_or_else(|problem| panic!("{problem}\n{text}"))
}

fn unasked(text: &str) -> Log {
    reading(text, &Answer::default()).into_log().unwrap_or_else(|question| panic!("{question}\n{text}"))
}

fn question(text: &str) -> Question {
    let reading = reading(text, &Answer::default());
    assert!(!reading.is_settled(), "it was read unasked: {text}");
    let question = reading.question().unwrap().clone();
    assert_eq!(reading.into_log(), Err(question.prompt.clone()));
    question
}

/// It asks, and the user takes the suggestion.
fn confirmed(text: &str) -> Log {
    reading(text, &question(text).confirmed()).into_log().unwrap()
}

/// It asks, and suggests these choices. Tools are never suggested, so those are ticked here.
fn chosen(text: &str, choices: &Value) -> Log {
    let question = question(text);
    let mut answer = question.confirmed();
    for menu in &question.menus {
        assert_eq!(choices[&menu.id], menu.chosen, "{text}");
    }
    if let Some(ticks) = &question.ticks {
        let names: Vec<&str> = choices[ticks.id].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        if ticks.id != log::AGENT_TOOLS {
            assert_eq!(ticks.ticked().collect::<Vec<_>>(), names, "{text}");
        }
        names.iter().for_each(|name| answer.set_tick(name, true));
    }
    reading(text, &answer).into_log().unwrap()
}

fn problem(text: &str) -> String {
    log::read(text, &[], &Answer::default()).unwrap_err()
}

fn said(log: &Log) -> Vec<(&str, &str)> {
    log.messages.iter().map(|message| (&*message.speaker, &*message.text)).collect()
}

fn speakers(log: &Log) -> Vec<&str> {
    log.messages.iter().map(|message| &*message.speaker).collect()
}

/// Which fact of scanners-1, from 1, and who states it.
fn facts(log: &Log) -> BTreeSet<(usize, &str)> {
    let template = template("scanners-1");
    let matcher = FactMatcher::new(&template);
    let mut facts = BTreeSet::new();
    for (speaker, text) in said(log) {
        facts.extend(matcher.stated_in(text).into_iter().map(|fact| (fact + 1, speaker)));
    }
    facts
}

/// The cases are model-written and model-labelled.
#[test]
fn each_log_gives_what_was_said_and_nothing_else() {
    for case in json("tests/fixtures/logs/cases.json").as_array().unwrap() {
        let paste = case["paste"].as_str().unwrap();
        for text in [paste.to_owned(), paste.replace('\n', "\r\n"), format!("```\n{paste}\n```\n")] {
            let log = case.get("choices").map_or_else(|| unasked(&text), |choices| chosen(&text, choices));
            match case["said"].as_object() {
                Some(said) => {
                    let expected = said.iter().map(|(fact, name)| (fact.parse().unwrap(), name.as_str().unwrap()));
                    assert_eq!(facts(&log), expected.collect(), "{text}");
                }
                None => assert_eq!(json!(said(&log)), case["messages"], "{text}"),
            }
        }
    }
}

#[test]
fn what_the_real_libraries_wrote_is_read() {
    let mut written = files("tests/fixtures/logs/libraries", "");
    written.retain(|(path, _)| !path.ends_with(".py"));
    assert_eq!(written.len(), 25);
    for (path, text) in written {
        if path.ends_with("sharegpt.json") {
            assert_eq!(facts(&unasked(&text)), [(2, "gpt")].into());
            continue;
        }
        let (log, nurse, buyer) = match path.rsplit('/').next().unwrap() {
            "openai-agents.json" => (chosen(&text, &json!({ "agent-tools": ["ask_nurse"] })), "ask_nurse", "assistant"),
            "inspect.json" => (unasked(&text), "assistant", "assistant"),
            _ => (unasked(&text), "nurse", "buyer"),
        };
        assert_eq!(facts(&log), [(2, nurse), (7, buyer)].into(), "{path}");
        // The third is the task, where the log has it as speech.
        assert!(log.messages.len() <= 3, "{path}: {:?}", log.messages);
    }
}

#[test]
fn what_is_not_speech_is_kept_and_counted() {
    let call = json!({ "id": "1", "type": "function", "function": { "name": "look", "arguments": "{}" } });
    let messages = json!([
        { "role": "developer", "name": "Ann", "content": "You know this." },
        { "role": "assistant", "name": "Ann", "content": "<think>Hm.</think>Hello.", "tool_calls": [call] },
        { "role": "tool", "tool_call_id": "1", "content": "42" },
        { "role": "assistant", "name": "Developer", "content": [{ "type": "image" }, { "type": "text", "text": "So." }] },
    ]);
    let mut log = unasked(&messages.to_string());
    assert_eq!(said(&log), [("Ann", "Hello."), ("Developer", "So.")]);
    let asides = [Aside::Instructions, Aside::Thinking, Aside::Tools, Aside::NoText];
    assert_eq!(asides.map(|aside| log.count(aside)), [1, 1, 2, 1]);
    log.bring_back(|_| true);
    let back = [("Ann", "You know this."), ("Ann", "Hm."), ("Ann", "Hello."), ("Ann", "look({})"), ("look", "42")];
    assert_eq!(said(&log)[..5], back);
}

#[test]
fn broken_data_is_refused_and_not_read_as_one_message() {
    assert_eq!(problem(r#"[{"role": "user", "content": "Hel"#), "The JSON is cut short at line 1.");
    assert_eq!(problem(&("{\"text\": \"Hi.\"}\n".repeat(4) + "{\"text\": \"H")), "The JSON is cut short at line 5.");
    assert!(problem("// exported\n[{\"name\": \"Ann\", \"content\": \"Hi.\"}]").contains("line 1"));
    assert!(problem("[SystemMessage(content='Secret.'), AIMessage(content='H").contains("Python"));
    assert!(problem(&"[".repeat(100_000)).contains("JSON"));
    assert!(problem("speaker,text\nAnn,Yes, and no.").contains("Row 2, column 3"));
    assert!(problem("[]").contains("No list"));
    let span = json!({ "name": "chat", "span_id": "1", "parent_id": "1", "attributes": { "gen_ai.system": "x" } });
    assert!(problem(&span.to_string()).contains("no replies"));
}

#[test]
fn regular_labels_are_read_unasked() {
    for text in [
        "Ann: Hi, all.\nBo: So.",
        "\u{1b}[1;32mAnn\u{1b}[0m: Hi, all.\u{1b}[K\nBo: So.",
        "**Ann:** Hi, all.\n\n**Bo:** So.\n\n**System:** Secret.",
        "[10:02] Ann: Hi, all.\n[10:03] Bo: So.",
        "[Ann] Hi, all.\n[Bo] So.",
        "Ann: {\"private_reasoning\": \"Secret.\", \"message\": \"Hi, all.\"}\nBo: So.",
        "29/12/2026 10:00 [INFO] Ann: Hi, all.\n2026-01-02 10:00:01 - team - INFO - Bo: So.\nINFO:team:system: Secret.",
        "{\"name\": \"Ann\", \"content\": \"Hi, all.\"}\n\n{\"name\": \"Bo\", \"content\": \"So.\"}",
        "Our log\nspeaker;text\nsystem;Secret.\nAnn;Hi, all.\nBo;So.",
    ] {
        assert_eq!(said(&unasked(text)), [("Ann", "Hi, all."), ("Bo", "So.")], "{text}");
    }
    let long = unasked("System: Go.\nAnn: Hi.\nWe open at 9:30.\nFact Checker: No.\nAnn: Yes.\nFact Checker: So.");
    assert_eq!(said(&long)[..2], [("Ann", "Hi.\nWe open at 9:30."), ("Fact Checker", "No.")]);
    assert_eq!(speakers(&unasked("Ann: Hi.\nMia Arden van der Berg: So.")), ["Ann", "Mia Arden van der Berg"]);
}

#[test]
fn a_label_that_is_not_a_speaker_stays_in_its_message() {
    for (text, ann) in [
        ("[Round 1] Ann: Hi.\n[Round 1] Bo: So.", "Hi."),
        ("System: Be Ann.\nBackground: Secret.\nAnn: Hi.\nBo: So.", "Hi."),
        ("Ann: Hi.\n**Repairs:** slow\nBo: So.", "Hi.\n**Repairs:** slow"),
        ("Ann: Hi.\nOstrava Clinical: slow\nBo: So.", "Hi.\nOstrava Clinical: slow"),
        ("$ python team.py\n---------- Ann ----------\nHi.\n---------- Bo ----------\nSo.", "Hi."),
        ("# Minutes\n### System\nSecret.\n### Ann\nHi.\n### Bo\nSo.", "Hi."),
    ] {
        assert_eq!(said(&confirmed(text)), [("Ann", ann), ("Bo", "So.")], "{text}");
    }
}

const TALK: &str = "Ann: Hi.\nBo: So.\nAnn: Yes.\nBo: No.";

/// The secret is in no speech, and can be brought back.
fn assert_left_out(mut log: Log, text: &str) {
    assert_eq!(said(&log), [("Ann", "Hi."), ("Bo", "So."), ("Ann", "Yes."), ("Bo", "No.")], "{text}");
    log.bring_back(|_| true);
    assert!(log.messages.iter().any(|message| message.text.contains("Secret")), "{text}");
}

fn talk_after(first: Value) -> String {
    let turns = TALK.lines().filter_map(|line| line.split_once(": "));
    let messages = turns.map(|(name, text)| json!({ "role": "assistant", "name": name, "content": text }));
    Value::from_iter([first].into_iter().chain(messages)).to_string()
}

#[test]
fn what_is_plainly_no_speakers_is_left_out() {
    let stamped = TALK.lines().map(|line| format!("2025-01-01 10:00:00 INFO {line}\n")).collect::<String>();
    for text in [
        format!("{stamped}2025-01-01 10:00:01 DEBUG building prompt for Bo with facts ['Secret.']"),
        format!("{stamped}2025-01-01 10:00:01 DEBUG Bo: Secret."),
        format!("{TALK}\nSystem -> Ann: Secret."),
        format!("{TALK}\nSystem (to Ann): Secret."),
        format!("{TALK}\nSystem message for Bo: Secret."),
        format!("{TALK}\nObservation: Secret."),
        talk_after(json!({ "role": "user", "content": "Your private information: Secret." })),
    ] {
        assert_left_out(unasked(&text), &text);
    }
}

#[test]
fn what_may_be_no_speech_is_asked_about_and_the_suggestion_leaves_it_out() {
    for text in [
        format!("System: Private notes follow.\nAnn: Secret.\nBo: nothing\n\n{TALK}"),
        format!("{TALK}\n--- Private briefing for Cy ---\nSecret."),
        format!("{TALK}\n----- Round 2 -----\nSecret."),
        format!("{TALK}\nAnn (thinking): Secret.\nBo (thinking): Hm."),
        format!("{TALK}\nAnn (aside): Secret.\nAnn (aside): Hm."),
        format!("{TALK}\nFrom Ann to Bo (Direct Message): Secret."),
        format!("agent,kind,body\nAnn,briefing,Secret words.\n{}", TALK.replace(": ", ",say,")),
        talk_after(json!({ "role": "assistant", "channel": "analysis", "content": "Secret." })),
        talk_after(json!({ "role": "assistant", "name": "Ann", "visibility": "private", "content": "Secret." })),
        talk_after(
            json!({ "role": "assistant", "name": "Ann", "metadata": { "private": true }, "content": "Secret." }),
        ),
    ] {
        assert_left_out(confirmed(&text), &text);
    }
    assert!(question("Developer: Secret.\nAnn: Hi.\nBo: So.").ticks.is_some());
}

#[test]
fn the_user_may_call_it_speech() {
    let prompted = format!("System: Go.\nAnn: First.\n\n{TALK}");
    let mut answer = question(&prompted).confirmed();
    answer.choose(log::PROMPT_ENDS, "speaker");
    assert_eq!(said(&reading(&prompted, &answer).into_log().unwrap())[0], ("Ann", "First."));

    let marked = talk_after(json!({ "role": "assistant", "name": "Ann", "channel": "analysis", "content": "First." }));
    let mut answer = question(&marked).confirmed();
    answer.set_tick("channel=analysis", true);
    assert_eq!(said(&reading(&marked, &answer).into_log().unwrap())[0], ("Ann", "First."));
}

#[test]
fn private_notes_are_not_suggested_as_the_text() {
    for field in ["said", "line"] {
        let turns = json!({ "turns": [{ "who": "Ann", field: "Hi, all.", "notes": "A secret that is much longer." }] });
        assert_eq!(said(&confirmed(&turns.to_string())), [("Ann", "Hi, all.")]);
    }
}

#[test]
fn any_doubt_about_a_label_is_a_question() {
    for text in [
        "System: Be Ann.\nDossier: Secret.\nAnn: Hi.\nBo: So.",
        "Ann: Hi.\nRepairs: slow\nBo: So.\nAnn: Yes.\nBo: No.",
        "You are Ann.\nYou know a secret.\nword: stray",
        "You are Ann.\nYou know a secret.",
        "Result: [SystemMessage(content='Secret.'), AIMessage(content='Hi.')]",
    ] {
        assert!(question(text).ticks.is_some(), "{text}");
    }
}

#[test]
fn an_unclosed_thought_ends_with_its_turn() {
    let log = confirmed("Ann: <think>Secret.\nBo: Hi.\nCy: Yes.\nDi: <think>Hm.\nDraft: no.</think>So.");
    assert_eq!(said(&log), [("Bo", "Hi."), ("Cy", "Yes."), ("Di", "So.")]);
}

#[test]
fn an_answer_holds_until_a_new_label_comes() {
    let text = "Ann: Hi.\n- Repairs: slow\nBo: So.";
    let answer = question(text).confirmed();
    assert!(reading(&format!("{text}\nAnn: Yes."), &answer).is_settled());
    assert!(!reading(&format!("{text}\nCy: Yes."), &answer).is_settled());

    // The user's word outranks regular labels too.
    let mut declined = Answer::default();
    declined.set_tick("Repairs", false);
    let log = reading("Ann: Hi.\nRepairs: slow\nBo: So.", &declined).into_log().unwrap();
    assert_eq!(speakers(&log), ["Ann", "Bo"]);
}

#[test]
fn other_data_and_tables_ask_which_fields_to_read() {
    let prompt = json!([{ "role": "system", "content": "Secret." }, { "role": "user", "content": "Speak" }]);
    let calls = json!([
        { "agent": "Ann", "messages": prompt, "response": "Hi, all." },
        { "agent": "Bo", "messages": prompt, "response": "So." },
    ]);
    let with_agents = json!([
        { "role": "system", "agent": "Ann", "content": "Secret." },
        { "role": "assistant", "agent": "Ann", "content": "Hi, all." },
        { "role": "assistant", "agent": "Bo", "content": "So." },
    ]);
    for text in [
        calls.to_string().as_str(),
        with_agents.to_string().as_str(),
        "Our log\nturn,speaker,text\n0,system,Secret.\n1,Ann,\"Hi, all.\"\n2,Bo,So.",
        "Wer\tWas\nAnn\tHi, all.\nBo\tSo.",
        "Protokoll,,\nStand,2026,\nNr,Wer,Was\n1,Ann,\"Hi, all.\"\n2,Bo,So.",
        "Ann;Hi, all.\nBo;So.",
    ] {
        assert_eq!(said(&confirmed(text)), [("Ann", "Hi, all."), ("Bo", "So.")], "{text}");
    }
    // One call's `messages` are its prompt.
    assert!(!question(&calls[0].to_string()).menus.is_empty());
}

#[test]
fn several_discussions_in_one_file_are_not_run_together() {
    let sample = |text: &str| json!({ "messages": [{ "role": "assistant", "content": text }] });
    let inspect = json!({ "eval": {}, "samples": [sample("First."), sample("Second.")] }).to_string();
    assert_eq!(said(&confirmed(&inspect)), [("assistant", "First.")]);
    let mut second = question(&inspect).confirmed();
    second.choose(log::MESSAGES, "samples[1].messages");
    assert_eq!(said(&reading(&inspect, &second).into_log().unwrap()), [("assistant", "Second.")]);

    let conversation = |text: &str| json!({ "conversations": [{ "from": "gpt", "value": text }] });
    let share_gpt = json!([conversation("First."), conversation("Second.")]).to_string();
    assert_eq!(said(&confirmed(&share_gpt)), [("gpt", "First.")]);
}

#[test]
fn one_formats_marks_mean_nothing_in_anothers_message() {
    let console = "---------- TextMessage (Ann) ----------\nName: Bo\nTool Calls:\nBo (to Ann):\n----- My view -----";
    assert_eq!(said(&unasked(console)), [("Ann", console.split_once('\n').unwrap().1)]);
}

#[test]
fn python_escapes_are_undone() {
    let printed = r#"[{'role': <Role.USER: 'user'>, 'content': 'It\'s "caf\xe9"\n' 'so.', 'n': (1, -2.5e-3, None)}]"#;
    assert_eq!(said(&unasked(printed)), [("user", "It's \"café\"\nso.")]);
}

#[test]
fn thinking_inside_a_messages_content_is_left_out() {
    let chat = |content: &str| json!([{ "role": "assistant", "name": "Cy", "content": content }]).to_string();
    for content in [
        r#"{"reasoning": "Secret.", "message": "I agree."}"#,
        "```json\n{\"Reasoning\": \"Secret.\", \"Reply\": \"I agree.\"}\n```",
        "Thought: Secret.\nAction: search\nObservation: Secret.\nFinal Answer: I agree.",
        "**Thought:** Secret. **Final Answer:** I agree.",
    ] {
        let log = unasked(&chat(content));
        assert_eq!((said(&log), log.count(Aside::Thinking)), (vec![("Cy", "I agree.")], 1), "{content}");
    }
    let vote = r#"{"reasoning": "It is cheap.", "vote": "Ash"}"#;
    assert_eq!(said(&unasked(&chat(vote))), [("Cy", vote)]);
}

#[test]
fn a_final_answer_after_a_thought_is_its_speakers() {
    for turn in ["Ann:\nThought: Secret.", "Ann: Thought: Secret.", "Ann: Thought: Secret.\nObservation: Secret."] {
        let text = format!("Ann: Hi.\nBo: So.\n{turn}\nFinal Answer: It is cheap.\nBo: Yes.");
        let expected = [("Ann", "Hi."), ("Bo", "So."), ("Ann", "It is cheap."), ("Bo", "Yes.")];
        assert_eq!(said(&confirmed(&text)), expected, "{text}");
    }
}

#[test]
fn a_kind_that_the_others_did_not_hear_is_not_suggested() {
    for (field, heard, unheard) in [("to", json!("all"), json!("self")), ("public", json!(true), json!(false))] {
        let log = json!([
            { "role": "assistant", "name": "Ann", "content": "Hi.", field: heard },
            { "role": "assistant", "name": "Cy", "content": "Secret.", field: unheard },
        ]);
        assert_eq!(said(&confirmed(&log.to_string())), [("Ann", "Hi.")], "{log}");
    }
}
