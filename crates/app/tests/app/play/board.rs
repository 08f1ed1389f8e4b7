//! Which saved template an edit goes to.

use std::rc::Rc;

use app::play::Board;
use engine::TemplateEdit;
use proptest::{collection::vec, sample::select};
use testing::arbitrary::check;

use crate::support::{Disk, Tab, original};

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
fn back_changes_nothing_and_an_edit_after_it_leaves_the_later_version() {
    for (reloads, steps_back) in [(false, 1), (false, 2), (true, 1), (true, 2)] {
        let mut tab = tab();
        let mut addresses = Vec::new();
        for text in ["One.", "Two."] {
            addresses.push(tab.address());
            tab.write(text);
        }
        if reloads {
            tab.reload();
        }
        addresses.into_iter().rev().take(steps_back).for_each(|address| tab.return_to(address));
        assert_eq!((tab.texts(), tab.board.saved(&tab.saved_templates)), (vec!["Two.".to_owned()], None));
        tab.write("Other.");
        tab.write("Another.");
        assert_eq!(tab.texts(), ["Two.", "Another."]);
        (0..2).for_each(|_| tab.travel(Board::undo));
        assert_eq!(tab.texts(), ["Two."]);
    }
}

#[test]
fn back_after_undo_stores_the_edit_that_it_shows() {
    for reloads in [false, true] {
        let mut tab = tab();
        tab.write("One.");
        tab.write("Two.");
        let edited = tab.address();
        tab.travel(Board::undo);
        let half_undone = tab.address();
        tab.travel(Board::undo);
        for (address, text) in [(half_undone, "One."), (edited, "Two.")] {
            if reloads {
                tab.reload();
            }
            tab.return_to(address);
            assert_eq!(tab.texts(), [text]);
        }
        tab.travel(Board::undo);
        assert_eq!(tab.texts(), ["One."]);
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Write,
    Undo,
    Redo,
    Back,
    Forward,
    Reload,
}

#[test]
fn only_the_version_on_the_board_ever_leaves_the_saved_templates() {
    let steps = [Step::Write, Step::Write, Step::Undo, Step::Redo, Step::Back, Step::Back, Step::Forward, Step::Reload];
    check(500, vec(select(steps.to_vec()), 1..25), |steps| {
        let mut tab = tab();
        let mut behind = Vec::new();
        let mut ahead = Vec::new();
        for (number, step) in steps.into_iter().enumerate() {
            let left = tab.address();
            let shown = tab.board.scenario().template.facts[0].text.clone();
            let stored = tab.texts();
            match step {
                Step::Write => tab.write(&format!("Text {number}.")),
                Step::Undo => tab.travel(Board::undo),
                Step::Redo => tab.travel(Board::redo),
                Step::Reload => tab.reload(),
                Step::Back | Step::Forward => {
                    let (from, to) =
                        if let Step::Back = step { (&mut behind, &mut ahead) } else { (&mut ahead, &mut behind) };
                    let Some(address) = from.pop() else { continue };
                    to.push(left.clone());
                    tab.return_to(address);
                }
            }
            let has_moved = tab.board.scenario().template.facts[0].text != shown;
            if has_moved && matches!(step, Step::Write | Step::Undo | Step::Redo) {
                behind.push(left);
                ahead.clear();
            }
            let kept = tab.texts();
            assert!(stored.iter().all(|text| *text == shown || kept.contains(text)), "{stored:?} became {kept:?}");
        }
    });
}

#[test]
fn a_fresh_edit_of_the_original_leaves_the_earlier_copy_and_has_a_name_of_its_own() {
    let mut tab = tab();
    tab.write("One.");
    tab.follow(original());
    tab.write("Two.");
    assert_eq!(tab.texts(), ["One.", "Two."]);
    assert_eq!(tab.saved_templates.names(), ["Hospital scanners", "Hospital scanners #2"]);
    (0..2).for_each(|_| tab.travel(Board::undo));
    assert_eq!(tab.texts(), ["One."]);
}

#[test]
fn a_rename_outlasts_the_old_link_later_edits_and_undo() {
    let mut tab = tab();
    tab.write("One.");
    tab.write("Two.");
    let old_link = tab.address();
    tab.rename(0, "Ours");
    tab.return_to(old_link);
    assert_eq!(tab.board.scenario().template.title, "Ours");
    tab.write("Three.");
    (0..2).for_each(|_| tab.travel(Board::undo));
    assert_eq!((tab.saved_templates.names(), tab.texts()), (vec!["Ours".to_owned()], vec!["One.".to_owned()]));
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
        tab.type_in(Some("fact"), TemplateEdit::FactText(0, text.into()));
    }
    tab.travel(|board, saved_templates, stamp| board.abandon("fact", saved_templates, stamp));
    assert_eq!((tab.board.scenario(), tab.texts().len(), tab.board.can_redo()), (&original(), 0, false));
    tab.write("Kept.");
    tab.travel(|board, saved_templates, stamp| board.abandon("fact", saved_templates, stamp));
    assert_eq!(tab.texts(), ["Kept."]);
}

#[test]
fn a_fact_keeps_its_id_while_others_come_and_go() {
    let mut tab = tab();
    tab.type_in(None, TemplateEdit::RemoveFact(1));
    let next = tab.board.next_fact_id();
    tab.type_in(None, TemplateEdit::AddFact("New.".into()));
    assert_eq!((&tab.board.fact_ids()[..3], tab.board.fact_ids().last()), (&[0, 2, 3][..], Some(&next)));
}
