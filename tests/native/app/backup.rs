//! A backup adds what is missing, and says when it is not whole.

use futures::executor::block_on;
use hidden_profile::formats::import;
use hidden_profile_core::app::{
    backup::{self, Restoration},
    store::{Change, Record},
};

use super::office::File;

fn records() -> Vec<Record> {
    ["a", "b", "c"].map(|name| (format!("check/{name}/"), name.to_owned())).into()
}

fn file() -> String {
    let mut file = String::new();
    backup::write(&records(), &mut |piece| file += piece);
    file
}

fn restore(file: &str, here: &[Record]) -> Restoration {
    block_on(Restoration::of(&mut File(Some(file.into())), here)).unwrap()
}

#[test]
fn it_replaces_nothing() {
    let restoration = restore(&file(), &[records().remove(0), ("check/b/".into(), "newer".into())]);
    assert_eq!(
        (restoration.warning(), &restoration.changes[..]),
        (None, &[Change::Put("check/c/".into(), "c".into())][..])
    );
    assert!(restoration.summary().ends_with("left as they are: 1."));
}

#[test]
fn one_cut_at_the_end_of_a_line_is_restored_with_a_warning() {
    let restoration = restore(&file().split_inclusive('\n').take(3).collect::<String>(), &[]);
    assert_eq!(restoration.changes.len(), 2);
    assert!(restoration.warning().unwrap().contains("2 of its 3"));
}

#[test]
fn import_knows_a_backup_when_it_sees_one() {
    assert!(import::from_bytes(file().as_bytes()).problems[0].contains("Restore a backup"));
}
