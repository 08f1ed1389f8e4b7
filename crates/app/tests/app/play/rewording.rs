//! A reworded fact asks about its label, a corrected typo does not, and a swap can be swapped back.

use app::{
    play::{
        Board, BoardResult, NoStory, Story,
        rewording::{differs_by_typos, facts_naming, other_answers, question},
    },
    shared::storage::Stamp,
    templates::{SavedTemplates, template_file},
};
use engine::{Action, Case, Label, Layout, Scenario, Stance, TemplateEdit};
use testing::arbitrary::{self, check};

use crate::support::original;

const STAMP: Stamp = Stamp { random: 1, time: 0.0 };
const FREE: usize = 6;

fn edit(board: &mut Board, edit: TemplateEdit) {
    board.act(Action::Edit(edit), Some("typing".to_owned()), &SavedTemplates::default(), STAMP).unwrap();
}

#[test]
fn only_a_slip_of_the_finger_is_a_typo() {
    for (old, new) in [
        ("Teh rent is low", "The rent is low."),
        ("a roomy kitchn", "A roomy  kitchen"),
        ("сырая спальна", "Сырая спальня"),
    ] {
        assert!(differs_by_typos(old, new), "{new}");
    }
    for (old, new) in [
        ("It has a lift", "It has no lift"),
        ("It is safe", "It is unsafe"),
        ("It is the lowest", "It is the slowest"),
        ("It is now open", "It is not open"),
        ("It can park", "It can't park"),
        ("It is 8% cheaper", "It is 80% cheaper"),
        ("It gives 1000 back", "It gives 1001 back"),
        ("It is at 5 degrees", "It is at -5 degrees"),
        ("Она дорогая", "Она недорогая"),
    ] {
        assert!(!differs_by_typos(old, new), "{new}");
    }
}

#[test]
fn a_fact_reworded_letter_by_letter_asks_until_it_is_answered_or_restored() {
    let mut board = Board::new(original(), None);
    let old = original().template.facts[FREE].text.clone();
    let unchecked = |board: &Board| board.scenario().template.unchecked();
    // Each of these is one slip from the last.
    for (word, expected) in [("fee", 0), ("feet", 1), ("free", 0), ("fret", 0), ("frat", 1)] {
        edit(&mut board, TemplateEdit::FactText(FREE, old.replace("free", word)));
        assert_eq!(unchecked(&board), expected, "{word}");
    }
    edit(&mut board, TemplateEdit::FactText(FREE, "Its scanners killed three patients".to_owned()));
    let template = board.scenario().template.clone();
    assert_eq!(
        question(template.facts[FREE].label, &BoardResult::by_rule(board.scenario()).names),
        "Still for Hallum?"
    );
    assert_eq!(other_answers(&template, FREE), [Label::relevant(0, Stance::Against), Label::irrelevant()]);
    assert_eq!(Story::of(&Case::new(template.clone())), Err(NoStory::Unsure));

    // The doubt is in the file, and the earlier words are not.
    let file = template_file::write(&template).to_string();
    assert!(!file.contains("free of charge"));
    let mut reopened = Board::new(Scenario::new(template_file::parse(&file).unwrap().into()), None);
    edit(&mut reopened, TemplateEdit::FactText(FREE, "Its scanners killed three patients.".to_owned()));
    assert_eq!(unchecked(&reopened), 1);

    edit(&mut board, TemplateEdit::FactWeight(FREE, 10));
    edit(&mut board, TemplateEdit::FactLabel(FREE, Label::relevant(0, Stance::Against)));
    assert_eq!((unchecked(&board), board.scenario().template.facts[FREE].label.points()), (0, -10));
    edit(&mut board, TemplateEdit::FactText(FREE, old));
    assert_eq!(unchecked(&board), 1);
}

#[test]
fn an_option_is_renamed_in_its_facts_without_a_question() {
    let mut board = Board::new(original(), None);
    let earlier = "Hallum Diagnostics";
    assert_eq!(facts_naming(&board.scenario().template, earlier), 0);
    edit(&mut board, TemplateEdit::OptionName(0, "Norby".to_owned()));
    assert_eq!(facts_naming(&board.scenario().template, earlier), 5);
    edit(&mut board, TemplateEdit::Mentions { option: 0, earlier: earlier.to_owned() });
    let template = &board.scenario().template;
    assert_eq!((facts_naming(template, earlier), template.unchecked()), (0, 0));
    assert_eq!(template.facts[FREE].text, "Norby will install each of its scanners free of charge.");
}

#[test]
fn two_swaps_give_any_layout_back() {
    check(200, arbitrary::scenario(), |scenario| {
        let by_hand = Scenario { layout: Layout::Own(scenario.holders()), ..scenario };
        let mut board = Board::new(by_hand.clone(), None);
        board.swap();
        assert_ne!(board.scenario().layout, by_hand.layout);
        board.swap();
        assert_eq!(*board.scenario(), by_hand);
    });
}
