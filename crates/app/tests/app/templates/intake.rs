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
    Arrivals::sort(&mut imported(sheet.as_bytes()), saved_templates.entries())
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

#[test]
fn saved_weights_stand_unless_the_sheet_has_a_column_for_them() {
    let plain = "template,task,options,correct,fact,option,stance\n\
        Depot,Choose a site.,Ash|Mill,Mill,Mill is cheap.,Mill,for\n,,,,Ash floods.,,\n";
    let weighed = |first: &str, second: &str| {
        plain
            .replace("stance", "stance,weight")
            .replace("for\n", &format!("for,{first}\n"))
            .replace("floods.,,", &format!("floods.,,,{second}"))
    };
    let mut saved_templates = labelled();
    let mut weights_after = |sheet: &str| {
        let clashes = sort(sheet, &saved_templates).clashes.len();
        take(sheet, OnClash::Replace, &mut saved_templates);
        let template = &saved_templates.entries()[0].template;
        (clashes, template.facts.iter().map(|fact| fact.label.points()).collect::<Vec<_>>())
    };
    assert_eq!(weights_after(&weighed("3", "10")), (1, vec![3, -10]));
    assert_eq!(weights_after(plain), (0, vec![3, -10]));
    assert_eq!(weights_after(&plain.replace("a site", "the site")), (1, vec![3, -10]));
    assert_eq!(weights_after(&weighed("", "1")), (1, vec![1, -1]));
}

#[test]
fn a_row_that_says_only_relevant_keeps_the_side_that_it_was_given_since() {
    let sheet = SHEET.replace("stance", "stance,relevant").replace("floods.,,", "floods.,,,yes");
    assert_eq!(sort(&sheet, &labelled()).already_saved, 1);
}
