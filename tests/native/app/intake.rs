//! A sheet can be imported again, at no cost to the work that was done on its tasks.

use std::sync::Arc;

use hidden_profile_core::{
    app::{
        Stamp,
        intake::{OnClash, admit},
        shelf::{Shelf, ShelfEvent},
    },
    engine::template::{Label, Stance, Template},
    formats::shelf::Arrivals,
};

use crate::support::imported;

const SHEET: &str = "template,task,options,correct,fact,option,stance\n\
    Depot,Choose a site.,Ash|Mill,Mill,Mill is cheap.,Mill,\n,,,,Ash floods.,,\n";
const ONE_MORE: &str = "Van,Choose a van.,Red|Blue,Red,Red is new.,,\n";

fn sort(sheet: &str, shelf: &Shelf) -> Arrivals {
    Arrivals::sort(imported(sheet.as_bytes()).templates, shelf.entries())
}

fn take(sheet: &str, on_clash: OnClash, shelf: &mut Shelf) {
    let count = shelf.entries().len();
    let stamp = Stamp { random: 100 * count as u64, time: count as f64 };
    shelf.apply(admit(sort(sheet, shelf), on_clash, shelf, stamp).event);
}

/// The sheet's task, after a model has labelled it.
fn labelled() -> Shelf {
    let mut shelf = Shelf::default();
    take(SHEET, OnClash::KeepBoth, &mut shelf);
    let old = shelf.entries()[0].clone();
    let mut template = Template { model_labelled: true, ..Template::clone(&old.template) };
    template.facts[0].label = Label::relevant(1, Stance::For);
    template.facts[1].label = Label::relevant(0, Stance::Against);
    shelf.apply(ShelfEvent::Revise { old, template: Arc::new(template) });
    shelf
}

#[test]
fn a_task_that_has_only_been_labelled_since_is_already_here() {
    let arrivals = sort(&[SHEET, ONE_MORE].concat(), &labelled());
    assert_eq!((arrivals.new.len(), arrivals.already_saved, arrivals.clashes.len()), (1, 1, 0));
}

#[test]
fn a_label_in_the_sheet_that_says_otherwise_is_a_clash() {
    for row in ["Mill is cheap.,Mill,against", "Mill is cheap.,Ash,"] {
        assert_eq!(sort(&SHEET.replace("Mill is cheap.,Mill,", row), &labelled()).clashes.len(), 1, "{row}");
    }
}

#[test]
fn the_new_tasks_can_be_taken_alone() {
    let mut shelf = labelled();
    let mine = shelf.entries()[0].clone();
    take(&[&SHEET.replace("floods", "is dry"), ONE_MORE].concat(), OnClash::KeepMine, &mut shelf);
    assert_eq!(shelf.names(), ["Depot", "Van"]);
    assert_eq!(shelf.entries()[0], mine);
}

#[test]
fn a_replacement_keeps_the_labels_of_the_facts_whose_words_are_the_same() {
    let mut shelf = labelled();
    take(&SHEET.replace("Ash|Mill", "Mill|Ash").replace("is cheap", "is dear"), OnClash::Replace, &mut shelf);
    let [saved] = shelf.entries() else { panic!("{:?}", shelf.names()) };
    assert_eq!(
        saved.template.labels(),
        [Label { option: Some(0), ..Label::default() }, Label::relevant(1, Stance::Against)]
    );
    assert!(saved.template.model_labelled);
}
