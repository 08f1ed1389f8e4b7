//! Labelling by hand visits what lacks a label, and a model's proposals overwrite nothing.

use std::sync::Arc;

use app::{
    shared::storage::Stamp,
    templates::{
        SavedTemplates, TemplatesEvent,
        labelling::{Proposed, accept, choice_of, label_name, labels, next_fact, propose_all},
        new_entries,
    },
};
use engine::{Label, Stance, Template};
use testing::{converse, depot};

fn without_labels(title: &str, facts: &[usize]) -> Arc<Template> {
    let mut template = Template { title: title.into(), task: title.into(), ..Template::clone(&depot()) };
    for &fact in facts {
        template.facts[fact].label = Label { weight: 3, ..Label::default() };
    }
    Arc::new(template)
}

#[test]
fn only_unlabelled_facts_are_visited_unless_all_have_labels() {
    let template = without_labels("One", &[1, 5]);
    assert_eq!([1, 5, 6].map(|after| next_fact(&template, after, false)), [Some(5), Some(1), Some(1)]);
    assert_eq!(
        [next_fact(&depot(), 2, false), next_fact(&depot(), 2, true), next_fact(&depot(), 6, true)],
        [None, Some(3), None]
    );
}

#[test]
fn the_menu_shows_every_label_by_its_own_name() {
    let template = depot();
    assert_eq!(label_name(Label { relevant: Some(true), ..Label::default() }, &template.options), "Background");
    for option in [None, Some(0), Some(2)] {
        for stance in [None, Some(Stance::For), Some(Stance::Against)] {
            for relevant in [None, Some(true), Some(false)] {
                let label = Label { option, stance, relevant, ..Label::default() };
                let shown = choice_of(label, &template).map(|choice| labels(&template)[choice]).unwrap_or_default();
                assert_eq!(label_name(shown, &template.options), label_name(label, &template.options));
            }
        }
    }
}

#[test]
fn a_model_labels_every_task_at_once() {
    let mut saved_templates = SavedTemplates::default();
    let templates = vec![without_labels("Gaps", &[1, 5]), depot(), without_labels("Garbled", &[0])];
    saved_templates.apply(TemplatesEvent::Add(new_entries(templates, Stamp { random: 1, time: 0.0 })));
    let reply: String = (1..=7).map(|number| format!("{number} | Dock Road | against | relevant\n")).collect();
    let ((proposals, unread), calls) = converse(
        |call| if call.prompt.contains("Garbled") { "No.".into() } else { reply.clone() },
        |lookup| {
            let Proposed { proposals, unreadable: unread } = propose_all(lookup, &saved_templates);
            Ok((proposals, unread?))
        },
    );
    assert_eq!((proposals.len(), unread, calls.len()), (2, vec!["Garbled".to_owned()], 3));

    for event in accept(&proposals, &saved_templates) {
        saved_templates.apply(event);
    }
    let labelled = &saved_templates.entries()[0].template;
    let mut expected = depot().facts.clone();
    for fact in [1, 5] {
        expected[fact].label = Label { weight: 3, ..Label::relevant(1, Stance::Against) };
    }
    assert_eq!((&labelled.facts, labelled.model_labelled), (&expected, true));
    assert_eq!(accept(&proposals, &saved_templates), []);
}
