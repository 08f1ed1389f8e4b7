//! A check is saved work.

use std::{collections::BTreeMap, sync::Arc};

use app::{
    backup::backup_file,
    shared::storage::Stamp,
    templates::{SavedTemplates, TemplatesEvent, new_entries},
    transcripts::{
        Findings, Hearing, Mark, Omission, Standing,
        check::{Check, CheckEvent, check_records},
    },
};
use engine::{Pattern, Stage, Template, Unhurried};
use futures::executor::block_on;
use proptest::{collection::vec, prelude::*, sample::select};
use testing::{arbitrary::check, depot, read};

use crate::support::apply;

const STAMP: Stamp = Stamp { random: 7, time: 0.0 };
const TALK: &str = "Ann: Ash Lane gives the first six months free of rent.\nBo: You are on the M4 in no time.\nCy: Mill Yard has the lowest rent.";

struct Desk {
    check: Check,
    saved_templates: SavedTemplates,
    disk: BTreeMap<String, String>,
}

impl Desk {
    fn with(discussion: &str, memory: &str) -> Self {
        let mut saved_templates = SavedTemplates::default();
        saved_templates.apply(TemplatesEvent::Add(new_entries(vec![depot()], STAMP)));
        let mut tab_runs =
            Self { check: Check::new(depot(), &saved_templates, STAMP), saved_templates, disk: BTreeMap::new() };
        tab_runs.send(CheckEvent::Discussion(discussion.into()));
        tab_runs.send(CheckEvent::Memory(memory.into()));
        tab_runs
    }

    fn send(&mut self, event: CheckEvent) {
        apply(&mut self.disk, &self.check.apply(event, &self.saved_templates));
    }

    fn stored(&self) -> Option<Check> {
        Check::read(&self.check.id, &Vec::from_iter(self.disk.clone())).unwrap()
    }

    fn rule(&mut self, fact: usize, message: Option<usize>, quote: &str, states_it: bool) {
        self.send(CheckEvent::Mark(vec![findings(&self.check).hearing.mark(fact, message, quote, states_it)]));
    }
}

fn findings(check: &Check) -> Findings {
    Findings::of(Arc::new(block_on(Hearing::of(check, &Unhurried)).unwrap()), check)
}

fn said(check: &Check) -> Vec<usize> {
    let traces = findings(check).traces;
    (0..traces.len()).filter(|&fact| traces[fact].said_standing() == Standing::Stated).collect()
}

#[test]
fn corrections_survive_edits_to_the_text_and_the_template_and_a_reload() {
    let mut tab_runs = Desk::with(TALK, "");
    assert_eq!(said(&tab_runs.check), [0, 2]);
    tab_runs.rule(3, Some(1), "You are on the M4 in no time.", true);
    tab_runs.rule(0, Some(0), "Ash Lane gives the first six months free of rent.", false);
    tab_runs.send(CheckEvent::Discussion(format!("Di: Good morning.\n{} ", TALK.replace("no time", "no  time"))));
    assert_eq!(said(&tab_runs.stored().unwrap()), [2, 3]);

    let mut edited = Template::clone(&depot());
    edited.facts.remove(1);
    tab_runs.saved_templates.apply(TemplatesEvent::Revise {
        old: tab_runs.saved_templates.entries()[0].clone(),
        template: Arc::new(edited),
    });
    tab_runs.send(tab_runs.check.behind(&tab_runs.saved_templates).unwrap());
    assert_eq!(said(&tab_runs.stored().unwrap()), [1, 2]);
}

#[test]
fn a_correction_whose_words_are_gone_waits_for_them() {
    let mut tab_runs = Desk::with(TALK, "");
    tab_runs.rule(3, Some(1), "You are on the M4 in no time.", true);
    tab_runs.send(CheckEvent::Discussion("Bo: Hello.".into()));
    assert_eq!((said(&tab_runs.check), findings(&tab_runs.check).idle_marks), (vec![], 1));
    tab_runs.send(CheckEvent::Discussion(TALK.into()));
    assert_eq!(said(&tab_runs.check), [0, 2, 3]);
}

#[test]
fn two_speakers_short_words_are_corrected_apart() {
    let mut tab_runs = Desk::with("Ann: The M4 one.\nBo: The M4 one.", "");
    tab_runs.rule(3, Some(0), "The M4 one.", true);
    tab_runs.rule(3, Some(1), "The M4 one.", false);
    assert_eq!(said(&tab_runs.stored().unwrap()), [3]);
}

