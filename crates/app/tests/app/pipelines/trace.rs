//! Following a pipeline's facts, and naming the stage to fix.

use std::cell::RefCell;

use app::{
    memories::trace::Loss,
    models::call_result::CallResult,
    runs::{Entry, Limits, RunState, setup::new_run},
    shared::storage::Stamp,
    studies::{Focus, Study},
};
use engine::Unhurried;
use futures::executor::block_on;
use llm::{Given, Method, Reply, Spoken, Unread, live::Talk};
use testing::{english, template, work_tasks};

use super::team::{self, Fault};
use crate::support::run_tab::csv;

const TEAM: usize = 1;

fn report(study: &Study) -> String {
    study.markdown(Focus::usual(&study.plan), "")
}

fn column(study: &Study, name: &str) -> Vec<String> {
    let csv = csv(study);
    let position = csv.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
    let rows = csv.lines().filter(|row| row.contains(",team,"));
    rows.map(|row| row.split(',').nth(position).unwrap().to_owned()).collect()
}

#[test]
fn each_planted_fault_is_blamed_on_its_stage() {
    for templates in [english(), work_tasks()] {
        let plan = team::quick(&templates);
        for (fault, loss) in [(Fault::Talk, Loss::Talk), (Fault::Memory, Loss::Memory), (Fault::Decider, Loss::Decider)]
        {
            let blame = team::study(&plan, team::with(fault)).blame(TEAM);
            assert_eq!((blame.commonest(), blame.counts.len(), blame.is_sure), (vec![loss], 1, true), "{fault:?}");
        }
        assert_eq!(team::study(&plan, team::with(Fault::None)).blame(TEAM).counts, []);
    }
}

#[test]
fn the_report_opens_with_the_stage_and_draws_each_layout() {
    let study = team::study(&team::quick(&work_tasks()[..1]), team::with(Fault::Memory));
    let report = report(&study);
    assert!(report.lines().nth(4).unwrap().starts_with("Fix the memory."), "{report}");
    let classic = report.lines().find(|line| line.starts_with("| Support private, decoys shared")).unwrap();
    assert!(
        classic
            .ends_with("| █████ 100% (margin +7.0) | █████ 100% (margin +7.0) | ░░░░░ 0% (margin -4.0) | ░░░░░ 0% |"),
        "{classic}"
    );
    let first_lost = report.lines().skip_while(|line| !line.starts_with("| Fact for the right")).nth(2).unwrap();
    assert!(first_lost.contains("charges the card twice") && first_lost.ends_with("| 0 | 30 |"), "{first_lost}");
}

#[test]
fn the_csv_has_its_name_its_answer_and_what_it_said() {
    let plan = team::quick(&[template("scanners-1")]);
    let first = |fault: Fault, name: &str| column(&team::study(&plan, team::with(fault)), name).remove(0);
    let names = ["decider", "p_correct", "private_stated", "said_margin", "margin", "budget", "lost_in", "discussion"];
    assert_eq!(names.map(|name| first(Fault::None, name)), ["team", "1", "9", "2", "2", "", "", "pipeline"]);
    assert_eq!(names.map(|name| first(Fault::Talk, name)), ["team", "0", "0", "-3", "-3", "", "talk", "pipeline"]);
}

