//! The gate's limits.

use std::sync::Arc;

use app::{
    memories::cases::OwnCase,
    studies::{
        Study,
        gate::{Baseline, BaselineProblem, Gate, GateStanding, Measure, Obstacle},
    },
};
use engine::{Pattern, Policy, Unhurried};
use futures::executor::block_on;
use llm::{Given, Memories, Spoken};
use study::{Design, MeanDifference, Plan, Ranged};
use testing::{english, template, work_tasks};
use xxhash_rust::xxh64::xxh64;

use super::team::{self, Fault};
use crate::support::run_tab::csv;

fn standing(gate: &Gate, study: &Study) -> GateStanding {
    gate.checks(study).unwrap()[0].standing
}

fn against(earlier: &Study) -> Gate {
    Gate { baseline: Some(Baseline::read(&csv(earlier)).unwrap()), ..Gate::default() }
}

#[test]
fn each_limit_fails_the_faults_that_it_is_for() {
    use GateStanding::{Failed, Passed};
    let plan = team::quick(&english());
    let studies =
        [Fault::None, Fault::Talk, Fault::Memory, Fault::Decider].map(|fault| team::study(&plan, team::with(fault)));
    let none = Gate::default;
    for (gate, expected) in [
        (Gate { min_accuracy: Some(100.0), ..none() }, [Passed, Failed, Failed, Failed]),
        (Gate { max_spread: Some(20.0), ..none() }, [Passed, Failed, Failed, Passed]),
        (Gate { min_disclosure: Some(100.0), ..none() }, [Passed, Failed, Passed, Passed]),
        (Gate { min_margin: Some(1), ..none() }, [Passed, Failed, Failed, Passed]),
        (against(&studies[0]), [Passed, Failed, Failed, Failed]),
        (against(&studies[1]), [Passed, Passed, Passed, Failed]),
    ] {
        assert_eq!(studies.each_ref().map(|study| standing(&gate, study)), expected, "{:?}", gate.checks(&studies[0]));
    }
    let check = Gate { min_accuracy: Some(85.0), ..none() }.checks(&studies[1]).unwrap().remove(0);
    let worst = Measure::Accuracy { condition: 1, least: 85.0, layout: Pattern::Psp, accuracy: Ranged::exactly(0.0) };
    assert_eq!((check.measure, check.trials.len()), (worst, 24));
}

#[test]
fn an_estimate_that_could_go_either_way_cannot_tell() {
    let vague = Spoken { content: "Hallum dawdles. Ostrava undercuts everybody.".to_owned(), name: "Ann".to_owned() };
    let given = Given { messages: Some(vec![vague]), ..team::answering("Ostrava Clinical") };
    let study = team::study(&team::quick(&[template("scanners-1")]), |_, _| given.clone());
    let at = |least: f64| standing(&Gate { min_disclosure: Some(least), ..Gate::default() }, &study);
    assert_eq!([0.0, 10.0, 90.0].map(at), [GateStanding::Passed, GateStanding::Unsure, GateStanding::Failed]);
}

#[test]
fn a_denial_in_a_language_that_the_matcher_lacks_never_passes_for_disclosure() {
    let mut german = (*template("scanners-1")).clone();
    for (number, fact) in german.facts.iter_mut().enumerate() {
        fact.text = format!(
            "Der Anbieter hatte im vergangenen Jahr {} schwere Ausfälle und bietet einen Notdienst.",
            number + 20
        );
    }
    let study = team::study(&team::quick(&[Arc::new(german)]), |briefing, _| {
        let denied = briefing.agents.iter().flat_map(|agent| &agent.facts).map(|fact| fact.replace("einen", "keinen"));
        let messages = denied.map(|content| Spoken { content, name: "Ann".to_owned() }).collect();
        Given { messages: Some(messages), ..team::answering("Ostrava Clinical") }
    });
    assert_eq!(standing(&Gate { min_disclosure: Some(50.0), ..Gate::default() }, &study), GateStanding::Unsure);
}

