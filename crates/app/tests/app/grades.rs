//! Exact, judged and estimated memories, and the grade's way into every figure.

use std::{cell::RefCell, sync::Arc};

use app::{
    memories::{
        cases::OwnCase,
        corrections::Corrections,
        memory_file::{read_line, write_line},
        own_code::OwnCode,
        saved::ArrivingLines,
    },
    runs::{Ask, BatchImport, BatchOrder, Limits, Run, RunPhase, Stop, Unit, setup::new_run},
    shared::storage::{Change, Stamp},
    studies::{Comparison, Contender, Focus, Study, audit::verdict::verdict},
};
use engine::{Pattern, Policy, Unhurried, memory::TagMode};
use futures::executor::block_on;
use llm::{Given, Memories, Method, live::Talk};
use serde_json::{Value, json};
use study::{Design, Grade, Outcome, Plan, Status};
use testing::{summaries::Summaries, template};

use crate::support::run_tab::{File, Tab, connection, csv};

/// By the labels it keeps facts 3 and 4, for a margin of +2. The matcher finds only the first.
const LOOSE: &str = "Ostrava's bid is 8% cheaper. Hallum dawdles when things break. Brightline went bankrupt.";
const QUOTED: &str = "Ostrava Clinical gets a repair engineer on site within four hours.";

fn mine() -> Policy {
    Policy::own("mine").unwrap()
}

fn plan_on(ids: &[&str]) -> Arc<Plan> {
    let design = Design {
        layouts: vec![Pattern::Psp, Pattern::Spp],
        policies: vec![Policy::RAREST, mine()],
        budgets: vec![60],
        tags: vec![TagMode::Hidden],
        seeds: vec![17],
        ..Design::default()
    };
    Arc::new(Plan::new(design, ids.iter().map(|id| template(id)).collect()).unwrap())
}

fn plan() -> Arc<Plan> {
    plan_on(&["scanners-1"])
}

fn memories(plan: &Plan, remember: impl Fn(&OwnCase) -> Given) -> Memories {
    let set = OwnCase::all(plan).map(|case| (case.id.clone(), remember(&case))).collect();
    Memories::from([("mine".to_owned(), Arc::new(set))])
}

fn always(text: &str) -> Memories {
    memories(&plan(), |_| Given { memory: Some(text.to_owned()), ..Given::default() })
}

fn study(memories: Memories) -> Study {
    block_on(Study::with_memories(plan(), memories, &Unhurried))
}

fn first(study: &Study) -> &Outcome {
    study.tested().next().unwrap().1
}

fn report(study: &Study) -> String {
    study.markdown(Focus::usual(&study.plan), "")
}

fn run(method: Method, memories: &Memories) -> Run {
    let stamp = Stamp { random: 1 << 50, time: 0.0 };
    new_run(plan(), Talk::Scripted, method, Limits::default(), connection(), stamp).with_memories(memories)
}

/// A judge that finds two facts in [`LOOSE`], and gives this quote for the second.
fn ruling(prompt: &str, quote: &str) -> Value {
    let number = |words: &str| {
        prompt.lines().find(|line| line.contains(words)).unwrap().split('.').next().unwrap().parse::<u32>().unwrap()
    };
    let stated = json!([{ "fact": number("next lowest"), "quote": "bid is 8% cheaper" }, { "fact": number("nine days"), "quote": quote }]);
    json!(format!("```json\n{}\n```", json!({ "stated": stated, "unsupported": ["Brightline went bankrupt"] })))
}

#[test]
fn an_estimate_has_a_range_in_the_gate_the_report_and_the_csv() {
    let study = study(always(LOOSE));
    let outcome = first(&study);
    assert_eq!((outcome.grade(), outcome.margin(), outcome.margins()), (Some(Grade::Estimated), Some(1), Some([0, 2])));
    assert_eq!([0, 1, 3].map(|least| outcome.reaches(least)), [Some(true), None, Some(false)]);
    assert!(report(&study).contains("estimated in 2") && report(&study).contains("estimate’s range"));
    assert!(csv(&study).contains(",text,,0,2,estimated,0."));
}

