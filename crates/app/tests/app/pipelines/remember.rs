//! Balance first for real messages, with a stand-in that labels rightly.

use std::sync::Arc;

use app::{
    memories::{cases::OwnCase, memory_file::read_case},
    studies::{
        Study,
        gate::{Gate, GateStanding},
    },
};
use engine::{Choice, Fact, Pattern, Policy, Stance, Template, Unhurried};
use futures::executor::block_on;
use llm::{
    Blocked, Given, Memories, Method, Replies, Reply, ReplyLookup, Spoken,
    remember::Talked,
    scoring::{LetterScores, language::is_english},
};
use serde_json::json;
use study::{Design, Plan};
use testing::{converse, english, template, work_tasks};

/// It lists a fact each time that it is said.
fn claims(template: &Template, prompt: &str) -> String {
    let claim = |Fact { text, label, .. }: &Fact| {
        let option = label.option.map(|option| &template.options[option]);
        let weight = if label.is_relevant() { label.weight } else { 0 };
        json!({"claim": text, "option": option, "stance": label.stance.map(Choice::id), "weight": weight})
    };
    let said = prompt.lines().filter_map(|line| template.facts.iter().find(|fact| line.ends_with(&fact.text)));
    json!({"claims": said.map(claim).collect::<Vec<_>>()}).to_string()
}

fn remembered(templates: Vec<Arc<Template>>, layouts: &[Pattern]) -> Study {
    let policies = vec![Policy::own("remember").unwrap()];
    let plan = Plan::new(Design { policies, layouts: layouts.into(), seeds: vec![17], ..Design::default() }, templates);
    let plan = Arc::new(plan.unwrap());
    let remember = |(number, case): (usize, OwnCase)| {
        let template = &plan.cases[plan.trial(number).template].template;
        let (id, talked) = read_case(&case.line()).unwrap();
        let (remembered, calls) = converse(|call| claims(template, &call.prompt), |lookup| talked.remember(lookup));
        assert_eq!(calls.len(), 1);
        (id, Given { memory: Some(remembered.memory), ..Given::default() })
    };
    let set = OwnCase::all(&plan).enumerate().map(remember).collect();
    block_on(Study::with_memories(plan.clone(), Memories::from([("remember".to_owned(), Arc::new(set))]), &Unhurried))
}

fn talked(messages: &[&str]) -> Talked {
    let message = |text: &&str| Spoken { content: (*text).to_owned(), name: "Ann".to_owned() };
    Talked {
        task: "Choose a site.".to_owned(),
        criteria: vec!["rent".to_owned()],
        options: vec!["Ash Lane".to_owned(), "Mill Yard".to_owned()],
        messages: messages.iter().map(message).collect(),
        budget_tokens: 14,
    }
}

#[test]
fn it_passes_the_gate_at_every_budget_in_every_layout() {
    let study = remembered(english(), Pattern::standard());
    let gate = Gate { min_margin: Some(2), max_overrun: Some(0.0), ..Gate::default() };
    let standings: Vec<GateStanding> = gate.checks(&study).unwrap().iter().map(|check| check.standing).collect();
    assert_eq!((standings, study.tested().count()), (vec![GateStanding::Passed; 2], 60 * 8 * 3));
}

#[test]
fn it_keeps_every_deal_breaker() {
    let study = remembered(work_tasks(), Pattern::standard_and_given());
    let mut checked = 0;
    for (trial, outcome) in study.tested() {
        let labels = &study.plan.cases[study.plan.trial(trial).template].labels;
        for fact in (0..labels.len()).filter(|&fact| labels[fact].weight == 10) {
            assert!(outcome.kept.as_ref().unwrap().facts.contains(&(fact as u8)), "fact {fact} in trial {trial}");
            checked += 1;
        }
    }
    assert!(checked >= 27);
}

#[test]
fn a_label_that_cannot_be_read_is_asked_for_again_and_never_guessed() {
    let talked = talked(&["<think>SECRET</think>It is cheap."]);
    let reply = |option: &str| json!({"claims": [{"claim": "Mill Yard is cheap.", "option": option, "stance": "For", "weight": 1}]});
    let model =
        |call: &llm::Call| reply(if call.prompt.contains("nothing but") { "Mill Yard" } else { "both" }).to_string();
    let (remembered, calls) = converse(model, |lookup| talked.remember(lookup));
    assert_eq!((remembered.memory.as_str(), calls.len()), ("- Mill Yard is cheap.", 2));
    assert!(calls[0].prompt.contains("Ann: It is cheap.") && !calls[0].prompt.contains("SECRET"));
}

#[test]
fn the_small_model_labels_each_sentence() {
    let talked = talked(&[
        "Ash Lane has a nice view. Ash Lane has a high rent.",
        "- Mill Yard has a low rent.",
        "Ash Lane has a high rent.",
    ]);
    let method = Method::local("small", "1");
    let mut replies = Replies::default();
    let remembered = loop {
        let calls = match talked.remember(&mut ReplyLookup::new(&method, &replies)) {
            Err(Blocked::Calls(calls)) => calls,
            other => break other.unwrap(),
        };
        for call in calls {
            let is_second = call.prompt.contains(if call.prompt.contains("good or bad") { "high" } else { "view" });
            let probabilities = if is_second { vec![0.1, 0.9] } else { vec![0.9, 0.1] };
            let reply: Reply = LetterScores { probabilities, ..LetterScores::default() }.to_reply();
            replies.add(call.key, reply);
        }
    };
    assert_eq!(remembered.memory, "- Ash Lane has a high rent.");
    assert!(remembered.has_evidence);
}

#[test]
fn the_small_models_questions_are_frozen_and_it_takes_them_for_english() {
    let method = Method::local("small", "1");
    let prompts = |talked: &Talked| match talked.remember(&mut ReplyLookup::new(&method, &Replies::default())) {
        Err(Blocked::Calls(calls)) => calls.into_iter().map(|call| call.prompt).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    let cheap = talked(&["Mill Yard is cheap."]);
    assert_eq!(
        [prompts(&cheap), prompts(&Talked { criteria: Vec::new(), ..cheap })].concat(),
        [
            "Fact: Mill Yard is cheap.\nWhat is this fact about?\nOPTIONS:\n(A) rent\n(B) something else\nAnswer with the letter.",
            "Choose a site.\nFact: Mill Yard is cheap.\nIs this fact good or bad for Mill Yard?\nOPTIONS:\n(A) good\n(B) bad\nAnswer with the letter."
        ]
    );
    assert_eq!(Stance::ALL, [Stance::For, Stance::Against]);
    for own in english().into_iter().chain([template("flat")]) {
        let facts: Vec<&str> = own.facts.iter().map(|fact| fact.text.as_str()).collect();
        let all = prompts(&Talked { criteria: own.criteria.clone(), ..talked(&facts) });
        assert!(all.iter().all(|prompt| is_english(prompt)), "{}", own.id);
    }
}
