//! The runs that earlier releases stored. Each fixture has the CSV that its own release gave.

use std::collections::BTreeMap;

use app::{
    backup::backup_file,
    runs::{Ask, Run, RunFile, RunState},
};
use engine::Unhurried;
use futures::executor::block_on;
use serde_json::json;
use testing::read;

use crate::support::run_tab::{File, Tab};

fn imported(name: &str) -> (Tab, Run) {
    let mut tab = Tab::open(&Default::default(), 0);
    let imported = tab.import(&read(&format!("tests/fixtures/{name}.jsonl")));
    assert!(!imported.is_cut_short);
    tab.connection.endpoint.model = imported.run.endpoint.model.clone();
    (tab, imported.run)
}

fn run_state(tab: &mut Tab, run: &Run) -> RunState {
    tab.wait(async |runs| runs.open(run, &Unhurried).await).unwrap().run_state
}

/// For each row that differs from its release's, the columns that do, with their new values.
fn changes(name: &str) -> BTreeMap<String, String> {
    let (mut tab, run) = imported(name);
    let cells = |csv: &str| csv.lines().map(|row| row.split(',').map(str::to_owned).collect()).collect::<Vec<Vec<_>>>();
    let earlier = read(&format!("tests/fixtures/{name}.csv"));
    let old = cells(&earlier);
    let new = cells(&testing::in_columns_of(&earlier, &tab.csv(&run)));
    assert_eq!((new.len(), &new[0]), (old.len(), &old[0]));
    let mut changes = BTreeMap::new();
    for (old_row, new_row) in old.iter().zip(&new).filter(|(old, new)| new != old) {
        let shown = ["margin", "answer", "status", "group_vote", "unmatched_lines"]
            .map(|name| old[0].iter().position(|own| own == name).unwrap());
        let changed = shown.into_iter().filter(|&column| old_row[column] != new_row[column]);
        let values: Vec<String> = changed.map(|column| format!("{}={}", old[0][column], new_row[column])).collect();
        changes.insert([0, 1, 6, 2].map(|column| old_row[column].as_str()).join("/"), values.join(" "));
    }
    changes
}

/// Each expected change is for a trial's start, and the policies that complete it.
fn assert_changes(name: &str, expected: &[(&str, &str, &str)]) {
    let expected = expected.iter().flat_map(|(start, policies, change)| {
        policies.split(' ').map(move |policy| (format!("{start}/{policy}"), (*change).to_owned()))
    });
    assert_eq!(changes(name), expected.collect(), "{name}");
}

const ALL: [&str; 12] = [
    "v1/run",
    "v1/live-run",
    "v2/run",
    "v2/live-run",
    "v2/own-run",
    "v2/local-run",
    "v2/summary-run",
    "v2/talk-run",
    "v2/faulty-replies-run",
    "v2/faulty-summary-run",
    "v2/faulty-tasks-run",
    "v2/faulty-talk-run",
];

