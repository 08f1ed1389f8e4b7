//! A sheet can be imported again, at no cost to the work that was done on its tasks.

use std::sync::Arc;

use app::{
    shared::storage::Stamp,
    templates::{
        Arrivals, SavedTemplates, TemplatesEvent,
        intake::{OnClash, admit},
    },
};
use engine::{Label, Stance, Template};
use testing::imported;

const SHEET: &str = "template,task,options,correct,fact,option,stance\n\
    Depot,Choose a site.,Ash|Mill,Mill,Mill is cheap.,Mill,\n,,,,Ash floods.,,\n";
const ONE_MORE: &str = "Van,Choose a van.,Red|Blue,Red,Red is new.,,\n";

fn sort(sheet: &str, saved_templates: &SavedTemplates) -> Arrivals {
    Arrivals::sort(imported(sheet.as_bytes()).templates, saved_templates.entries())
}

fn take(sheet: &str, on_clash: OnClash, saved_templates: &mut SavedTemplates) {
    let count = saved_templates.entries().len();
    let stamp = Stamp { random: 100 * count as u64, time: count as f64 };
    saved_templates.apply(admit(sort(sheet, saved_templates), on_clash, saved_templates, stamp).event);
}

/// The sheet's task, after a model has labelled it.
fn labelled() -> SavedTemplates {
    let mut saved_templates = SavedTemplates::default();
    take(SHEET, OnClash::KeepBoth, &mut saved_templates);
    let old = saved_templates.entries()[0].clone();
    let mut template = Template { model_labelled: true, ..Template::clone(&old.template) };
    template.facts[0].label = Label::relevant(1, Stance::For);
    template.facts[1].label = Label::relevant(0, Stance::Against);
    saved_templates.apply(TemplatesEvent::Revise { old, template: Arc::new(template) });
    saved_templates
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
    let mut saved_templates = labelled();
    let mine = saved_templates.entries()[0].clone();
    take(&[&SHEET.replace("floods", "is dry"), ONE_MORE].concat(), OnClash::KeepMine, &mut saved_templates);
    assert_eq!(saved_templates.names(), ["Depot", "Van"]);
    assert_eq!(saved_templates.entries()[0], mine);
}

#[test]
fn a_replacement_keeps_the_labels_of_the_facts_whose_words_are_the_same() {
    let mut saved_templates = labelled();
    take(&SHEET.replace("Ash|Mill", "Mill|Ash").replace("is cheap", "is dear"), OnClash::Replace, &mut saved_templates);
    let [saved] = saved_templates.entries() else { panic!("{:?}", saved_templates.names()) };
    assert_eq!(
        saved.template.labels(),
        [Label { option: Some(0), ..Label::default() }, Label::relevant(1, Stance::Against)]
    );
    assert!(saved.template.model_labelled);
}
