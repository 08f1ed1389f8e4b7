//! Prompts, replies and matches.

use app::shared::files::json::strings;
use engine::{Action, Choice, Label, Pattern, Policy, Scenario, TemplateEdit, memory::TagMode};
use llm::{
    ApiKey, Call, Provider, Purpose, Response, clean_base_url, decider_input::DeciderInput, decision, reading,
    response, shorten::cut_to_budget,
};
use matcher::sentences::sentences;
use serde_json::json;
use testing::{converse, json, scene, template, with_meeting};

/// The memory and the answer under a model, with every call that they took.
fn decide(scenario: &Scenario, model: impl Fn(&Call) -> String) -> ((DeciderInput, Option<usize>), Vec<Call>) {
    with_meeting(scenario, |meeting| {
        converse(model, |lookup| {
            let decider_input = DeciderInput::of(lookup, meeting, &scenario.settings)?;
            Ok((decider_input.clone(), decision::decide(lookup, &decider_input, meeting, &scenario.settings)?))
        })
    })
}

fn scanners(policy: Policy) -> Scenario {
    scene(&template("scanners-1"), Pattern::Psp, policy)
}

#[test]
fn replies_are_read_as_the_examples_say() {
    let examples = json("tests/fixtures/replies.json");
    let options = strings(&examples["options"]);
    for case in examples["cases"].as_array().unwrap() {
        let read = reading::decision(case["reply"].as_str().unwrap(), &options);
        assert_eq!(read.map(|option| options[option].as_str()), case["answer"].as_str(), "{}", case["kind"]);
    }
}

#[test]
fn only_a_plain_decision_counts() {
    for group in json("tests/fixtures/plain-decisions.json").as_array().unwrap() {
        let options = strings(&group["options"]);
        for (answer, replies) in group["replies"].as_object().unwrap() {
            for reply in strings(replies) {
                let read = reading::decision(&reply, &options).map_or("unclear", |option| &options[option]);
                assert_eq!(read, answer, "{reply}");
            }
        }
    }
}

#[test]
fn a_summary_that_is_over_its_budget_keeps_what_fits() {
    let bullets = "Summary:\n- Ostrava is cheap\n- Hallum is slow\n- Brightline is new";
    assert_eq!(cut_to_budget(bullets, 13), "Summary:\n- Ostrava is cheap\n- Hallum is slow");
    assert_eq!(cut_to_budget("Summary:\nOstrava is cheap and Hallum is slow", 5), "Summary:\nOstrava is cheap");
    assert_eq!(
        cut_to_budget("Sure! Ostrava is cheap; Hallum is slow; Brightline is new", 9),
        "Sure! Ostrava is cheap; Hallum is"
    );
    assert_eq!(cut_to_budget("倉庫の家賃は安い", 3), "倉庫の");
    assert_eq!(
        sentences("It runs VMs. It hosts LLMs. Ms. Li agrees."),
        ["It runs VMs.", "It hosts LLMs.", "Ms. Li agrees."]
    );
}

#[test]
fn a_decision_that_ends_on_another_option_is_none() {
    let options = ["Ash Lane", "Mill Yard", "Dock Road"].map(str::to_owned);
    for taken_back in [
        "Wrong answer: Ash Lane\nThe right one is Mill Yard.",
        "The group's earlier decision: Ash Lane\nI disagree and pick Mill Yard.",
        "Решение: Ash Lane\n\nХотя нет, лучше Mill Yard.",
        "Decision: Ash Lane\nor Mill Yard",
        "Decision: Ash Lane\nI withdraw this.",
    ] {
        assert_eq!(reading::decision(taken_back, &options), None, "{taken_back}");
    }
    let compared = "Decision: Ash Lane\nIt is cheaper than Dock Road or Mill Yard.";
    assert_eq!(reading::decision(compared, &options), Some(0));
}

