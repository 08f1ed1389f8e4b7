//! Nothing that was written is lost while the store fails.

use std::{collections::BTreeMap, rc::Rc};

use app::shared::storage::{Change, StoreError};
use futures::{executor::block_on, future::join3};
use proptest::{collection::vec, prelude::*, sample::select};
use testing::arbitrary::check;

use crate::support::{Disk, Health, apply, connect};

fn put(key: &str, text: &str) -> Change {
    Change::Put(key.into(), text.into())
}

#[test]
fn a_refused_write_is_marked_is_in_every_read_and_is_stored_later() {
    let disk = Rc::new(Disk::default());
    let records = connect(&disk);
    disk.health.set(Health::Full);
    assert_eq!(block_on(records.write(vec![put("a/1", "x")])), Err(StoreError::Full));
    assert_eq!(records.unsaved().unwrap().keys, ["a/1"]);
    disk.health.set(Health::Blocked);
    let reading = block_on(records.read(""));
    assert_eq!((reading.records, reading.failure.is_some()), (vec![("a/1".into(), "x".into())], true));

    disk.health.set(Health::Sound);
    assert!(block_on(records.flush()));
    assert_eq!((records.unsaved(), disk.records.borrow()["a/1"].as_str()), (None, "x"));
}

#[test]
fn what_cannot_be_read_is_not_removed() {
    let disk = Rc::new(Disk::default());
    let records = connect(&disk);
    block_on(records.write(vec![put("a/1", "x"), put("b/1", "y")])).unwrap();
    disk.health.set(Health::Blocked);
    assert!(block_on(records.remove(vec!["a/".into()])).is_err());
    disk.health.set(Health::Sound);
    assert_eq!(block_on(records.remove(vec!["a/".into()])), Ok(vec![put("a/1", "x")]));
    assert_eq!(block_on(records.read("")).records, [("b/1".into(), "y".into())]);
}

#[test]
fn a_closed_connection_is_opened_again() {
    let disk = Rc::new(Disk::default());
    let records = connect(&disk);
    disk.generation.set(1);
    assert_eq!(block_on(records.write(vec![put("a", "x")])), Ok(()));
    disk.generation.set(2);
    assert_eq!(block_on(records.read("a")).records.len(), 1);
}

#[test]
fn a_full_store_takes_a_deletion_but_never_half_of_a_replacement() {
    let disk = Rc::new(Disk::default());
    let records = connect(&disk);
    block_on(records.write(vec![put("old", "x"), put("run/1", "y")])).unwrap();
    disk.health.set(Health::Full);
    assert!(block_on(records.write(vec![Change::Delete("old".into()), put("new", "z")])).is_err());
    assert_eq!(block_on(records.write(vec![Change::Clear("run/".into())])), Ok(()));
    assert_eq!(disk.records.borrow().keys().collect::<Vec<_>>(), ["old"]);
}

#[derive(Clone, Debug)]
enum Event {
    /// Two writes and a read, all under way at once.
    Write([Vec<Change>; 2]),
    Health(Health),
    Close,
    Reload,
}

#[test]
fn through_any_failures_and_reloads_the_records_are_what_was_written() {
    let key = || select(vec!["a/1", "a/12", "a/2", "b/1", "b/2"]).prop_map(str::to_owned);
    let change = move || {
        prop_oneof![
            4 => (key(), any::<u16>()).prop_map(|(key, text)| Change::Put(key, text.to_string())),
            2 => key().prop_map(Change::Delete),
            1 => select(vec!["a/", "a/1", "b"]).prop_map(|prefix| Change::Clear(prefix.into())),
        ]
    };
    let event = prop_oneof![
        5 => [vec(change(), 0..3), vec(change(), 0..3)].prop_map(Event::Write),
        2 => select(vec![Health::Sound, Health::Full, Health::Blocked]).prop_map(Event::Health),
        1 => Just(Event::Close),
        1 => Just(Event::Reload),
    ];
    check(500, vec(event, 1..25), |events| {
        let disk = Rc::new(Disk::default());
        let mut expected = BTreeMap::new();
        let mut records = connect(&disk);
        for event in events {
            match event {
                Event::Write([first, second]) => {
                    apply(&mut expected, &[first.clone(), second.clone()].concat());
                    let (_, _, reading) =
                        block_on(join3(records.write(first), records.write(second), records.read("")));
                    assert!(reading.failure.is_some() || reading.records == Vec::from_iter(expected.clone()));
                    assert!(records.unsaved().is_some() || *disk.records.borrow() == expected);
                }
                Event::Health(health) => disk.health.set(health),
                Event::Close => disk.generation.set(disk.generation.get() + 1),
                Event::Reload => {
                    let handed = records.hand_over().unwrap_or_default();
                    records = connect(&disk);
                    records.take_over(&handed);
                    block_on(records.flush());
                }
            }
        }
        disk.health.set(Health::Sound);
        block_on(records.flush());
        assert_eq!((&*disk.records.borrow(), records.unsaved()), (&expected, None));
    });
}
