//! Runs, by worked example. `money.rs` has the properties.

use hidden_profile::{
    engine::pace::Unhurried,
    formats::run_file,
    llm::{failure::Cause, method::Method, reading::Reading, wording::Slot},
    report::study::Focus,
    runner::{
        driver::Stop,
        experiment::Experiment,
        run::{Limits, Unit},
    },
    study::outcome::{Status, Tally},
};
use hidden_profile_core::app::runs::{
    Ask, BatchImport, BatchOrder, BatchRound,
    phase::{Phase, RunError},
};
use serde_json::{Value, json};

use super::{
    office::{Answer, File, Tab, completion, experiment},
    world::Health,
};
use crate::support::read;

const PAUSED: Option<Phase> = Some(Phase::Stopped(Ok(Stop::Paused)));
const FINISHED: Option<Phase> = Some(Phase::Stopped(Ok(Stop::Finished)));
const CAPPED: Option<Phase> = Some(Phase::Stopped(Ok(Stop::Cap)));

fn capped(cap: f64, unit: Unit) -> Limits {
    Limits { cap: Some(cap), unit, ..Limits::default() }
}

/// A run with its first four calls in flight.
fn started(limits: Limits) -> (Experiment, Tab) {
    let run = experiment(Method::new("m"), limits);
    let mut tab = Tab::with(&run);
    tab.start(&run.run.id, Ask::Resume);
    tab.settle();
    (run, tab)
}

