//! A backup adds what is missing, and says when it is not whole.

use std::rc::Rc;

use app::{
    backup::{self, Restoration},
    classes::broker_address,
    shared::storage::{Change, Record},
    transcripts::check::{Check, CheckEvent},
};
use futures::executor::block_on;
use testing::imported;

use crate::support::{Disk, Tab, apply, original, run_tab::File};

fn records() -> Vec<Record> {
    ["a", "b", "c"].map(|name| (format!("check/{name}/"), name.to_owned())).into()
}

fn file() -> String {
    file_of(&records())
}

pub(crate) fn file_of(records: &[Record]) -> String {
    let mut file = String::new();
    backup::write(records, &mut |piece| file += piece);
    file
}

pub(crate) fn restore(file: &str, here: &[Record]) -> Restoration {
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
    assert!(imported(file().as_bytes()).problems[0].contains("Restore a backup"));
}

fn stored(tab: &Tab) -> Vec<Record> {
    tab.disk.records.borrow().clone().into_iter().collect()
}

/// Saves a check of the template on the board, and gives its id.
fn check_the_board(tab: &Tab) -> String {
    let mut check = Check::new(tab.board.scenario().template.clone(), &tab.saved_templates, tab.stamp());
    apply(
        &mut tab.disk.records.borrow_mut(),
        &check.apply(CheckEvent::Discussion("Ann: Hello.".into()), &tab.saved_templates),
    );
    check.id
}

/// The first fact of the template that a saved check follows.
fn checked_text(tab: &Tab, id: &str) -> String {
    let check = Check::read(id, &stored(tab)).unwrap().unwrap();
    tab.saved_templates.get(&check.saved_id.unwrap()).unwrap().template.facts[0].text.clone()
}

fn restore_into(tab: &mut Tab, file: &str) {
    let changes = restore(file, &stored(tab)).changes;
    apply(&mut tab.disk.records.borrow_mut(), &changes);
    tab.reload();
}

/// Several pairs of texts, so that the versions' hashes come in either order.
#[test]
fn another_version_in_a_backup_takes_neither_the_name_nor_the_checks_of_the_one_here() {
    for number in 0..12 {
        let texts = [format!("Old {number}."), format!("New {number}.")];
        let mut tab = Tab::open(&Rc::new(Disk::default()), original());
        tab.write(&texts[0]);
        let old_check = check_the_board(&tab);
        let old_backup = file_of(&stored(&tab));
        tab.write(&texts[1]);
        let new_check = check_the_board(&tab);
        let new_backup = file_of(&stored(&tab));

        (0..2).for_each(|_| restore_into(&mut tab, &old_backup));
        assert_eq!(tab.texts(), [texts[1].clone(), texts[0].clone()]);
        assert_eq!(tab.saved_templates.names(), ["Hospital scanners", "Hospital scanners #2"]);
        assert_eq!([&old_check, &new_check].map(|id| checked_text(&tab, id)), [texts[1].clone(), texts[1].clone()]);

        let mut behind = Tab::open(&Rc::new(Disk::default()), original());
        [&old_backup, &new_backup].into_iter().for_each(|file| restore_into(&mut behind, file));
        assert_eq!(behind.texts(), texts);
        assert_eq!([&old_check, &new_check].map(|id| checked_text(&behind, id)), texts);
    }
}

#[test]
fn a_token_in_a_brokers_address_is_in_no_backup_and_a_password_there_is_refused() {
    let class = ("cohort/00000001".to_owned(), r#"{"broker":"wss://example.org/mqtt?token=sesame"}"#.to_owned());
    let file = file_of(&[class]);
    assert!(file.contains("wss://example.org/mqtt") && !file.contains("sesame"));
    for query in ["password=sesame", "pwd=sesame", "token=sesame"] {
        assert!(broker_address::address(&format!("wss://example.org/mqtt?{query}"), true).is_err());
    }
}

#[test]
fn replies_that_came_in_a_run_file_are_not_restored_a_second_time() {
    let here = [("reply/r1/turn-1".to_owned(), "[1]\n[2]\n".to_owned())];
    let stored = [("reply/r1/a", "[1]\n"), ("reply/r1/b", "[2]\n[3]\n"), ("reply/r2/a", "[1]\n")];
    let file = file_of(&stored.map(|(key, lines)| (key.to_owned(), lines.to_owned())));
    let new = [("reply/r1/b", "[3]\n"), ("reply/r2/a", "[1]\n")];
    assert_eq!(restore(&file, &here).changes, new.map(|(key, lines)| Change::Put(key.into(), lines.into())));
}

#[test]
fn an_older_namesake_in_a_backup_is_the_one_that_gets_a_number() {
    let disk = Rc::new(Disk::default());
    let mut earlier = Tab::open(&disk, original());
    earlier.write("Old.");
    let file = file_of(&stored(&earlier));
    disk.records.borrow_mut().clear();
    let mut tab = Tab::open(&disk, original());
    tab.write("New.");
    restore_into(&mut tab, &file);
    assert_eq!(tab.texts(), ["New.", "Old."]);
}

#[test]
fn an_endpoint_is_checked_before_it_becomes_a_setting() {
    let restored = |address: &str| {
        let setting = format!(r#"{{"base_url":"{address}","provider":"custom"}}"#);
        restore(&file_of(&[("setting/endpoint".into(), setting)]), &[])
    };
    let cleaned = restored("https://own.test/v1?key=secret");
    assert_eq!(cleaned.settings[0].text, r#"{"base_url":"https://own.test/v1","provider":"custom"}"#);
    let refused = restored("https://me:secret@own.test/v1");
    assert!(refused.settings.is_empty() && refused.warning().unwrap().contains("endpoint"));
}

#[test]
fn a_turn_that_an_import_has_numbered_alike_keeps_its_spending_and_progress() {
    let turn = |text: &str| ("turn/a/00000001".to_owned(), text.to_owned());
    let imported = turn(r#"{"doubtful":[0,0,0],"ended":true,"number":1,"trials":[9,0,23]}"#);
    let backed_up = turn(r#"{"doubtful":[4,800,400],"ended":true,"number":1,"trials":[32,0,0]}"#);
    let restoration = restore(&file_of(std::slice::from_ref(&backed_up)), std::slice::from_ref(&imported));
    assert_eq!(restoration.changes, [Change::Put(backed_up.0.clone(), backed_up.1.clone())]);
    assert_eq!(restore(&file_of(&[imported]), &[backed_up]).changes, []);
}
