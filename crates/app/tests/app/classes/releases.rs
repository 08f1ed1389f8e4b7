//! Classes, links and codes of earlier releases.

use std::collections::BTreeMap;

use app::{
    backup::backup_file,
    classes::{
        Class, ClassEvent, ClassList, IncomingReport, LinkedClass, Way, invitation,
        legacy::{self, ClassDesign, class_link},
    },
    play::play_link::TemplateSource,
    shared::{links::fragment::Fragment, storage::Stamp},
    templates::builtin,
};
use engine::Scenario;
use testing::{
    arbitrary::{check, scenario},
    case, read,
};

use super::teacher::Teacher;
use crate::support::apply;

#[test]
fn a_released_class_keeps_the_very_sheets_that_it_printed() {
    check(100, (scenario(), 3..30_usize, 3..=6_usize, 0..3_usize), |(scenario, students, size, controls)| {
        let Scenario { template, layout, settings } = scenario;
        let design = ClassDesign { template, layout, students, size, controls, seed: settings.seed };
        let seating = legacy::seating(&design, &[]);
        let round = &seating.rounds[0];
        let handout = seating.rounds[0].handout();
        let printed = design.seating();
        let text = |fact: usize| &design.template.facts[fact].text;
        for (number, group) in printed.groups.iter().enumerate() {
            assert_eq!(seating.groups[number], group.students);
            let deal = &printed.deals[group.deal];
            let setup = round.setups[number];
            for seat in 0..group.students.len() {
                let mut now: Vec<String> =
                    handout.for_seat(setup, seat).clues.into_iter().map(|clue| clue.text).collect();
                assert!(round.sheets(setup)[seat % setup.hands].iter().map(|&fact| text(fact)).eq(&now));

                let was_printed = |&fact: &usize| group.is_control || deal.holders[fact].contains(seat % deal.roles);
                let mut printed: Vec<String> = (0..deal.holders.len()).filter(was_printed).map(text).cloned().collect();
                printed.sort();
                now.sort();
                assert_eq!(now, printed);
            }
        }
    });
}

fn records(path: &str) -> Vec<(String, String)> {
    read(path).lines().filter_map(backup_file::read_record).collect()
}

#[test]
fn the_first_releases_class_opens_once_with_its_names_and_results() {
    let mut disk = BTreeMap::from_iter(records("tests/fixtures/v1/backup.jsonl"));
    let mut class_list = ClassList::read(&Vec::from_iter(disk.clone()));
    let before = disk.clone();
    let link = class_list.released[0].link.clone();
    let (design, _) = class_link::read(&Fragment::parse(&link).unwrap(), builtin::default().into());
    let source = TemplateSource::Builtin(design.template.id.clone());
    let follow =
        |class_list: &mut ClassList| class_list.follow_released_link(&design, &source, Stamp { random: 5, time: 0.0 });
    let LinkedClass::Converted { class, changes } = follow(&mut class_list) else { panic!("it was not converted") };
    assert_eq!((&class_list.classes, class_list.released.len()), (&vec![class.header.clone()], 0));
    apply(&mut disk, &changes);
    assert!(before.iter().all(|(key, text)| disk[key] == *text));
    let teacher = Teacher { class: *class, disk, time: 0 };
    assert_eq!((teacher.stored(), teacher.class_list().released), (vec![teacher.class.clone()], vec![]));
    assert_eq!(follow(&mut teacher.class_list()), LinkedClass::Stored(teacher.class.header.clone().into()));
    assert_eq!(teacher.class.header.seating.names(), ["A", "B", "C", "D"]);
    assert_eq!(teacher.csv().replace(",round\r", "\r").replace(",1\r", "\r"), read("tests/fixtures/v1/class.csv"));
}

#[test]
fn a_stored_class_of_this_release_opens_with_its_results() {
    let disk = BTreeMap::from_iter(records("tests/fixtures/v2/class-backup.jsonl"));
    let mut teacher = Teacher { disk, ..Teacher::new(case("hire-en"), 4) };
    teacher.class = teacher.stored().remove(0);
    assert_eq!(teacher.csv(), read("tests/fixtures/v2/class.csv"));
    let link = invitation::read(&Fragment::parse(read("tests/fixtures/v2/join-link.txt").trim()).unwrap());
    assert_eq!(link, Ok(teacher.class.header.invitation(0, f64::MAX)));
    teacher.class.round_results[0].reports.clear();
    assert_eq!(teacher.paste(&read("tests/fixtures/v2/class-code.txt")).summary(0), "Added 1 code.");
    assert_eq!(teacher.csv(), read("tests/fixtures/v2/class.csv"));
}

#[test]
fn records_are_written_as_the_last_release_wrote_them() {
    let disk = BTreeMap::from_iter(records("tests/fixtures/v2/class-backup.jsonl"));
    let mut teacher = Teacher { disk: disk.clone(), ..Teacher::new(case("hire-en"), 4) };
    teacher.class = Class { is_stored: false, ..teacher.stored().remove(0) };
    let results = std::mem::take(&mut teacher.class.round_results[0]);
    teacher.disk.clear();
    teacher.send(ClassEvent::Enter { round: 0, group: 1, entry: results.entries[&1].clone() });
    for (source, filed) in results.reports {
        teacher.time = filed.arrived as u64 - 1;
        teacher.send(ClassEvent::Receive(vec![IncomingReport { source, report: filed.report, revision: None }]));
    }
    assert_eq!(teacher.disk.len(), 3);
    for (key, text) in &teacher.disk {
        // A record may gain fields.
        let earlier: serde_json::Value = serde_json::from_str(&disk[key]).unwrap();
        let mut record: serde_json::Map<_, _> = serde_json::from_str(text).unwrap();
        record.retain(|field, _| earlier.get(field).is_some());
        assert_eq!(serde_json::Value::from(record), earlier);
    }
}

#[test]
fn a_stored_class_that_names_no_way_keeps_its_codes_or_its_broker() {
    let way = |path: &str| ClassList::read(&records(path)).classes[0].settings.way;
    assert_eq!(way("tests/fixtures/v2/class-backup.jsonl"), Way::Chat);
    assert_eq!(way("tests/fixtures/v2/profile-backup.jsonl"), Way::Live);
}