#[test]
fn two_tabs_corrections_add_up() {
    let mut tab_runs = Desk::with(TALK, "");
    let mut other = tab_runs.stored().unwrap();
    tab_runs.rule(3, Some(1), "You are on the M4 in no time.", true);
    apply(
        &mut tab_runs.disk,
        &other.apply(CheckEvent::Omit(Omission::Speaker("Ann".into()), true), &tab_runs.saved_templates),
    );
    assert_eq!(said(&tab_runs.stored().unwrap()), [2, 3]);
}

#[test]
fn the_verdict_names_the_stage_that_lost_the_evidence() {
    let all: Vec<String> = depot().facts.iter().map(|fact| fact.text.clone()).collect();
    let whole = format!("Ann: {}", all.join(" "));
    let shared = all[..2].join(" ");
    for (discussion, memory, margins, headline) in [
        (whole.as_str(), shared.as_str(), [2, 2, -2], "The evidence was lost mostly in the memory."),
        (&shared, &shared, [2, -2, -2], "The evidence was lost mostly in the discussion."),
        (&shared, &whole, [2, -2, 2], "The memory has evidence that was not found in the discussion."),
        (&whole, &whole, [2, 2, 2], "The balance of evidence survived."),
    ] {
        let findings = findings(&Desk::with(discussion, memory).check);
        assert_eq!([Stage::Held, Stage::Said, Stage::Kept].map(|stage| findings.margin(stage).unwrap()), margins);
        assert_eq!(findings.verdict()[0], headline);
    }
}

#[test]
fn the_json_numbers_only_the_messages_that_count() {
    let mut tab_runs = Desk::with(&format!("System: Be brief.\n{TALK}"), "");
    tab_runs.send(CheckEvent::Omit(Omission::Speaker("Ann".into()), true));
    let json: serde_json::Value = serde_json::from_str(&findings(&tab_runs.check).json()).unwrap();
    assert_eq!(
        (&json["messages"][1]["speaker"], &json["facts"][2]["matches"][0]["message"]),
        (&"Cy".into(), &2.into())
    );
    assert_eq!((&json["facts"][0]["matches"], &json["facts"][2]["held"]), (&serde_json::json!([]), &"private".into()));
}

#[test]
fn a_second_memory_keeps_the_discussion_and_its_corrections() {
    let mut tab_runs = Desk::with(TALK, "Ash Lane is free.");
    tab_runs.rule(3, Some(1), "You are on the M4 in no time.", true);
    let mut next = Desk::with("", "");
    tab_runs.check.carried_past(&CheckEvent::Memory(String::new())).into_iter().for_each(|event| next.send(event));
    assert_eq!((said(&next.stored().unwrap()), &*next.check.memory), (vec![0, 2, 3], ""));
}

#[test]
fn whatever_happens_to_a_check_is_what_is_stored() {
    let mark = (0..3_usize, select(vec!["one", "two"]), any::<bool>())
        .prop_map(|(fact, quote, states_it)| Mark::new(&depot(), fact, Some("Ann"), quote, states_it));
    let event = prop_oneof![
        select(vec!["", " ", TALK]).prop_map(|text| CheckEvent::Discussion(text.into())),
        select(vec!["", "Notes"]).prop_map(|text| CheckEvent::Memory(text.into())),
        select(Pattern::standard()).prop_map(CheckEvent::Layout),
        mark.clone().prop_map(|mark| CheckEvent::Mark(vec![mark])),
        mark.prop_map(CheckEvent::Unmark),
        (select(vec!["Ann", "Bo"]), any::<bool>())
            .prop_map(|(name, is_out)| CheckEvent::Omit(Omission::Speaker(name.into()), is_out)),
    ];
    check(64, vec(event, 0..20), |events| {
        let mut tab_runs = Desk::with("", "");
        for event in events {
            tab_runs.send(event);
            assert_eq!(tab_runs.stored(), Some(tab_runs.check.clone()).filter(Check::is_stored));
            assert!(tab_runs.check.is_stored() || tab_runs.check.is_blank());
        }
    });
}

#[test]
fn a_stored_check_opens_with_its_corrections() {
    let records: Vec<_> =
        read("tests/fixtures/v2/own-backup.jsonl").lines().filter_map(backup_file::read_record).collect();
    let headers: Vec<_> = records.iter().filter(|(key, _)| key.starts_with(check_records::PREFIX)).cloned().collect();
    let check = Check::read(&check_records::list(&headers)[0].id, &records).unwrap().unwrap();
    assert_eq!(findings(&check).csv(), read("tests/fixtures/v2/check.csv"));
}