#[test]
fn each_keeps_every_reply_and_is_converted_once() {
    for name in ALL {
        let file = read(&format!("tests/fixtures/{name}.jsonl"));
        let (mut tab, run) = imported(name);
        let replies = file.lines().skip(1).filter(|line| !line.contains(r#"","failed","#)).count();
        assert_eq!(run_state(&mut tab, &run).replies().all().count(), replies, "{name}");

        let exported = tab.export(&run, usize::MAX).concat();
        assert!(
            file.lines().skip(1).all(|line| exported.contains(line)) && exported.contains(r#""version":3"#),
            "{name}"
        );
        let before = tab.office.disk.records.borrow().clone();
        tab.import(&file);
        tab.import(&exported);
        let removed = tab.wait(async |runs| runs.delete(&run.id).await).unwrap();
        assert!(tab.office.disk.records.borrow().is_empty());
        tab.wait(async |runs| runs.restore(removed).await);
        assert!(*tab.office.disk.records.borrow() == before, "{name}");
    }
}

#[test]
fn a_run_with_no_fault_gives_the_same_rows_and_makes_no_call() {
    for name in ["v1/live-run", "v2/live-run", "v2/own-run", "v2/local-run", "v2/summary-run", "v2/talk-run"] {
        assert_changes(name, &[]);
        let (mut tab, run) = imported(name);
        assert_eq!(run_state(&mut tab, &run).results().tally().pending, 0, "{name}");
    }
}

#[test]
fn a_summary_that_was_never_matched_to_facts_now_is() {
    assert_changes("v1/run", &[("bus-1/psp/17", "summary", "margin=0")]);
    assert_changes("v2/run", &[("bus-1/spp/17", "summary", "margin=0")]);
}

#[test]
fn a_summary_that_was_emptied_is_decided_again_and_not_written_again() {
    assert_changes("v2/faulty-summary-run", &[("scanners-1/psp/1", "summary", "margin=2 answer= status=missing")]);
    let (mut tab, run) = imported("v2/faulty-summary-run");
    let report = tab.report(&run);
    assert!(report.contains("1 trial is pending again") && report.contains("emptied the summary"));
    tab.start(&run.id, Ask::Resume);
    tab.finish_with(&|_| json!("Decision: Ostrava Clinical"));
    assert_eq!(tab.office.requests(), 1);
}

#[test]
fn faults_in_reading_replies_are_corrected_or_asked_again() {
    let every_policy = "rarest summary relevant-model balanced-model";
    let expected = [
        // "Ostrava, because Hallum Diagnostics is too slow"
        ("scanners-1/psp/2", every_policy, "answer=Ostrava Clinical"),
        // "Insufficient evidence to choose Ostrava Clinical"
        ("scanners-1/psp/3", every_policy, "answer= status=missing"),
        // The lines of a list were matched as one sentence.
        ("scanners-1/psp/4", "summary", "margin=2"),
        // The filter and the labels could not be read.
        ("scanners-1/psp/5", "relevant-model balanced-model", "margin= answer= status=missing"),
    ];
    assert_changes("v2/faulty-replies-run", &expected);
    let (mut tab, run) = imported("v2/faulty-replies-run");
    let report = tab.report(&run);
    for cause in ["4 trials are pending again", "could not be read", "HTTP 500 Busy."] {
        assert!(report.contains(cause), "{cause}");
    }
    tab.start(&run.id, Ask::Resume);
    tab.finish_with(&|_| json!("Decision: Ostrava Clinical"));
    assert_eq!(tab.office.requests(), 4);
    assert!(!tab.report(&run).contains("pending again"));
}

#[test]
fn faults_in_tasks_are_corrected_or_asked_again() {
    let expected = [
        // Words were added to the task.
        ("edited/psp/17", "rarest first", "answer= status=missing"),
        ("edited/spp/17", "rarest first", "answer= status=missing"),
        // The server trimmed the prompt.
        ("long/psp/17", "rarest first", "answer= status=missing"),
        ("long/spp/17", "rarest first", "answer= status=missing"),
        // The memory dropped the one fact with no label.
        ("partly/psp/17", "rarest", "margin="),
        ("partly/spp/17", "rarest", "margin="),
    ];
    assert_changes("v2/faulty-tasks-run", &expected);
    let (mut tab, run) = imported("v2/faulty-tasks-run");
    let report = tab.report(&run);
    assert!(report.contains("4 trials are pending again") && report.contains("equally weighted"));
}

#[test]
fn faults_in_live_discussions_are_corrected_or_asked_again() {
    let every_policy = "rarest balanced transcript";
    let expected = [
        // An agent was told that it had voted for the option that it rejected.
        ("scanners-1/psp/1", every_policy, "margin= answer= status=missing unmatched_lines="),
        // A final vote was misread, which no prompt rests on.
        ("scanners-1/psp/2", every_policy, "group_vote=Ostrava Clinical"),
        // A final vote was not plain.
        ("scanners-1/psp/3", every_policy, "margin= answer= status=missing group_vote= unmatched_lines="),
        // A claim said "it" for its option.
        ("scanners-1/psp/4", "rarest balanced", "margin=1 unmatched_lines=2"),
        ("scanners-1/psp/4", "transcript", "unmatched_lines=2"),
    ];
    assert_changes("v2/faulty-talk-run", &expected);
    let (mut tab, run) = imported("v2/faulty-talk-run");
    let report = tab.report(&run);
    assert!(report.contains("misread an agent’s vote") && report.contains("that was not plain"));
}

#[test]
fn a_stored_run_is_converted_when_it_is_first_listed() {
    for (name, doubtful) in [("v1/backup", 0), ("v2/backup", 2)] {
        let mut tab = Tab::open(&Default::default(), 0);
        let stored: BTreeMap<_, _> =
            read(&format!("tests/fixtures/{name}.jsonl")).lines().filter_map(backup_file::read_record).collect();
        tab.office.disk.records.replace(stored.clone());
        let listed = tab.wait(async |runs| runs.list(&Unhurried).await).runs.remove(0);
        let run_state = run_state(&mut tab, &listed.run);
        assert_eq!(
            (listed.latest.unwrap().tally, run_state.doubtful().calls),
            (run_state.results().tally(), doubtful),
            "{name}"
        );

        let converted = tab.office.disk.records.borrow().clone();
        assert!(stored.iter().all(|(key, text)| (converted[key] == *text) != key.starts_with("run/")), "{name}");
        tab.wait(async |runs| runs.list(&Unhurried).await);
        assert!(*tab.office.disk.records.borrow() == converted);
    }
}

#[test]
fn the_program_goes_on_with_a_run_of_the_first_release() {
    let file =
        block_on(RunFile::read(&mut File(Some(read("tests/fixtures/v1/run.jsonl"))), &Unhurried)).unwrap().unwrap();
    let mut wanted = file.run.clone();
    wanted.method.has_plain_keys = false;
    assert_eq!(file.fits(&wanted), Ok(()));
    let mut run_state = file.continued_as(wanted).run_state();
    block_on(run_state.settle_all(&Unhurried, &mut drop));
    assert_eq!(run_state.results().tally().answered, 4);
}