#[test]
fn kept_positions_are_exact_and_are_checked() {
    let line = |id: &str, kept: &str| read_line(OwnCode::Memory, &format!(r#"{{"id": "{id}", "kept": {kept}}}"#));
    let case = OwnCase::all(&plan()).next().unwrap();
    let (id, given) = line(&case.id, "[2, 0]").unwrap();
    assert_eq!(read_line(OwnCode::Memory, &write_line(&id, &given)), Ok((id, given.clone())));

    let kept = study(memories(&plan(), |_| given.clone()));
    let quoted = study(always(&[&*case.messages[2].text, &case.messages[0].text].join("\n")));
    assert_eq!((first(&kept), first(&kept).grade()), (first(&quoted), Some(Grade::Exact)));
    let with_text = study(memories(&plan(), |_| Given { memory: Some(LOOSE.to_owned()), ..given.clone() }));
    assert_eq!(first(&with_text).kept, first(&kept).kept);

    assert!(line("a", "[-1]").unwrap_err().contains("“kept”"));
    let (id, beyond) = line(&case.id, &format!("[{}]", case.messages.len())).unwrap();
    assert!(
        block_on(ArrivingLines::expecting(OwnCode::Memory, &plan(), &Unhurried))
            .add(id, beyond)
            .unwrap_err()
            .contains("from 0")
    );
}

#[test]
fn thinking_in_a_memory_is_left_out_and_that_is_said() {
    let thought = "Hallum Diagnostics takes nine days on average to finish urgent repairs.";
    let blocks = json!([{ "type": "reasoning", "reasoning": thought }, { "type": "text", "text": QUOTED }]);
    let message = json!({ "content": QUOTED, "reasoning_content": thought });
    let fields = json!({ "reasoning": thought, "summary": QUOTED });
    let printed = format!("Thinking...\n{thought}\n...done thinking.\n\n{QUOTED}");
    let marked = format!("<think>{thought}</think>{QUOTED}");
    for memory in [marked, printed, blocks.to_string(), message.to_string(), fields.to_string()] {
        let study = study(always(&memory));
        assert_eq!(*first(&study).kept.as_ref().unwrap().facts, [1], "{memory}");
        assert_eq!(first(&study).grade(), Some(Grade::Exact), "{memory}");
        assert!(report(&study).contains("Thinking was left out of 2"));
    }
    assert!(!report(&study(always(QUOTED))).contains("Thinking"));
}

#[test]
fn no_advice_rests_on_a_difference_inside_the_range() {
    let ids: Vec<String> = app::templates::builtin::ids().into_iter().take(20).collect();
    let plan = plan_on(&ids.iter().map(String::as_str).collect::<Vec<_>>());
    let advice = |text: &str| {
        let memories = memories(&plan, |_| Given { memory: Some(text.to_owned()), ..Given::default() });
        let contender = Arc::new(block_on(Contender::simulated(plan.clone(), &memories, &Unhurried)));
        let compared = block_on(Comparison::of([(contender.clone(), 0), (contender, 1)], &Unhurried)).sections(0);
        let study = block_on(Study::with_memories(plan.clone(), memories, &Unhurried));
        let audit = verdict(study.report(), Focus::usual(&plan), mine()).join(" ");
        [format!("{:?}", compared[0].blocks[0]), audit, report(&study)].join(" ")
    };
    let vague = advice("Zork blick, quux frob, wibble wobble, flim flam, glorp snarf.");
    let empty = advice("");
    for sign_of_doubt in ["on average: no clear change", "Whether another policy does better cannot be told"] {
        assert!(vague.contains(sign_of_doubt) && !empty.contains(sign_of_doubt), "{sign_of_doubt}");
    }
    assert!(!vague.contains("The highest average"));
}

#[test]
fn a_judge_is_asked_once_for_each_text_and_sees_no_label() {
    let run = run(Method::judging("m"), &always(LOOSE));
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    let asked = RefCell::new(String::new());
    tab.finish_with(&|prompt| {
        asked.replace(prompt.to_owned());
        ruling(prompt, "HALLUM dawdles")
    });
    let study = tab.study(&run);
    assert_eq!((first(&study).grade(), first(&study).margins()), (Some(Grade::Judged), Some([2, 2])));
    assert!(study.report().model.is_none() && study.report().results.tally().is_whole());
    assert!(report(&study).contains("claims that no fact supports in 2 of 2"));

    let mut relabelled = engine::Template::clone(&template("scanners-1"));
    relabelled.facts.reverse();
    relabelled.facts.iter_mut().for_each(|fact| fact.label = engine::Label::irrelevant());
    relabelled.correct = 2;
    let judging = llm::judge::Judging::of(&relabelled, LOOSE);
    let (_, calls) = testing::converse(|_| r#"{"stated": []}"#.to_owned(), |lookup| judging.ruling(lookup));
    assert_eq!(calls[0].prompt, *asked.borrow());

    let mut elsewhere = Tab::open(&Default::default(), 0);
    elsewhere.import(&tab.export(&run, usize::MAX).concat());
    elsewhere.start(&run.id, Ask::Resume);
    elsewhere.settle();
    assert_eq!(elsewhere.csv(&run), csv(&study));
    assert_eq!((tab.office.requests(), elsewhere.office.requests()), (1, 0));
}

#[test]
fn an_invented_quote_or_nonsense_gives_a_missing_result() {
    let judges: [&dyn Fn(&str) -> Value; 5] = [
        &|prompt| ruling(prompt, "Hallum takes nine days"),
        &|prompt| ruling(prompt, "…"),
        &|_| json!("Facts 3 and 4, I think."),
        &|_| json!(r#"{"stated": [{"fact": 13, "quote": "Hallum"}]}"#),
        &|_| json!(r#"{"stated": [], "unsupported": ["Ostrava burnt down"]}"#),
    ];
    for judge in judges {
        let run = run(Method::judging("m"), &always(LOOSE));
        let mut tab = Tab::with(&run);
        tab.start(&run.id, Ask::Resume);
        tab.finish_with(judge);
        let study = tab.study(&run);
        assert_eq!(
            (first(&study).status, first(&study).margin(), first(&study).accuracy()),
            (Status::Missing, None, None)
        );
        assert_eq!(tab.office.requests(), 2);
    }
}

#[test]
fn the_whole_of_one_fact_cannot_be_a_judges_quote_for_another() {
    let run = run(Method::judging("m"), &always(&format!("{LOOSE} {QUOTED}")));
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.finish_with(&|prompt| ruling(prompt, QUOTED));
    assert_eq!(first(&tab.study(&run)).status, Status::Missing);
    let run_state = tab.wait(async |runs| runs.open(&run, &Unhurried).await).unwrap().run_state;
    assert_eq!(run_state.causes()[0].failure.cause, llm::failure::Cause::BadRuling);
}

#[test]
fn a_judge_works_beside_a_real_decider_and_under_its_cap() {
    let model = |prompt: &str| match prompt.contains("<text>") {
        true => ruling(prompt, "Hallum dawdles"),
        false => json!("Decision: Hallum Diagnostics"),
    };
    let method = Method { judge: Some("j".to_owned()), ..Method::new("m") };
    let whole = run(method.clone(), &always(LOOSE));
    let mut tab = Tab::with(&whole);
    tab.start(&whole.id, Ask::Resume);
    tab.finish_with(&model);
    let study = tab.study(&whole);
    assert_eq!((first(&study).margins(), first(&study).accuracy()), (Some([2, 2]), Some(0.0)));
    assert_eq!(tab.office.log.borrow().iter().filter(|sent| sent.body["model"] == "j").count(), 1);

    let limits = Limits { cap: Some(tab.office.requests() as f64 - 1.0), unit: Unit::Calls, ..Limits::default() };
    let mut tab = Tab::with(&Run { limits, ..whole.clone() });
    tab.start(&whole.id, Ask::Resume);
    assert_eq!(tab.finish_with(&model), Some(RunPhase::Stopped(Ok(Stop::Cap))));

    let exact = run(Method::judging("m"), &always(QUOTED));
    let mut tab = Tab::with(&exact);
    assert_eq!(first(&tab.study(&exact)).grade(), Some(Grade::Exact));
}

#[test]
fn a_judges_calls_go_through_batch_files() {
    let run = run(Method::judging("m"), &always(LOOSE));
    let mut tab = Tab::with(&run);
    let order = BatchOrder { calls_per_file: 100, retries_flawed: false, connection: None };
    let mut file = String::new();
    tab.wait(async |runs| runs.export_batch(&run.id, order, &mut |_, line| file += line, &Unhurried).await).unwrap();
    let request: Value = serde_json::from_str(&file).unwrap();
    let content = ruling(request["body"]["messages"][0]["content"].as_str().unwrap(), "Hallum dawdles");
    let body = json!({ "choices": [{ "message": { "content": content }, "finish_reason": "stop" }] });
    let result = json!({ "custom_id": request["custom_id"], "response": { "status_code": 200, "body": body } });
    let mut results = File(Some(result.to_string()));
    tab.wait(async |runs| runs.import_batch(&run.id, &mut results, &mut BatchImport::default(), &Unhurried).await)
        .unwrap();
    assert_eq!(first(&tab.study(&run)).margins(), Some([2, 2]));
}

#[test]
fn a_correction_is_stored_holds_in_studies_and_runs_and_can_be_taken_back() {
    let fact = &template("scanners-1").facts[3].text;
    let Change::Put(key, text) = Corrections::default().set(LOOSE, fact, Some(true)) else { panic!() };
    let mut corrections = Corrections::read(&[(key, text)]);
    let corrected = block_on(Study::with_corrections(plan(), always(LOOSE), &corrections, &Unhurried));
    assert_eq!(first(&corrected).margin(), Some(2));
    assert!(first(&corrected).accuracy() > first(&study(always(LOOSE))).accuracy());

    let run = run(Method::new("m"), &always(LOOSE));
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.finish_with(&|_| json!("Decision: Ostrava Clinical"));
    let mut run_state = tab.wait(async |runs| runs.open(&run, &Unhurried).await).unwrap().run_state;
    run_state.correct(&corrections);
    assert_eq!(run_state.results().outcomes[1].margin(), Some(2));
    corrections.set(LOOSE, fact, None);
    run_state.correct(&corrections);
    assert_eq!(run_state.results().outcomes[1].margin(), Some(1));
}

/// The held-out half is in no test, so that no change is ever made to suit it.
#[test]
fn on_the_summaries_used_in_development_the_gate_is_never_wrong() {
    for name in ["early", "development"] {
        let summaries = Summaries::read(name);
        let study = block_on(Study::with_memories(summaries.plan.clone(), summaries.memories.clone(), &Unhurried));
        let figures = summaries.figures(study.report().results.outcomes);
        assert!(figures.in_range == figures.all && figures.gate_wrong == 0, "{figures:?}");
        assert!(figures.mean_error <= 0.5 && figures.cannot_tell * 2 < figures.all, "{figures:?}");
    }
}
