//! New templates on their way to being saved: imported, copied or blank.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use engine::{Fact, Label, Stance, Template};

use super::{
    arrivals::{Arrivals, Clash, with_free_ids, with_labels_of},
    saved_templates::{SavedTemplates, TemplatesEvent, id_of, new_entries},
    template_record::SavedTemplate,
};
use crate::{
    shared::{storage::Stamp, text::number::grouped},
    t,
};

pub struct Admission {
    pub event: TemplatesEvent,
    pub undo: TemplatesEvent,
    pub summary: String,
}

/// What becomes of a template that has the id of a saved one, and differs from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnClash {
    /// It is numbered, and added beside the saved one.
    KeepBoth,
    KeepMine,
    /// It takes the saved one's place, and its labels for the facts that come with none.
    Replace,
}

pub fn admit(arrivals: Arrivals, on_clash: OnClash, saved_templates: &SavedTemplates, stamp: Stamp) -> Admission {
    let Arrivals { mut new, already_saved, clashes, .. } = arrivals;
    let mut removed = Vec::new();
    for Clash { incoming, saved } in clashes {
        match on_clash {
            OnClash::KeepBoth => new.push(incoming),
            OnClash::KeepMine => {}
            OnClash::Replace => {
                new.push(Arc::new(with_labels_of(&saved.template, &incoming)));
                removed.push(saved);
            }
        }
    }
    let freed: HashSet<&str> = removed.iter().map(|saved| saved.template.id.as_str()).collect();
    let added =
        new_entries(with_free_ids(new, &mut ids(saved_templates).filter(|id| !freed.contains(id.as_str()))), stamp);

    let facts: usize = added.iter().map(|saved| saved.template.facts.len()).sum();
    let done = (!added.is_empty() || already_saved == 0)
        .then(|| t!("import.done", count = grouped(added.len()), facts = grouped(facts)));
    let known = (already_saved > 0).then(|| t!("import.already", count = grouped(already_saved)));
    Admission {
        event: TemplatesEvent::Replace { old: removed.clone(), new: added.clone() },
        undo: TemplatesEvent::Replace { old: added, new: removed },
        summary: done.into_iter().chain(known).collect::<Vec<_>>().join(" "),
    }
}

/// Undoing an import never takes away work that has been done on it since.
pub fn edited_since(undo: &TemplatesEvent, saved_templates: &SavedTemplates) -> usize {
    let TemplatesEvent::Replace { old: imported, .. } = undo else { return 0 };
    let imported: HashMap<&str, &SavedTemplate> = imported.iter().map(|saved| (id_of(saved), saved)).collect();
    saved_templates
        .entries()
        .iter()
        .filter(|now| imported.get(id_of(now)).is_some_and(|then| then.template != now.template))
        .count()
}

/// A copy never has its original's id, even when that is built in.
pub fn copy(original: Arc<Template>, saved_templates: &SavedTemplates, stamp: Stamp) -> SavedTemplate {
    let mut taken = ids(saved_templates).chain([original.id.clone()]);
    new_entries(with_free_ids(vec![original], &mut taken), stamp).remove(0)
}

pub fn blank(saved_templates: &SavedTemplates, stamp: Stamp) -> SavedTemplate {
    let options: Vec<String> = (1..=3).map(|number| t!("editor.new-option", number = number)).collect();
    let fact = |option: usize| Fact {
        text: t!("templates.new-fact", option = options[option]),
        label: Label::relevant(option, Stance::For),
        holders: None,
    };
    let template = Template {
        id: "untitled".to_owned(),
        title: t!("templates.untitled"),
        task: t!("templates.new-task"),
        criteria: Vec::new(),
        facts: [0, 0, 1].map(fact).into(),
        options,
        correct: 0,
        decoy: Some(1),
        agents: 4,
        names: Vec::new(),
        model_labelled: false,
    };
    new_entries(with_free_ids(vec![Arc::new(template)], &mut ids(saved_templates)), stamp).remove(0)
}

fn ids(saved_templates: &SavedTemplates) -> impl Iterator<Item = String> {
    saved_templates.entries().iter().map(|saved| saved.template.id.clone())
}

/// Whether every word of a search occurs in these texts.
pub fn is_found(search: &str, texts: &[&str]) -> bool {
    if search.trim().is_empty() {
        return true;
    }
    let texts = texts.join(" ").to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| texts.contains(word))
}
