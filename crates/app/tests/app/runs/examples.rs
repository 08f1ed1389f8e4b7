//! Runs, by worked example. `money.rs` has the properties.

use std::collections::HashSet;

use app::{
    runs::{
        Ask, BatchImport, BatchOrder, BatchRound, Limits, Mismatch, Run, RunError, RunFile, RunPhase, Stop,
        TokenPrices, Unit,
    },
    studies::Focus,
};
use engine::Unhurried;
use llm::{Method, failure::Cause, wording::Slot};
use serde_json::{Value, json};
use study::{Design, Plan, Status, Tally};

use crate::support::{
    Health,
    run_tab::{Answer, FILE, File, Tab, completion, new_run},
};

const PAUSED: Option<RunPhase> = Some(RunPhase::Stopped(Ok(Stop::Paused)));
const FINISHED: Option<RunPhase> = Some(RunPhase::Stopped(Ok(Stop::Finished)));
const CAPPED: Option<RunPhase> = Some(RunPhase::Stopped(Ok(Stop::Cap)));

fn capped(cap: f64, unit: Unit) -> Limits {
    Limits { cap: Some(cap), unit, ..Limits::default() }
}

/// A run with its first four calls in flight.
fn started(limits: Limits) -> (Run, Tab) {
    let run = new_run(Method::new("m"), limits);
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.settle();
    (run, tab)
}

#[test]
fn a_reload_carries_a_running_run_on_and_leaves_a_pausing_one_paused() {
    for (pauses, requests) in [(false, 8), (true, 4)] {
        let (_, mut tab) = started(Limits::default());
        if pauses {
            tab.runs.pause();
            assert_eq!(tab.phase(), Some(RunPhase::Pausing));
        }
        tab.reload(true);
        tab.settle();
        assert_eq!(tab.office.requests(), requests);
    }
}

#[test]
fn an_old_note_or_one_that_another_tab_has_overtaken_starts_nothing() {
    let (run, mut tab) = started(Limits::default());
    let note = tab.runs.hand_over().unwrap();
    tab.reload(false);
    let mut other = Tab::open(&tab.office, 1);
    other.start(&run.id, Ask::Resume);
    other.settle();
    other.runs.cancel();
    other.settle();
    tab.start(&run.id, tab.runs.take_over(&note).unwrap().1);
    tab.settle();
    assert_eq!((tab.phase(), tab.office.requests()), (PAUSED, 8));
    tab.office.time.set(61_000.0);
    assert_eq!(tab.runs.take_over(&note), None);
}

#[test]
fn a_cap_is_met_exactly_lowered_at_once_and_counts_calls_lost_to_a_reload() {
    let (_, mut tab) = started(capped(7.0, Unit::Calls));
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (CAPPED, 7));

    let (run, mut tab) = started(Limits::default());
    tab.wait(async |runs| runs.set_limits(&run.id, capped(1.0, Unit::Calls)).await).unwrap();
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (CAPPED, 4));

    let (_, mut tab) = started(capped(6.0, Unit::Calls));
    tab.reload(true);
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (CAPPED, 6));

    for limits in [
        capped(500.0, Unit::Tokens),
        Limits { prices: TokenPrices { input: Some(1.0), output: None }, ..capped(9.0, Unit::Money) },
    ] {
        let (_, tab) = started(limits);
        assert_eq!((tab.phase(), tab.office.requests()), (CAPPED, 0));
    }
}

#[test]
fn a_full_disk_pauses_it_and_no_tab_buys_the_unstored_replies_again() {
    let (run, mut tab) = started(Limits::default());
    let id = &run.id;
    let mut other = Tab::open(&tab.office, 1);
    assert!(other.wait(async |runs| runs.list(&Unhurried).await).runs[0].is_running_elsewhere);
    tab.office.disk.health.set(Health::Full);
    assert!(
        matches!(tab.finish(Answer::Sound), Some(RunPhase::Stopped(Ok(Stop::Failed(failure)))) if failure.cause == Cause::Storage)
    );
    tab.start(id, Ask::Resume);
    assert!(matches!(tab.finish(Answer::Sound), Some(RunPhase::Stopped(Err(RunError::Storage(_))))));
    let file = tab.export(&run, usize::MAX).concat();
    assert_eq!((file.matches("\"finished\"").count(), tab.office.requests()), (4, 4));

    tab.office.disk.health.set(Health::Sound);
    other.start(id, Ask::Resume);
    assert_eq!(other.finish(Answer::Sound), Some(RunPhase::Stopped(Err(RunError::Elsewhere))));
    tab.start(id, Ask::Resume);
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    let log = tab.office.log.borrow();
    assert!(log[4..].iter().all(|later| log[..4].iter().all(|first| first.body != later.body)));
}