#[test]
fn what_cannot_be_checked_is_never_passed() {
    let plan = team::quick(&[template("scanners-1")]);
    let study = team::study(&plan, |_, _| team::answering("Ostrava Clinical"));
    let obstacle = |gate: Gate| gate.checks(&study).unwrap_err();
    assert_eq!(obstacle(Gate { min_disclosure: Some(50.0), ..Gate::default() }), Obstacle::NoMessages(1));
    assert_eq!(obstacle(Gate { min_margin: Some(1), ..Gate::default() }), Obstacle::NoText(1));
    assert_eq!(obstacle(Gate { max_overrun: Some(10.0), ..Gate::default() }), Obstacle::NoMemory);
    let other = team::study(&team::quick(&work_tasks()), team::with(Fault::None));
    assert_eq!(against(&other).obstacle(&plan), Some(Obstacle::NotInBaseline(1)));

    let tasks = english();
    let earlier = against(&team::study(&team::quick(&tasks[..3]), team::with(Fault::None)));
    for (now, is_enough) in [(0..4, true), (0..2, true), (2..5, false), (0..12, false)] {
        assert_eq!(earlier.obstacle(&team::quick(&tasks[now.clone()])).is_none(), is_enough, "{now:?}");
    }
}

#[test]
fn a_memory_that_compresses_nothing_fails_any_gate() {
    let design = Design { policies: vec![Policy::own("all-of-it").unwrap()], budgets: vec![60], ..Design::default() };
    let plan = Arc::new(Plan::new(design, vec![template("scanners-1")]).unwrap());
    let whole = |case: OwnCase| (case.id, Given { kept: Some((0..case.messages.len()).collect()), ..Given::default() });
    let memories = Memories::from([("all-of-it".to_owned(), Arc::new(OwnCase::all(&plan).map(whole).collect()))]);
    let study = block_on(Study::with_memories(plan, memories, &Unhurried));
    let gate = Gate { min_margin: Some(1), ..Gate::default() };
    let first = gate.checks(&study).unwrap().remove(0);
    assert_eq!((first.standing, first.measure), (GateStanding::Failed, Measure::Overrun { most: 25.0, all: 24 }));
    assert_eq!(standing(&Gate { max_overrun: Some(1000.0), ..gate }, &study), GateStanding::Passed);
    assert_eq!(Gate::default().checks(&study), Ok(Vec::new()));
}

#[test]
fn a_change_is_mcnemars_test() {
    let mut differences = [0.0; 50];
    differences[..12].fill(-1.0);
    differences[12..16].fill(1.0);
    let MeanDifference { mean, interval } = MeanDifference::of(&differences);
    assert_eq!([mean, interval[0], interval[1]].map(|end| (end * 1e4).round()), [-1600.0, -3168.0, -32.0]);
}

#[test]
fn a_team_that_answers_at_random_seldom_fails_against_itself() {
    for templates in [english(), work_tasks(), work_tasks()[..1].to_vec()] {
        let plan = team::quick(&templates);
        let random = |seed: u64| {
            let results = team::results(&plan, |briefing, _| {
                team::answering(
                    &briefing.options[xxh64(briefing.id.as_bytes(), seed) as usize % briefing.options.len()],
                )
            });
            block_on(Study::with_memories(plan.clone(), results, &Unhurried))
        };
        let runs: Vec<Study> = (0..25).map(random).collect();
        let mut standings = Vec::new();
        for (position, earlier) in runs.iter().enumerate() {
            let gate = against(earlier);
            let others = runs[..position].iter().chain(&runs[position + 1..]);
            standings.extend(others.map(|later| standing(&gate, later)));
        }
        let failed = standings.iter().filter(|&&own| own == GateStanding::Failed).count();
        assert!(failed * 20 <= standings.len(), "{failed} of {} with {} tasks", standings.len(), templates.len());
    }
}

#[test]
fn a_baseline_reads_as_a_spreadsheet_saves_it() {
    let study = team::study(&team::quick(&work_tasks()), team::with(Fault::Talk));
    let plain = csv(&study);
    let european = format!("Results of main\n{}", plain.replace(',', ";").replace("0.", "0,"));
    assert_eq!(Baseline::read(&european), Baseline::read(&plain));
    assert_eq!(Baseline::read("task,fact\na,b"), Err(BaselineProblem::NotAStudy));
    let twice = [&plain, plain.lines().nth(1).unwrap()].concat();
    assert_eq!(Baseline::read(&twice), Err(BaselineProblem::BadRow(plain.lines().count() + 1)));
}