#[test]
fn a_reload_carries_a_running_run_on_and_leaves_a_pausing_one_paused() {
    for (pauses, requests) in [(false, 8), (true, 4)] {
        let (_, mut tab) = started(Limits::default());
        if pauses {
            tab.runs.pause();
            assert_eq!(tab.phase(), Some(Phase::Pausing));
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
    other.start(&run.run.id, Ask::Resume);
    other.settle();
    other.runs.cancel();
    other.settle();
    tab.start(&run.run.id, tab.runs.take_over(&note).unwrap().1);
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
    tab.wait(async |runs| runs.set_limits(&run.run.id, capped(1.0, Unit::Calls)).await).unwrap();
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (CAPPED, 4));

    let (_, mut tab) = started(capped(6.0, Unit::Calls));
    tab.reload(true);
    assert_eq!((tab.finish(Answer::Sound), tab.office.requests()), (CAPPED, 6));

    for limits in [capped(500.0, Unit::Tokens), Limits { prices: [Some(1.0), None], ..capped(9.0, Unit::Money) }] {
        let (_, tab) = started(limits);
        assert_eq!((tab.phase(), tab.office.requests()), (CAPPED, 0));
    }
}

#[test]
fn a_full_disk_pauses_it_and_no_tab_buys_the_unstored_replies_again() {
    let (run, mut tab) = started(Limits::default());
    let (id, mut other) = (&run.run.id, Tab::open(&tab.office, 1));
    assert!(other.wait(async |runs| runs.list().await).runs[0].is_running_elsewhere);
    tab.office.disk.health.set(Health::Full);
    assert!(
        matches!(tab.finish(Answer::Sound), Some(Phase::Stopped(Ok(Stop::Failed(failure)))) if failure.cause == Cause::Storage)
    );
    tab.start(id, Ask::Resume);
    assert!(matches!(tab.finish(Answer::Sound), Some(Phase::Stopped(Err(RunError::Storage(_))))));
    let mut file = String::new();
    tab.wait(async |runs| runs.export(&run, &mut |piece| file += piece).await);
    assert_eq!((file.lines().count(), tab.office.requests()), (5, 4));

    tab.office.disk.health.set(Health::Sound);
    other.start(id, Ask::Resume);
    assert_eq!(other.finish(Answer::Sound), Some(Phase::Stopped(Err(RunError::Elsewhere))));
    tab.start(id, Ask::Resume);
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    let log = tab.office.log.borrow();
    assert!(log[4..].iter().all(|later| log[..4].iter().all(|first| first.body != later.body)));
}

#[test]
fn cut_off_replies_are_missing_pause_the_run_and_are_asked_again_under_the_new_reply_cap() {
    let (run, mut tab) = started(Limits::default());
    assert!(matches!(tab.finish(Answer::CutOff), Some(Phase::Stopped(Ok(Stop::Failed(_))))));
    let (study, spent) = (tab.study(&run), tab.office.requests());
    assert_eq!((study.report().results.count(Status::Invalid), study.report().results.tally().answered), (0, 0));
    assert!(
        study.markdown(Focus::default(), "").contains(&format!("{spent} calls have no result. The reply was cut off"))
    );

    tab.connection.endpoint.max_tokens = 9000;
    tab.start(&run.run.id, Ask::Retry);
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    assert!(tab.office.log.borrow()[spent..].iter().all(|sent| sent.body["max_tokens"] == 9000));
    let ledger = tab.wait(async |runs| runs.open(&run, &Unhurried).await).unwrap().ledger;
    assert_eq!(
        (ledger.results().tally(), ledger.spending().calls),
        (Tally { answered: 16, ..Tally::default() }, tab.office.requests())
    );
}

#[test]
fn a_run_that_waits_for_the_network_can_be_paused_and_a_change_of_connection_pauses() {
    let (_, mut tab) = started(Limits::default());
    assert!(matches!(tab.finish(Answer::Dropped), Some(Phase::Offline(_))) && tab.runs.waiting_for_network().is_some());
    tab.runs.pause();
    assert_eq!((tab.phase(), tab.runs.waiting_for_network()), (PAUSED, None));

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
fn own_prompts_and_a_memory_model_are_sent_stored_reported_and_part_of_the_key() {
    let run = experiment(own_method(), Limits::default());
    let mut tab = Tab::with(&run);
    tab.start(&run.run.id, Ask::Resume);
    assert_eq!(tab.finish(Answer::Sound), FINISHED);
    for sent in tab.office.log.borrow().iter() {
        let (system, prompt) = (&sent.body["messages"][0], sent.body["messages"][1]["content"].as_str().unwrap());
        assert_eq!(system, &json!({ "role": "system", "content": "Be careful." }));
        assert_eq!(sent.body["model"] == "small", prompt.starts_with("Summarise"));
        assert!(prompt.starts_with("Summarise") || prompt.contains(" {\"json\": 1}"));
    }
    assert_eq!(tab.wait(async |runs| runs.list().await).runs[0].experiment.method, own_method());
    let report = tab.study(&run).markdown(Focus::default(), "");
    assert!(report.contains("| System prompt (your own) | Be careful. |") && report.contains("| small |"));

    let mut other_system = own_method();
    other_system.wording.set(Slot::System, "Be bold.").unwrap();
    for method in [other_system, Method { model: "large".into(), ..own_method() }] {
        assert_eq!(tab.study(&Experiment { method, ..run.clone() }).report().results.tally().answered, 0);
    }
}

fn export(tab: &mut Tab, id: &str, calls_per_file: usize) -> (BatchRound, Vec<Vec<Value>>) {
    let mut files = Vec::<Vec<Value>>::new();
    let order = BatchOrder { calls_per_file, retries_flawed: false, connection: Some(tab.connection.clone()) };
    let mut write = |file: usize, line: &str| {
        files.resize(files.len().max(file + 1), Vec::new());
        files[file].push(serde_json::from_str(line).unwrap());
    };
    (tab.wait(async |runs| runs.export_batch(id, order, &mut write, &Unhurried).await).unwrap(), files)
}

fn import(tab: &mut Tab, id: &str, lines: impl Iterator<Item = Value>) -> BatchImport {
    let (mut file, mut report) = (File(Some(lines.map(|line| format!("{line}\n")).collect())), BatchImport::default());
    tab.wait(async |runs| runs.import_batch(id, &mut file, &mut report, &Unhurried).await).unwrap();
    report
}

#[test]
fn batch_files_are_small_of_one_model_named_by_round_and_give_the_live_result() {
    let run = experiment(own_method(), Limits::default());
    let (id, mut live, mut tab, mut names) = (&run.run.id, Tab::with(&run), Tab::with(&run), Vec::new());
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
    let run = experiment(Method::new("m"), capped(3.0, Unit::Calls));
    let (id, mut tab) = (&run.run.id, Tab::with(&run));
    let (round, files) = export(&mut tab, id, 100);
    assert_eq!((round.calls, round.held_back), (3, 13));
    // What is out is neither exported again nor sent live, and counts against the cap, until it is withdrawn.
    assert_eq!(export(&mut tab, id, 100).0, BatchRound { held_back: 13, still_out: 3, ..BatchRound::default() });
    tab.start(id, Ask::Resume);
    assert_eq!(tab.finish(Answer::Sound), Some(Phase::Stopped(Err(RunError::Exported(3)))));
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
fn the_runs_of_every_release_import_whole_and_keep_their_reading() {
    for (name, reading) in [
        ("v1/run", Reading::First),
        ("v1/live-run", Reading::First),
        ("v2/run", Reading::Second),
        ("v2/live-run", Reading::Second),
    ] {
        let (text, mut tab) = (read(&format!("tests/fixtures/{name}.jsonl")), Tab::open(&Default::default(), 0));
        let run = tab.wait(async |runs| runs.import(&mut File(Some(text.clone())), &Unhurried).await).unwrap();
        assert!(tab.csv(&run).lines().eq(read(&format!("tests/fixtures/{name}.csv")).lines()), "{name}");
        let says_so = tab.study(&run).markdown(Focus::default(), "").contains("Version 1 made this run");
        let is_released = run_file::read_header(&run_file::write_experiment(&run)).is_ok();
        assert_eq!(
            (run.method.reading, says_so, is_released),
            (reading, reading == Reading::First, reading == Reading::First)
        );

        let before = tab.office.disk.records.borrow().clone();
        tab.wait(async |runs| runs.import(&mut File(Some(text)), &Unhurried).await).unwrap();
        let removed = tab.wait(async |runs| runs.delete(&run.run.id).await).unwrap();
        assert!(tab.office.disk.records.borrow().is_empty());
        tab.wait(async |runs| runs.restore(removed).await);
        assert!(*tab.office.disk.records.borrow() == before);
    }
}

#[test]
fn a_version_2_backup_keeps_what_was_spent_without_a_reply() {
    let mut tab = Tab::open(&Default::default(), 0);
    let records = read("tests/fixtures/v2/backup.jsonl")
        .lines()
        .filter_map(hidden_profile::formats::backup::read_record)
        .collect();
    tab.office.disk.records.replace(records);
    let listed = tab.wait(async |runs| runs.list().await).runs.remove(0);
    let ledger = tab.wait(async |runs| runs.open(&listed.experiment, &Unhurried).await).unwrap().ledger;
    assert_eq!((listed.latest.unwrap().tally, ledger.doubtful().calls), (ledger.results().tally(), 2));
}