#[test]
fn cut_off_replies_are_missing_pause_the_run_and_are_asked_again_under_the_new_reply_cap() {
    let (run, mut tab) = started(Limits::default());
    assert!(matches!(tab.finish(Answer::CutOff), Some(RunPhase::Stopped(Ok(Stop::Failed(_))))));
    let study = tab.study(&run);
    let spent = tab.office.requests();
    assert_eq!((study.report().results.count(Status::Invalid), study.report().results.tally().answered), (0, 0));
    assert!(
        study.markdown(Focus::default(), "").contains(&format!("{spent} calls have no result. The reply was cut off"))
    );

    tab.connection.endpoint.max_tokens = 9000;
    tab.start(&run.id, Ask::Retry);
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    assert!(tab.office.log.borrow()[spent..].iter().all(|sent| sent.body["max_tokens"] == 9000));
    let run_state = tab.wait(async |runs| runs.open(&run, &Unhurried).await).unwrap().run_state;
    assert_eq!(
        (run_state.results().tally(), run_state.spending().calls),
        (Tally { answered: 16, ..Tally::default() }, tab.office.requests())
    );
}

#[test]
fn a_run_that_waits_for_the_network_can_be_paused_and_a_change_of_connection_pauses() {
    let (_, mut tab) = started(Limits::default());
    tab.office.is_down.set(true);
    assert!(matches!(tab.finish(Answer::Dropped), Some(RunPhase::Offline(_))));
    tab.runs.pause();
    assert_eq!((tab.wait(async |runs| runs.wait_for_server().await), tab.phase()), (None, PAUSED));

    let (_, mut tab) = started(Limits::default());
    assert!(!tab.runs.connection_changed(Some(&tab.connection)) && tab.runs.connection_changed(None));
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (PAUSED, 4));
}

fn own_method() -> Method {
    let mut method = Method { memory_model: Some("small".into()), ..Method::new("m") };
    method.wording.set(Slot::System, "Be careful.").unwrap();
    method.wording.set(Slot::Decision, "Options:\n{options}\n\nNotes: {memory} {\"json\": 1}").unwrap();
    method
}

#[test]
fn own_prompts_and_a_memory_model_are_sent_stored_and_reported() {
    let run = new_run(own_method(), Limits::default());
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    for sent in tab.office.log.borrow().iter() {
        let system = &sent.body["messages"][0];
        let prompt = sent.body["messages"][1]["content"].as_str().unwrap();
        assert_eq!(system, &json!({ "role": "system", "content": "Be careful." }));
        assert_eq!(sent.body["model"] == "small", prompt.starts_with("Summarise"));
        assert!(prompt.starts_with("Summarise") || prompt.contains(" {\"json\": 1}"));
    }
    assert_eq!(tab.wait(async |runs| runs.list(&Unhurried).await).runs[0].run.method, own_method());
    let report = tab.study(&run).markdown(Focus::default(), "");
    assert!(report.contains("| System prompt (your own) | Be careful. |") && report.contains("| small |"));

    // What was sent is kept, so a prompt that is worded otherwise today changes no finished trial.
    let mut reworded = run.clone();
    reworded.method.wording.set(Slot::Summary, "Be brief about {discussion}").unwrap();
    assert_eq!(tab.csv(&reworded), tab.csv(&run));
}

fn export(tab: &mut Tab, id: &str, calls_per_file: usize) -> (BatchRound, Vec<Vec<Value>>) {
    let mut files = Vec::<Vec<Value>>::new();
    let order = BatchOrder { calls_per_file, retries_flawed: true, connection: Some(tab.connection.clone()) };
    let mut write = |file: usize, line: &str| {
        files.resize(files.len().max(file + 1), Vec::new());
        files[file].push(serde_json::from_str(line).unwrap());
    };
    (tab.wait(async |runs| runs.export_batch(id, order, &mut write, &Unhurried).await).unwrap(), files)
}

fn import(tab: &mut Tab, id: &str, lines: impl Iterator<Item = Value>) -> BatchImport {
    let mut file = File(Some(lines.map(|line| format!("{line}\n")).collect()));
    let mut report = BatchImport::default();
    tab.wait(async |runs| runs.import_batch(id, &mut file, &mut report, &Unhurried).await).unwrap();
    report
}

