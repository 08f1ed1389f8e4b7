//! The user's own memories, from the cases to the CSV.

use std::{collections::HashSet, sync::Arc};

use app::{
    backup::backup_file,
    memories::{
        cases::OwnCase,
        own_code::OwnCode,
        saved::{ArrivingLines, MemoryList, PREFIX},
    },
    shared::{
        links::{fragment::Fragment, study_link},
        report::Block,
        storage::{Change, Stamp},
    },
    studies::{Comparison, Contender, Focus, Study, study_csv},
};
use engine::{Choice, Pattern, Policy, Scenario, Settings, Unhurried, memory::TagMode};
use futures::executor::block_on;
use llm::{Given, Memories, MemorySet};
use study::{Design, Outcome, Plan};
use testing::{read, template, with_meeting};

use crate::support::run_tab::{File, csv};

fn mine() -> Policy {
    Policy::own("mine").unwrap()
}

fn plan() -> Arc<Plan> {
    let design = Design {
        layouts: vec![Pattern::Psp, Pattern::Spp],
        policies: vec![Policy::EVERYTHING, mine()],
        budgets: vec![60],
        tags: vec![TagMode::Hidden],
        seeds: vec![17],
        ..Design::default()
    };
    Arc::new(Plan::new(design, vec![template("scanners-1"), template("bus-1")]).unwrap())
}

/// A memory that keeps every message.
fn whole(case: &OwnCase) -> Given {
    Given {
        memory: Some(case.messages.iter().map(|message| message.text.as_str()).collect::<Vec<_>>().join("\n")),
        ..Given::default()
    }
}

fn set(remember: impl Fn(&OwnCase) -> Option<Given>) -> MemorySet {
    OwnCase::all(&plan()).filter_map(|case| Some((case.id.clone(), remember(&case)?))).collect()
}

fn study(set: MemorySet) -> Study {
    block_on(Study::with_memories(plan(), Memories::from([("mine".to_owned(), Arc::new(set))]), &Unhurried))
}

fn warnings(study: &Study) -> String {
    let blocks = study.headline(Focus::usual(&study.plan)).into_iter();
    blocks.filter_map(|block| if let Block::Warning(text) = block { Some(text) } else { None }).collect()
}

fn arrive(lines: &str) -> Result<Vec<String>, String> {
    let mut arrival = block_on(ArrivingLines::expecting(OwnCode::Memory, &plan(), &Unhurried));
    block_on(arrival.read(&mut File(Some(lines.into()))))?;
    arrival.remarks()
}

#[test]
fn a_case_has_its_own_id_and_gives_nothing_away() {
    let cases: Vec<OwnCase> = OwnCase::all(&plan()).collect();
    assert_eq!(cases.iter().map(|case| &case.id).collect::<HashSet<_>>().len(), 4);
    let line: serde_json::Value = serde_json::from_str(&cases[0].line()).unwrap();
    assert_eq!(
        Vec::from_iter(line.as_object().unwrap().keys()),
        ["budget_tokens", "criteria", "id", "messages", "options", "task"]
    );
}

#[test]
fn a_memory_of_everything_scores_as_keeping_everything_and_is_not_cut() {
    let study = study(set(|case| Some(whole(case))));
    for pair in study.report().results.outcomes.chunks(2) {
        assert_eq!(pair[0].margin(), pair[1].margin());
        assert!((pair[0].accuracy().unwrap() - pair[1].accuracy().unwrap()).abs() < 1e-9);
    }
    assert!(warnings(&study).contains("over budget in 4 of 4"));
    let header = csv(&study).lines().next().unwrap().to_owned();
    assert_eq!(
        header,
        [
            study_csv::header(Default::default()).trim_end(),
            "kept_from,kept_possible,margin_low,margin_high,grade,p_correct_low,p_correct_high,unsupported_claims"
        ]
        .join(",")
    );
}

#[test]
fn a_missing_memory_is_missing_and_an_own_answer_decides() {
    let answered = Given { answer: Some("ostrava clinical".into()), ..Given::default() };
    let study = study(set(|case| (case.options[0] != "Canal Line").then(|| answered.clone())));
    let accuracies: Vec<_> = study.tested().map(|(_, outcome)| outcome.accuracy()).collect();
    assert_eq!(accuracies, [Some(1.0), Some(1.0), None, None]);
    assert!(warnings(&study).contains("no result for 2 of 4"));
}