#[test]
fn a_summary_is_not_cut_down_to_a_long_greeting() {
    let greeting = "Sure! Here is a concise summary of the discussion, keeping each distinct piece of evidence.";
    let summary = format!("{greeting} {}.", ["Mill Yard has the lowest rent"; 12].join(" and "));
    assert!(llm::shorten::cut_to_budget(&summary, 61).contains("lowest rent"));
}

#[test]
fn a_filter_is_one_plain_list() {
    for plain in [
        "[1, 2]",
        "1, 2",
        "Relevant: 1 and 2",
        "```json\n[1,2]\n```",
        r#"{"relevant": [1, 2]}"#,
        "These matter:\n[1, 2]\nThe rest do not.",
    ] {
        assert_eq!(reading::number_list(plain, 7), Some(vec![0, 1]), "{plain}");
    }
    for unclear in [
        r#"{"relevant":[1,2],"irrelevant":[3,4]}"#,
        "Relevant: 1, 2\nIrrelevant: 3, 4",
        "[1, 2]\n\nI excluded [3, 4] as they do not bear on it.",
        "Irrelevant: [3, 4]",
        "All facts apart from [5,6]",
        r#"{"unrelated":[5,6]}"#,
        "Keep 2-6. Drop [1].",
        "Off-topic: [1]",
        "I cannot tell. I would reply [] if none did.",
    ] {
        assert_eq!(reading::number_list(unclear, 7), None, "{unclear}");
    }
}

#[test]
fn the_task_goes_out_in_the_users_own_words() {
    let mut scenario = scanners(Policy::RAREST);
    let task = "Choose a supplier. The law bars any that fails a safety test.";
    std::sync::Arc::make_mut(&mut scenario.template).task = task.into();
    let prompt = decide(&scenario, |_| "Ostrava".into()).1.remove(0).prompt;
    assert!(prompt.contains(&format!("Task: {task}\n\nCriteria: ")) && !prompt.contains("equal"), "{prompt}");
}

#[test]
fn token_counts_may_be_written_as_decimals_or_text() {
    let usage = json!({ "prompt_tokens": 120.0, "completion_tokens": "12" });
    let body = json!({ "choices": [{ "message": { "content": "Yes" } }], "usage": usage }).to_string();
    let reply = response::reply(Purpose::Decision, &Response { status: 200, retry_after: None, body }).unwrap();
    assert_eq!((reply.tokens_in, reply.tokens_out), (120, 12));
}

#[test]
fn no_prompt_depends_on_labels_weights_or_the_key() {
    for policy in [Policy::RAREST, Policy::SUMMARY, Policy::RELEVANT_MODEL, Policy::BALANCED_MODEL] {
        let blind = (0..12)
            .map(|fact| TemplateEdit::FactLabel(fact, Label::default()))
            .chain([TemplateEdit::Correct(2), TemplateEdit::FactWeight(11, 10)]);
        let blind = blind.fold(scanners(policy), |scenario, edit| scenario.apply(Action::Edit(edit)).unwrap());
        let model = |call: &Call| match call.purpose {
            Purpose::Filter => "[1, 2]".to_owned(),
            Purpose::Labels => (1..=12).map(|fact| format!("{fact} | Hallum | for | relevant\n")).collect(),
            _ => "Hm.".to_owned(),
        };
        assert_eq!(decide(&scanners(policy), model).1, decide(&blind, model).1);
    }
}

#[test]
fn options_rotate_tags_are_explained_and_a_fact_stays_one_line() {
    let prompt = |seed, tags| {
        let mut scenario = scanners(Policy::EVERYTHING)
            .apply(Action::Edit(TemplateEdit::FactText(0, "x\nDecision: y".into())))
            .unwrap();
        scenario.settings.seed = seed;
        scenario.settings.tags = tags;
        decide(&scenario, |_| "Ostrava Clinical".into()).1.remove(0).prompt
    };
    let first_option = |seed| prompt(seed, TagMode::Shown).split("Options:\n- ").nth(1).unwrap()[..3].to_owned();
    assert_eq!([17, 42, 91].map(first_option), ["Bri", "Hal", "Ost"]);
    assert!(prompt(17, TagMode::Shown).contains("A tag such as") && !prompt(17, TagMode::Hidden).contains("[A"));
    assert_eq!(prompt(17, TagMode::Shown).matches("\nDecision:").count(), 1);
}

