//! Which entry on the shelf an edit goes to.

use std::rc::Rc;

use hidden_profile::engine::scenario::{Action, Edit};
use hidden_profile_core::app::board::Board;

use super::world::{Disk, Tab, original};

fn tab() -> Tab {
    Tab::open(&Rc::new(Disk::default()), original())
}

#[test]
fn edits_go_to_one_copy_which_undo_and_redo_follow() {
    let mut tab = tab();
    tab.write("One.");
    tab.write("Two.");
    assert_eq!(tab.texts(), ["Two."]);
    tab.travel(Board::undo);
    assert_eq!(tab.texts(), ["One."]);
    tab.travel(Board::undo);
    assert!(tab.disk.records.borrow().is_empty());
    tab.travel(Board::redo);
    assert_eq!(tab.texts(), ["One."]);
}

#[test]
fn back_changes_nothing_and_the_next_edit_goes_to_the_same_copy_until_undone() {
    for reloads in [false, true] {
        let mut tab = tab();
        let (start, lineage) = tab.address();
        tab.write("One.");
        if reloads {
            tab.reload();
        }
        tab.follow(start, Some(lineage));
        assert_eq!((tab.texts(), tab.board.saved(&tab.shelf)), (vec!["One.".to_owned()], None));
        tab.write("Other.");
        assert_eq!(tab.texts(), ["Other."]);
        tab.travel(Board::undo);
        assert_eq!(tab.texts(), ["One."]);
    }
}

#[test]
fn a_fresh_edit_of_the_original_leaves_the_earlier_copy_and_has_a_name_of_its_own() {
    let mut tab = tab();
    tab.write("One.");
    tab.follow(original(), None);
    tab.write("Two.");
    assert_eq!(tab.texts(), ["One.", "Two."]);
    assert_eq!(tab.shelf.names(), ["Hospital scanners", "Hospital scanners #2"]);
    (0..2).for_each(|_| tab.travel(Board::undo));
    assert_eq!(tab.texts(), ["One."]);
}

#[test]
fn a_rename_outlasts_the_old_link_later_edits_and_undo() {
    let mut tab = tab();
    tab.write("One.");
    tab.write("Two.");
    let (old_link, lineage) = tab.address();
    tab.rename(0, "Ours");
    for returning in [None, Some(lineage)] {
        tab.follow(old_link.clone(), returning);
        assert_eq!(tab.board.scenario().template.title, "Ours");
    }
    tab.write("Three.");
    (0..2).for_each(|_| tab.travel(Board::undo));
    assert_eq!((tab.shelf.names(), tab.texts()), (vec!["Ours".to_owned()], vec!["One.".to_owned()]));
}

#[test]
fn an_edit_never_replaces_what_another_tab_has_made_of_the_template() {
    let mut first = tab();
    first.write("Shared.");
    let mut second = Tab::open(&first.disk, first.board.scenario().clone());
    first.write("First.");
    second.refresh();
    second.write("Second.");
    second.travel(Board::undo);
    assert_eq!(second.texts(), ["First.", "Shared."]);
}

#[test]
fn a_fact_backspaced_to_nothing_gets_its_old_text_back() {
    let mut tab = tab();
    for text in ["Ostrava", "Ost", "O"] {
        tab.type_in(Some("fact"), Edit::FactText(0, text.into()));
    }
    tab.travel(|board, shelf, stamp| board.abandon("fact", shelf, stamp));
    assert_eq!((tab.board.scenario(), tab.texts().len(), tab.board.can_redo()), (&original(), 0, false));
    tab.write("Kept.");
    tab.travel(|board, shelf, stamp| board.abandon("fact", shelf, stamp));
    assert_eq!(tab.texts(), ["Kept."]);
}

#[test]
fn a_fact_keeps_its_id_while_others_come_and_go() {
    let mut tab = tab();
    tab.type_in(None, Edit::RemoveFact(1));
    let next = tab.board.next_fact_id();
    tab.type_in(None, Edit::AddFact("New.".into()));
    assert_eq!((&tab.board.fact_ids()[..3], tab.board.fact_ids().last()), (&[0, 2, 3][..], Some(&next)));
}

#[test]
fn an_edit_after_back_names_the_later_version_that_it_replaces() {
    let mut tab = tab();
    tab.write("One.");
    let (earlier, lineage) = tab.address();
    tab.write("Two.");
    tab.follow(earlier, Some(lineage));
    let mut superseded = |text: &str| {
        let (action, stamp) = (Action::Edit(Edit::FactText(0, text.into())), tab.stamp());
        let applied = tab.board.act(action, None, &tab.shelf, stamp).unwrap();
        tab.send(applied.to_shelf);
        applied.superseded.map(|template| template.facts[0].text.clone())
    };
    assert_eq!([superseded("Three."), superseded("Four.")], [Some("Two.".into()), None]);
}