#[test]
fn own_answers_are_not_credited_to_the_simulated_decider() {
    let answered = set(|case| Some(Given { answer: Some(case.options[1].clone()), ..whole(case) }));
    let memories = Memories::from([("mine".to_owned(), Arc::new(answered.clone()))]);
    let contender = Arc::new(block_on(Contender::simulated(plan(), &memories, &Unhurried)));
    let compared =
        format!("{:?}", block_on(Comparison::of([(contender.clone(), 0), (contender, 1)], &Unhurried)).sections(0));
    assert!(
        compared.contains("Simulated decider, All facts") && compared.contains("Your pipeline’s own answers, mine")
    );
    let report = study(answered).markdown(Focus::usual(&plan()), "");
    assert!(report.contains("those count instead") && !report.contains("the simulated decider reaches"));
}

#[test]
fn odd_lines_are_named() {
    let id = OwnCase::all(&plan()).next().unwrap().id;
    let line = |id: &str, memory: &str| format!("{{\"id\": \"{id}\", \"memory\": \"{memory}\"}}\n");
    let remarks = arrive(&[line(&id, "a"), line(&id, "a"), line("stray", "b")].concat()).unwrap().join(" ");
    assert!(
        ["Nothing came back for 3", "not scored: stray", &format!("counted once: {id}")]
            .iter()
            .all(|part| remarks.contains(part)),
        "{remarks}"
    );
    for (lines, problem) in [
        ([line(&id, "a"), line(&id, "b")].concat(), "Line 2: The id"),
        (line("stray", "b"), "None of its ids"),
        (OwnCase::all(&plan()).next().unwrap().line(), "a case that went out"),
        (format!("{{\"id\": \"{id}\", \"memory\": null}}"), "“memory” should be text"),
        (String::new(), "no result"),
    ] {
        assert!(arrive(&lines).unwrap_err().contains(problem), "{lines}");
    }
}

#[test]
fn a_second_import_under_one_name_replaces_nothing() {
    let mut records = Vec::new();
    let everything = set(|case| Some(whole(case)));
    for (random, set) in [everything.clone(), MemorySet::new(), everything].into_iter().enumerate() {
        let stamp = Stamp { random: random as u64, time: random as f64 };
        let Change::Put(key, text) = MemoryList::read(&records).admit(mine(), set, plan().design.clone(), stamp).put()
        else {
            panic!()
        };
        records.retain(|(other, _)| *other != key);
        records.push((key, text));
    }
    let sizes: Vec<_> =
        MemoryList::read(&records).entries.iter().map(|saved| (saved.policy.id(), saved.set.len())).collect();
    assert_eq!(sizes, [("mine", 4), ("mine-2", 0)]);
}

#[test]
fn a_link_names_the_memories_and_a_browser_without_them_says_so() {
    let design = plan().design.clone();
    assert_eq!(
        study_link::read(&Fragment::parse(&study_link::write(&design).to_string()).unwrap()),
        (design.clone(), Vec::new())
    );
    assert!(MemoryList::default().chosen(&design).unwrap_err().contains("“mine”"));
    assert!(["rarest", "", "my memory", "=1+1"].iter().all(|name| Policy::own(name).is_err()));
}

#[test]
fn last_messages_keeps_an_unbroken_end_of_the_discussion() {
    for budget in [0, 20, 60, 100] {
        let settings = Settings { policy: Policy::LAST, budget, ..Settings::default() };
        let scenario = Scenario { settings, ..Scenario::new(template("scanners-1")) };
        let kept: HashSet<usize> = with_meeting(&scenario, |meeting| Outcome::simulated(meeting, &settings))
            .kept
            .unwrap()
            .facts
            .iter()
            .map(|&fact| fact.into())
            .collect();
        let mut backwards = with_meeting(&scenario, |meeting| {
            let discussion = &meeting.discussion;
            discussion.statements.iter().rev().map(|said| discussion.claims[said.claim].fact).collect::<Vec<_>>()
        });
        let mut seen = HashSet::new();
        backwards.retain(|&fact| seen.insert(fact));
        assert_eq!(kept, backwards[..kept.len()].iter().copied().collect(), "{budget}");
        assert_eq!(kept.is_empty(), budget == 0);
    }
}

#[test]
fn stored_memories_open_with_their_results() {
    let records = read("tests/fixtures/v2/own-backup.jsonl");
    let records: Vec<_> =
        records.lines().filter_map(backup_file::read_record).filter(|(key, _)| key.starts_with(PREFIX)).collect();
    let saved_templates = MemoryList::read(&records);
    let mut design = saved_templates.entries[0].design.clone();
    design.include(saved_templates.entries[0].policy);
    let memories = saved_templates.chosen(&design).unwrap();
    let plan = Plan::new(design, vec![template("bus-1")]).unwrap();
    let earlier = read("tests/fixtures/v2/own.csv");
    let now = csv(&block_on(Study::with_memories(Arc::new(plan), memories, &Unhurried)));
    assert_eq!(testing::in_columns_of(&earlier, &now), earlier);
}