#[test]
fn batch_files_are_small_of_one_model_named_by_round_and_give_the_live_result() {
    let run = new_run(own_method(), Limits::default());
    let id = &run.id;
    let mut live = Tab::with(&run);
    let mut tab = Tab::with(&run);
    let mut names = Vec::new();
    live.start(id, Ask::Resume);
    live.finish(Answer::Sound);
    tab.connection.refused = vec!["temperature"];
    while let (round @ BatchRound { calls: 1.., .. }, files) = export(&mut tab, id, 5) {
        for lines in &files {
            let is_alike = |line: &Value| {
                line["body"]["model"] == lines[0]["body"]["model"] && line["body"]["temperature"].is_null()
            };
            assert!(lines.len() <= 5 && lines.iter().all(is_alike));
        }
        let result = |line: &Value| json!({ "custom_id": line["custom_id"], "response": { "body": completion(&line["body"], "stop") } });
        assert_eq!(import(&mut tab, id, files.iter().flatten().map(result)).replies, round.calls);
        assert_eq!(import(&mut tab, id, files.iter().flatten().map(result)).known, round.calls);
        assert!(round.names.iter().all(|name| !names.contains(name)));
        names.extend(round.names);
    }
    assert_eq!((tab.csv(&run), tab.office.requests()), (live.csv(&run), 0));
}

#[test]
fn a_batch_keeps_to_the_cap_and_a_line_with_no_response_gives_its_own_error() {
    let run = new_run(Method::new("m"), capped(3.0, Unit::Calls));
    let id = &run.id;
    let mut tab = Tab::with(&run);
    let (round, files) = export(&mut tab, id, 100);
    assert_eq!((round.calls, round.held_back), (3, 13));
    // What is out is neither exported again nor sent live, and counts against the cap, until it is withdrawn.
    assert_eq!(export(&mut tab, id, 100).0, BatchRound { held_back: 13, still_out: 3, ..BatchRound::default() });
    tab.start(id, Ask::Resume);
    assert_eq!(tab.finish(Answer::Sound), Some(RunPhase::Stopped(Err(RunError::Exported(3)))));
    assert_eq!(tab.wait(async |runs| runs.withdraw_batch(id, &Unhurried).await), Ok(3));
    assert_eq!(export(&mut tab, id, 100).1, files);
    let expired =
        json!({ "custom_id": files[0][0]["custom_id"], "response": null, "error": { "message": "It expired." } });
    assert_eq!(import(&mut tab, id, [expired.clone()].into_iter()).failed, 1);
    let report = tab.study(&run).markdown(Focus::default(), "");
    assert!(report.contains("It expired.") && !report.contains("HTTP"));
    // The old result, imported again, does not free the call to be bought once more.
    assert_eq!(export(&mut tab, id, 100).0.calls, 1);
    assert_eq!(import(&mut tab, id, [expired].into_iter()).known, 1);
    assert_eq!(export(&mut tab, id, 100).0, BatchRound { held_back: 13, still_out: 3, ..BatchRound::default() });
}

#[test]
fn each_batch_result_counts_though_it_is_like_the_one_before() {
    let run = new_run(Method::new("m"), Limits::default());
    let mut tab = Tab::with(&run);
    let cut_off = json!({ "choices": [{ "message": { "content": "Well, I" }, "finish_reason": "length" }] });
    for response in [json!({ "status_code": 500, "body": { "error": "Busy." } }), json!({ "body": cut_off })] {
        for _ in 0..2 {
            let (round, files) = export(&mut tab, &run.id, 100);
            let results = files[0].iter().map(|line| json!({ "custom_id": line["custom_id"], "response": response }));
            let report = import(&mut tab, &run.id, results);
            assert_eq!((round.calls, round.still_out, report.known), (16, 0, 0));
        }
    }
    // No result had a count of tokens.
    let spent = tab.wait(async |runs| runs.open(&run, &Unhurried).await).unwrap().run_state.spending();
    assert!(spent.calls == 32 && spent.tokens_in > 32 * 200 && spent.tokens_out == 32 * 3, "{spent:?}");
}

#[test]
fn a_server_that_is_down_uses_none_of_the_cap_and_the_run_goes_on_when_it_is_back() {
    let run = new_run(Method::new("m"), capped(10.0, Unit::Calls));
    let mut tab = Tab::with(&run);
    tab.office.is_down.set(true);
    tab.start_and_wait(&run.id);
    for _ in 0..20 {
        tab.settle();
        tab.office.let_time_pass();
    }
    assert!(matches!(tab.phase(), Some(RunPhase::Offline(failure)) if failure.cause == Cause::Unreachable));
    tab.office.is_down.set(false);
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (CAPPED, 10));
}

#[test]
fn a_call_that_times_out_is_bought_once_and_the_program_remembers_it() {
    let run = new_run(Method::new("m"), capped(6.0, Unit::Calls));
    let office = Default::default();
    for _ in 0..3 {
        let mut process = Tab::launch(&office, &run).unwrap();
        process.start(&run.id, Ask::Retry);
        process.finish(Answer::Late);
    }
    let bodies: HashSet<String> = office.log.borrow().iter().map(|sent| sent.body.to_string()).collect();
    assert_eq!((office.requests(), bodies.len()), (6, 6));
}