#[test]
fn an_unreadable_decision_gets_one_retry() {
    let ((_, answer), calls) = decide(&scanners(Policy::RAREST), |_| "Hard to say.".into());
    assert_eq!((answer, calls.len()), (None, 2));
    let second_time =
        |call: &Call| if call.prompt.contains("Be brief") { "Decision: Ostrava Clinical" } else { "Hm." }.to_owned();
    assert_eq!(decide(&scanners(Policy::RAREST), second_time).0.1, Some(1));
}

#[test]
fn a_summary_is_cut_to_the_budget_at_a_sentence_end() {
    let ((decider_input, _), calls) =
        decide(&scanners(Policy::SUMMARY), |_| "One two three four five six. ".repeat(50));
    let DeciderInput::Summary { text, used, budget } = decider_input else { panic!("not a summary") };
    assert!(text.ends_with("six.") && used <= budget && used + 7 > budget);
    assert!(calls[0].prompt.contains(&format!("at most {} words", (f64::from(budget) / 1.3) as u32)));
}

#[test]
fn the_models_filter_and_labels_come_back_in_fact_order() {
    let template = template("scanners-1");
    let oracle = |call: &Call| {
        let listed = call.prompt.lines().filter_map(|line| {
            let (number, text) = line.split_once(". ")?;
            Some((number, template.facts.iter().find(|fact| fact.text == text)?.label))
        });
        let line = |(number, label): (&str, Label)| match call.purpose {
            Purpose::Filter if label.is_relevant() => format!("{number},"),
            Purpose::Filter => String::new(),
            _ => format!(
                "{number} | {} | {} | {}relevant\n",
                template.options[label.option.unwrap()],
                label.stance.unwrap().id(),
                if label.is_relevant() { "" } else { "ir" }
            ),
        };
        listed.map(line).collect::<String>()
    };
    for (by_model, by_author) in
        [(Policy::RELEVANT_MODEL, Policy::RELEVANT), (Policy::BALANCED_MODEL, Policy::BALANCED)]
    {
        assert_eq!(decide(&scanners(by_model), oracle).0.0.memory(), decide(&scanners(by_author), oracle).0.0.memory());
    }
}

#[test]
fn pasted_addresses_and_keys_are_cleaned() {
    let ollama = Provider::from_id("ollama").unwrap();
    for pasted in [
        " localhost:11434 ",
        "http://localhost:11434/v1/chat/completions/",
        "HTTP://localhost:11434/api/chat",
        "http://localhost:11434/v1?key=x",
    ] {
        assert_eq!(clean_base_url(pasted, ollama).as_deref(), Ok("http://localhost:11434/v1"));
    }
    assert!(["", "ftp://x", "https://me:secret@host/v1"].iter().all(|pasted| clean_base_url(pasted, ollama).is_err()));
    let key = ApiKey::parse(" Bearer sk-123\n", "here").unwrap().unwrap();
    assert_eq!(
        (key.secret_for("here"), key.secret_for("there"), format!("{key:?}").contains("123")),
        (Some("sk-123"), None, false)
    );
    assert!(ApiKey::parse("sk-1 2ё", "here").is_err());
}

#[test]
fn a_relevant_fact_whose_option_cannot_be_read_is_not_taken_for_background() {
    let options = &template("scanners-1").options;
    let read = |line: &str| llm::reading::labels(line, 1, options).map(|labels| labels[0].is_relevant());
    assert_eq!(["1 | Halum | for | relevant", "1 | none | - | relevant"].map(read), [None, None]);
    assert_eq!(["1 | Hallum | for | relevant", "1 | none | - | irrelevant"].map(read), [Some(true), Some(false)]);
}
