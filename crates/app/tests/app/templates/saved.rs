//! Ids stay, and whatever was saved and not deleted is still there.

use std::{collections::BTreeSet, rc::Rc};

use app::{
    backup::backup_file,
    templates::{TemplatesEvent, id_of},
};
use engine::Scenario;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use testing::{arbitrary::check, read};

use crate::support::{Disk, Health, Tab, original};

fn restore(disk: &Disk, fixture: &str) {
    disk.records.borrow_mut().extend(read(fixture).lines().skip(1).map(|line| backup_file::read_record(line).unwrap()));
}

fn ids(tab: &Tab) -> Vec<String> {
    tab.saved_templates.entries().iter().map(|saved| id_of(saved).to_owned()).collect()
}

#[test]
fn a_first_release_record_keeps_its_id_through_an_edit_and_a_restored_backup() {
    let disk = Rc::new(Disk::default());
    restore(&disk, "tests/fixtures/v1/backup.jsonl");
    let before = disk.records.borrow().clone();
    let mut tab = Tab::open(&disk, original());
    assert_eq!((ids(&tab), &*disk.records.borrow()), (vec!["5c892a7706400959".to_owned()], &before));

    tab.follow(Scenario::new(tab.saved_templates.entries()[0].template.clone()));
    tab.write("Edited.");
    restore(&disk, "tests/fixtures/v1/backup.jsonl");
    tab.reload();
    assert_eq!(tab.saved_templates.get("5c892a7706400959").unwrap().template.facts[0].text, "Edited.");
    assert_eq!(tab.saved_templates.names(), ["My scanners", "My scanners #2"]);
}

/// Several pairs of texts, so that the versions' hashes come in either order.
#[test]
fn of_two_stored_versions_the_later_keeps_the_id_and_the_name() {
    for number in 0..12 {
        let mut tab = Tab::open(&Rc::new(Disk::default()), original());
        tab.write("Earlier.");
        let earlier = tab.disk.records.borrow().clone();
        let id = ids(&tab).remove(0);
        let later = format!("Later {number}.");
        tab.write(&later);
        tab.disk.records.borrow_mut().extend(earlier);
        tab.reload();
        assert_eq!((tab.texts(), &ids(&tab)[0]), (vec![later, "Earlier.".to_owned()], &id));
    }
}

#[test]
fn records_with_a_version_in_their_key_still_open() {
    let disk = Rc::new(Disk::default());
    restore(&disk, "tests/fixtures/versioned-keys/backup.jsonl");
    let tab = Tab::open(&disk, original());
    assert_eq!(tab.saved_templates.names(), ["Depot site", "Team laptop"]);
    assert!(
        tab.saved_templates.entries().iter().all(|saved| saved.key.starts_with(&format!("template/{}/", id_of(saved))))
    );
}

#[test]
fn two_tabs_that_edit_at_once_keep_both_versions_under_ids_that_then_stay() {
    let disk = Rc::new(Disk::default());
    let mut first = Tab::open(&disk, original());
    first.write("Shared.");
    let mut second = Tab::open(&disk, first.board.scenario().clone());
    first.write("First.");
    second.write("Second.");
    first.refresh();
    second.refresh();
    assert_eq!(BTreeSet::from_iter(first.texts()), ["First.", "Second."].map(str::to_owned).into());
    assert_eq!((&first.saved_templates, BTreeSet::from_iter(ids(&first)).len()), (&second.saved_templates, 2));

    let before = ids(&first);
    first.write("First again.");
    second.write("Second again.");
    first.reload();
    assert_eq!(ids(&first), before);
    assert_eq!(BTreeSet::from_iter(first.texts()), ["First again.", "Second again."].map(str::to_owned).into());
}

#[derive(Clone, Debug)]
enum Event {
    Write,
    OpenOriginal,
    OpenSaved(Index),
    Rename(Index),
    Delete(Index),
    Refresh,
    Reload,
    Health(Health),
    Close,
}

/// Each edit writes a text of its own. A text may go only when the user writes over it or deletes it.
#[test]
fn through_two_tabs_reloads_and_failures_no_template_is_lost() {
    let event = prop_oneof![
        5 => Just(Event::Write),
        1 => Just(Event::OpenOriginal),
        2 => any::<Index>().prop_map(Event::OpenSaved),
        1 => any::<Index>().prop_map(Event::Rename),
        1 => any::<Index>().prop_map(Event::Delete),
        2 => Just(Event::Refresh),
        1 => Just(Event::Reload),
        2 => select(vec![Health::Sound, Health::Full, Health::Blocked]).prop_map(Event::Health),
        1 => Just(Event::Close),
    ];
    check(300, vec((0..2_usize, event), 1..30), |events| {
        let disk = Rc::new(Disk::default());
        let mut owed = BTreeSet::new();
        let mut tabs = [Tab::open(&disk, original()), Tab::open(&disk, original())];
        for (number, (tab, event)) in events.into_iter().enumerate() {
            let tab = &mut tabs[tab];
            let text = format!("Text {number}.");
            let entries = tab.saved_templates.entries().to_vec();
            match event {
                Event::Write => {
                    owed.remove(&tab.board.scenario().template.facts[0].text);
                    tab.write(&text);
                    assert!(tab.texts().contains(&text));
                    owed.insert(text);
                }
                Event::OpenOriginal => tab.follow(original()),
                Event::OpenSaved(_) | Event::Rename(_) | Event::Delete(_) if entries.is_empty() => {}
                Event::OpenSaved(entry) => tab.follow(Scenario::new(entry.get(&entries).template.clone())),
                Event::Rename(entry) => tab.rename(entry.index(entries.len()), &text),
                Event::Delete(entry) => {
                    owed.remove(&entry.get(&entries).template.facts[0].text);
                    tab.send(Some(TemplatesEvent::Remove(vec![entry.get(&entries).clone()])));
                }
                Event::Refresh => tab.refresh(),
                Event::Reload => tab.reload(),
                Event::Health(health) => disk.health.set(health),
                Event::Close => disk.generation.set(disk.generation.get() + 1),
            }
        }
        disk.health.set(Health::Sound);
        tabs.iter_mut().for_each(Tab::refresh);
        let later = Tab::open(&disk, original());
        assert!(owed.is_subset(&later.texts().into_iter().collect()), "{owed:?} in {:?}", later.texts());
        assert_eq!(BTreeSet::from_iter(ids(&later)).len(), later.texts().len());
    });
}