#[test]
fn what_is_pending_is_asked_before_what_has_failed_before() {
    let (run, mut tab) = started(Limits::default());
    tab.finish(Answer::CutOff);
    let failed: Vec<Value> = tab.office.log.borrow().iter().map(|sent| sent.body["messages"].clone()).collect();
    tab.start(&run.id, Ask::Retry);
    tab.finish_with(&|prompt| {
        if failed.iter().any(|messages| messages[0]["content"] == prompt) {
            json!({ "choices": [{ "message": { "content": "Well" }, "finish_reason": "length" }] })
        } else {
            json!("Hard to say.")
        }
    });
    assert_eq!(
        tab.study(&run).report().results.tally(),
        Tally { answered: 16 - failed.len(), missing: failed.len(), pending: 0 }
    );
}

#[test]
fn a_run_whose_data_is_cleared_while_it_spends_keeps_every_reply() {
    let (run, mut tab) = started(Limits::default());
    for _ in 0..6 {
        tab.office.answer(Answer::Sound);
        tab.settle();
    }
    tab.office.disk.records.borrow_mut().clear();
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    tab.reload(false);
    let listed = tab.wait(async |runs| runs.list(&Unhurried).await).runs.remove(0);
    let run_state = tab.wait(async |runs| runs.open(&listed.run, &Unhurried).await).unwrap().run_state;
    assert_eq!((run_state.results().tally().answered, run_state.spending().calls), (16, tab.office.requests()));
    assert_eq!(tab.csv(&listed.run), tab.csv(&run));
}

#[test]
fn the_reason_for_a_stop_goes_with_its_cause() {
    let (run, mut tab) = started(capped(4.0, Unit::Calls));
    assert_eq!(tab.finish(Answer::Sound), CAPPED);
    tab.wait(async |runs| runs.set_limits(&run.id, Limits::default()).await).unwrap();
    assert_eq!(tab.phase(), PAUSED);
    tab.start(&run.id, Ask::Resume);
    assert!(matches!(tab.finish(Answer::CutOff), Some(RunPhase::Stopped(Ok(Stop::Failed(_))))));
    tab.connection.endpoint.max_tokens = 9000;
    assert_eq!((tab.runs.connection_changed(Some(&tab.connection)), tab.phase()), (false, PAUSED));
}

#[test]
fn a_failure_is_stored_as_its_cause_and_not_in_one_languages_words() {
    let (run, mut tab) = started(Limits::default());
    tab.finish(Answer::Late);
    let file = tab.export(&run, usize::MAX).concat();
    assert!(file.contains(r#""failed","",{"cause":"timed-out"}"#) && !file.contains("timed out"));
}

#[test]
fn a_run_comes_back_whole_from_several_files_and_one_that_lacks_its_end_says_so() {
    let (run, mut tab) = started(Limits::default());
    tab.finish(Answer::Sound);
    let files = tab.export(&run, 9000);
    assert!(files.len() > 1 && files.iter().all(|file| file.len() <= 9000));
    let mut other = Tab::open(&Default::default(), 0);
    assert!(files.iter().rev().all(|file| !other.import(file).is_cut_short));
    assert_eq!(other.csv(&run), tab.csv(&run));

    let mut process = Tab::launch(&Default::default(), &run).unwrap();
    process.start(&run.id, Ask::Resume);
    process.finish(Answer::Sound);
    let written = process.office.disk.records.borrow()[FILE].clone();
    for whole in [tab.export(&run, usize::MAX).concat(), written] {
        let first_lines: Vec<&str> = whole.lines().take(9).collect();
        for (file, is_cut_short) in
            [(&*whole, false), (&first_lines.join("\n"), true), (&whole[..whole.len() - 9], true)]
        {
            assert_eq!(Tab::open(&Default::default(), 0).import(file).is_cut_short, is_cut_short);
        }
    }
}

#[test]
fn the_programs_run_can_gain_a_seed_and_buys_only_that() {
    let run = new_run(Method::new("m"), Limits::default());
    let with_seeds = |seeds: Vec<u32>| {
        let templates = run.plan.cases.iter().map(|case| case.template.clone()).collect();
        Run { plan: Plan::new(Design { seeds, ..run.plan.design.clone() }, templates).unwrap().into(), ..run.clone() }
    };
    let office = Default::default();
    for seeds in [vec![42], vec![17, 42]] {
        let mut process = Tab::launch(&office, &with_seeds(seeds)).unwrap();
        process.start(&run.id, Ask::Resume);
        assert_eq!(process.finish(Answer::Sound), FINISHED);
    }
    let (_, mut at_once) = started(Limits::default());
    at_once.finish(Answer::Sound);
    assert_eq!(office.requests(), at_once.office.requests());
    assert_eq!(RunFile::new(run.clone()).fits(&with_seeds(vec![17])), Err(Mismatch::Design));
}