#[test]
fn it_names_no_stage_that_it_cannot_see() {
    let plan = team::quick(&[template("scanners-1")]);
    let blamed = |change: &dyn Fn(Given) -> Given| {
        team::study(&plan, |briefing, template| change(team::with(Fault::Memory)(briefing, template))).blame(TEAM)
    };
    assert_eq!(blamed(&|given| Given { messages: None, ..given }).commonest(), [Loss::TalkOrMemory]);
    let unread = Unread { has_messages: false, key: Some("summary".to_owned()) };
    assert_eq!(
        blamed(&|given| Given { memory: None, unread: unread.clone(), ..given }).commonest(),
        [Loss::MemoryOrDecider]
    );
    let unread = Unread { has_messages: true, key: None };
    let by_tools = blamed(&|given| Given { messages: Some(Vec::new()), memory: None, unread: unread.clone(), ..given });
    assert_eq!(by_tools.commonest(), [Loss::Untraced]);
    let unheard = blamed(&|given| Given { messages: Some(Vec::new()), ..given });
    assert!(unheard.counts.contains(&(Loss::TalkOrMemory, 12)), "{unheard:?}");
    assert_eq!(blamed(&|given| Given { messages: None, memory: None, ..given }).commonest(), [Loss::Untraced]);

    let vague = "Hallum dawdles. Ostrava undercuts everybody. Ostrava turns up promptly. Ostrava never shocks anybody.";
    let messages = Some(vec![Spoken { content: vague.to_owned(), name: "Ann".to_owned() }]);
    let blame = blamed(&|given| Given { messages: messages.clone(), ..given });
    assert!(!blame.is_sure && blame.headline().starts_with("Most likely"));
}

#[test]
fn an_answer_that_names_no_option_is_wrong_and_is_quoted() {
    let study = team::study(&team::quick(&[template("scanners-1")]), |_, _| team::answering("It depends."));
    assert_eq!(column(&study, "status")[0], "invalid");
    assert!(report(&study).contains("count as wrong: 48. The first is “It depends.”"));
}

/// The judge finds that "Ostrava undercuts" states the fact about its bid.
fn judged(given: Given, unsupported: &[&str]) -> Study {
    let plan = team::quick(&[template("scanners-1")]);
    let results = team::results(&plan, |_, _| given.clone());
    let method = Method { judge: Some("judge".to_owned()), ..Method::new("decider") };
    let stamp = Stamp { random: 0, time: 0.0 };
    let run =
        new_run(plan, Talk::Scripted, method, Limits::default(), Default::default(), stamp).with_memories(&results);
    let mut run_state = RunState::of(&run);
    let mut calls = Vec::new();
    block_on(run_state.settle_all(&Unhurried, &mut |call| calls.push(call)));
    assert_eq!(calls.iter().filter(|call| call.prompt.contains("undercuts")).count(), 1);
    for call in calls {
        let fact = call.prompt.lines().find(|line| line.contains("8% cheaper")).and_then(|line| line.split('.').next());
        let stated = format!(r#"[{{"fact": {}, "quote": "undercuts"}}]"#, fact.unwrap_or_default());
        let ruling = format!(r#"{{"stated": {stated}, "unsupported": {unsupported:?}}}"#);
        let text = if call.prompt.contains("undercuts") { ruling } else { "Decision: Ostrava Clinical".to_owned() };
        let result = Ok(Reply { text, ..Reply::default() });
        run_state.enter(Entry::Call(CallResult { key: call.key, attempt: 0, result }));
    }
    block_on(run_state.settle_all(&Unhurried, &mut |call| panic!("{call:?}")));
    block_on(Study::of_run(&RefCell::new(run_state), true, &Unhurried))
}

#[test]
fn a_judge_reads_the_talk_and_no_model_overrules_the_answer() {
    let messages = Some(vec![Spoken { content: "Ostrava undercuts.".to_owned(), name: "Ann".to_owned() }]);
    let study = judged(Given { messages, ..team::answering("Hallum Diagnostics") }, &[]);
    let first = ["said_grade", "said_margin", "answer"].map(|name| column(&study, name).remove(0));
    assert_eq!(first, ["judged", "1", "Hallum Diagnostics"]);
}

#[test]
fn a_memory_that_invents_a_claim_shares_the_blame_with_the_decider() {
    let memory = Some("Ostrava undercuts. Ostrava is banned.".to_owned());
    let given = Given { memory, ..team::answering("Hallum Diagnostics") };
    assert_eq!(judged(given.clone(), &[]).blame(TEAM).commonest(), [Loss::Decider]);
    assert_eq!(judged(given, &["Ostrava is banned."]).blame(TEAM).commonest(), [Loss::MemoryOrDecider]);
}
