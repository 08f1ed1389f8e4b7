//! A check is saved work.

use std::{collections::BTreeMap, sync::Arc};

use app::{
    backup::backup_file,
    shared::{choosing::Answer, storage::Stamp},
    templates::{SavedTemplates, TemplatesEvent, new_entries},
    transcripts::{
        Findings, Mark, MatchedTexts, Omission, Standing,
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

struct Tab {
    check: Check,
    saved_templates: SavedTemplates,
    disk: BTreeMap<String, String>,
}

impl Tab {
    fn with(discussion: &str, memory: &str) -> Self {
        let mut saved_templates = SavedTemplates::default();
        saved_templates.apply(TemplatesEvent::Add(new_entries(vec![depot()], STAMP)));
        let mut tab =
            Self { check: Check::new(depot(), &saved_templates, STAMP), saved_templates, disk: BTreeMap::new() };
        tab.send(CheckEvent::Discussion(discussion.into()));
        tab.send(CheckEvent::Memory(memory.into()));
        tab
    }

    fn send(&mut self, event: CheckEvent) {
        apply(&mut self.disk, &self.check.apply(event, &self.saved_templates));
    }

    fn stored(&self) -> Option<Check> {
        Check::read(&self.check.id, &Vec::from_iter(self.disk.clone())).unwrap()
    }

    fn rule(&mut self, fact: usize, message: Option<usize>, quote: &str, states_it: bool) {
        self.send(CheckEvent::Mark(vec![findings(&self.check).matched.mark(fact, message, quote, states_it)]));
    }
}

fn findings(check: &Check) -> Findings {
    Findings::of(Arc::new(block_on(MatchedTexts::of(check, &Unhurried)).unwrap()), check)
}

fn said(check: &Check) -> Vec<usize> {
    let traces = findings(check).traces;
    (0..traces.len()).filter(|&fact| traces[fact].said_standing() == Standing::Stated).collect()
}

#[test]
fn corrections_survive_edits_to_the_text_and_the_template_and_a_reload() {
    let mut tab = Tab::with(TALK, "");
    assert_eq!(said(&tab.check), [0, 2]);
    tab.rule(3, Some(1), "You are on the M4 in no time.", true);
    tab.rule(0, Some(0), "Ash Lane gives the first six months free of rent.", false);
    tab.send(CheckEvent::Discussion(format!("Di: Good morning.\n{} ", TALK.replace("no time", "no  time"))));
    assert_eq!(said(&tab.stored().unwrap()), [2, 3]);

    let mut edited = Template::clone(&depot());
    edited.facts.remove(1);
    tab.saved_templates
        .apply(TemplatesEvent::Revise { old: tab.saved_templates.entries()[0].clone(), template: Arc::new(edited) });
    tab.send(tab.check.behind(&tab.saved_templates).unwrap());
    assert_eq!(said(&tab.stored().unwrap()), [1, 2]);
}

#[test]
fn a_correction_whose_words_are_gone_waits_for_them() {
    let mut tab = Tab::with(TALK, "");
    tab.rule(3, Some(1), "You are on the M4 in no time.", true);
    tab.send(CheckEvent::Discussion("Bo: Hello.".into()));
    assert_eq!((said(&tab.check), findings(&tab.check).idle_marks), (vec![], 1));
    tab.send(CheckEvent::Discussion(TALK.into()));
    assert_eq!(said(&tab.check), [0, 2, 3]);
}

#[test]
fn two_speakers_short_words_are_corrected_apart() {
    let mut tab = Tab::with("Ann: The M4 one.\nBo: The M4 one.", "");
    tab.rule(3, Some(0), "The M4 one.", true);
    tab.rule(3, Some(1), "The M4 one.", false);
    assert_eq!(said(&tab.stored().unwrap()), [3]);
}

#[test]
fn two_tabs_corrections_add_up() {
    let mut tab = Tab::with(TALK, "");
    let mut other = tab.stored().unwrap();
    tab.rule(3, Some(1), "You are on the M4 in no time.", true);
    apply(&mut tab.disk, &other.apply(CheckEvent::Omit(Omission::Speaker("Ann".into()), true), &tab.saved_templates));
    assert_eq!(said(&tab.stored().unwrap()), [2, 3]);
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
        let findings = findings(&Tab::with(discussion, memory).check);
        assert_eq!([Stage::Held, Stage::Said, Stage::Kept].map(|stage| findings.margin(stage).unwrap()), margins);
        assert_eq!(findings.verdict()[0], headline);
    }
}

#[test]
fn a_verdict_says_that_it_rests_on_an_unchecked_label() {
    let mut tab = Tab::with(TALK, "");
    let says_so = |check: &Check| findings(check).verdict().contains(&"This rests on 1 unchecked label.".to_owned());
    assert!(!says_so(&tab.check));

    let mut edited = Template::clone(&depot());
    edited.facts[1].label.is_unchecked = true;
    let old = tab.saved_templates.entries()[0].clone();
    tab.saved_templates.apply(TemplatesEvent::Revise { old, template: Arc::new(edited) });
    tab.send(tab.check.behind(&tab.saved_templates).unwrap());
    assert!(says_so(&tab.check));
}

#[test]
fn no_headline_says_more_than_is_known() {
    let facts =
        |positions: &[usize]| Vec::from_iter(positions.iter().map(|&fact| depot().facts[fact].text.clone())).join(" ");
    let all = facts(&[0, 1, 2, 3, 4, 5]);
    let headline = |check: &Check| findings(check).verdict().remove(0);
    for (discussion, memory, start) in [
        ("Good morning, all.".to_owned(), String::new(), "None of this task’s facts"),
        (facts(&[0, 1, 2, 3, 4]), facts(&[0, 1, 2, 3]), "The evidence was lost equally"),
        (all.clone(), facts(&[0, 1, 2, 4, 5]) + " Mill Yard: by the motorway.", "The verdict depends on"),
    ] {
        let said = headline(&Tab::with(&format!("Ann: {discussion}"), &memory).check);
        assert!(said.starts_with(start), "{said}");
    }
    let mut check = Tab::with(&format!("Ann: {all}"), &all).check;
    let template = Template { correct: depot().rival(), decoy: Some(depot().correct), ..Template::clone(&depot()) };
    check.template = Arc::new(template);
    assert!(headline(&check).starts_with("Even all the facts"));
}

#[test]
fn thinking_in_the_memory_is_not_kept() {
    let memory = format!("<think>{}</think>{}", depot().facts[0].text, depot().facts[2].text);
    let findings = findings(&Tab::with(TALK, &memory).check);
    assert_eq!([0, 2].map(|fact| findings.traces[fact].kept_standing()), [Standing::NotFound, Standing::Stated]);
    assert!(findings.what_was_read().contains("thinking in the memory"));
}

#[test]
fn the_json_numbers_only_the_messages_that_count() {
    let mut tab = Tab::with(&format!("{TALK}\nSystem: Be brief."), "");
    tab.send(CheckEvent::Omit(Omission::Speaker("Ann".into()), true));
    let json: serde_json::Value = serde_json::from_str(&findings(&tab.check).json()).unwrap();
    assert_eq!(
        (&json["messages"][1]["speaker"], &json["facts"][2]["matches"][0]["message"]),
        (&"Cy".into(), &2.into())
    );
    assert_eq!((&json["facts"][0]["matches"], &json["facts"][2]["held"]), (&serde_json::json!([]), &"private".into()));
}

#[test]
fn a_second_memory_keeps_the_discussion_and_its_corrections() {
    let mut tab = Tab::with(TALK, "Ash Lane is free.");
    tab.rule(3, Some(1), "You are on the M4 in no time.", true);
    let mut next = Tab::with("", "");
    for event in tab.check.carried_past(&CheckEvent::Memory(String::new())) {
        next.send(event);
    }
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
        any::<bool>().prop_map(|is_on| CheckEvent::Answer(Answer {
            ticks: Some([("Ann".to_owned(), is_on)].into()),
            ..Answer::default()
        })),
        (0..2_u64, any::<bool>()).prop_map(|(hash, counts)| CheckEvent::BringBack(Omission::Message(hash), counts)),
        (select(vec!["Ann", "Bo"]), any::<bool>())
            .prop_map(|(name, is_out)| CheckEvent::Omit(Omission::Speaker(name.into()), is_out)),
    ];
    check(64, vec(event, 0..20), |events| {
        let mut tab = Tab::with("", "");
        for event in events {
            tab.send(event);
            assert_eq!(tab.stored(), Some(tab.check.clone()).filter(Check::is_stored));
            assert!(tab.check.is_stored() || tab.check.is_blank());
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

#[test]
fn a_check_of_a_log_that_was_guessed_at_asks_and_then_has_its_corrections() {
    let mut tab = Tab::with(&format!("Background: Ash Lane gives the first six months free of rent.\n{TALK}"), "");
    tab.send(CheckEvent::Omit(Omission::Speaker("Background".into()), true));
    tab.send(CheckEvent::Omit(Omission::Speaker("Ann".into()), true));
    tab.send(CheckEvent::Mark(vec![Mark::new(&depot(), 3, Some("Bo"), "You are on the M4 in no time.", true)]));
    assert!(tab.check.log().is_err());

    let reading = tab.check.reading(&tab.check.draft_answer()).unwrap();
    tab.send(CheckEvent::Answer(reading.question().unwrap().confirmed()));
    assert_eq!(said(&tab.stored().unwrap()), [2, 3]);
}

#[test]
fn what_the_reader_left_out_can_be_brought_back() {
    let mut tab = Tab::with("Ann: <think>Mill Yard has the lowest rent.</think>Hello.", "");
    assert!(said(&tab.check).is_empty());
    let thought = Omission::of(&tab.check.log().unwrap().entries[0].message);
    tab.send(CheckEvent::BringBack(thought, true));
    assert_eq!(said(&tab.stored().unwrap()), [2]);
    assert_eq!(findings(&tab.check).what_was_read(), "Read 2 messages.");
}

#[test]
fn corrections_are_stored_as_every_release_has_stored_them() {
    let mut tab = Tab::with(TALK, "");
    tab.send(CheckEvent::Omit(Omission::Speaker("Ann".into()), true));
    tab.send(CheckEvent::Omit(Omission::Message(255), true));
    tab.rule(3, Some(1), "M4", true);
    let fact = serde_json::to_string(&depot().facts[3].text).unwrap();
    let mark =
        format!(r#"{{"fact":{fact},"place":[3,{}],"quote":"M4","speaker":"Bo","stated":true}}"#, depot().facts.len());
    for expected in [r#"{"speaker":"Ann"}"#, r#"{"message":"00000000000000ff"}"#, &mark] {
        assert!(tab.disk.values().any(|text| text == expected), "{expected}");
    }
}

#[test]
fn a_file_whose_encoding_is_guessed_wrongly_is_refused() {
    let mut template = Template::clone(&depot());
    template.facts[0].text = "東京は家賃がとても安いです。".to_owned();
    let as_read = |text: &str| {
        let content = serde_json::json!({ "text": { "text": text, "encoding": "windows-1251" } });
        app::transcripts::check::text_of(app::shared::files::Content::of(&content.to_string()), &template)
    };
    assert!(as_read("Ann: “Њ‹ћ‚Н‰Ж’А").unwrap_err().contains("Save it as UTF-8"));
    assert!(as_read("Ann: 東京は安いです。").unwrap().note().is_some());
}
