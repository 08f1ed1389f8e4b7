//! Imported templates, set against those already saved.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use engine::{Fact, Label, Template, same_name};
use llm::shorten::excerpt;

use super::{import::outcome::Import, template_file, template_record::SavedTemplate};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arrivals {
    pub new: Vec<Arc<Template>>,
    pub already_saved: usize,
    pub clashes: Vec<Clash>,
    /// Whether it is unclear which saved template a clashing one would replace.
    pub is_ambiguous: bool,
}

/// An imported template that has the id of a saved one, and differs from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Clash {
    pub incoming: Arc<Template>,
    pub saved: SavedTemplate,
}

impl Arrivals {
    /// Takes the templates out of an import.
    pub fn sort(import: &mut Import, saved_templates: &[SavedTemplate]) -> Self {
        let mut by_name: HashMap<&str, Vec<&SavedTemplate>> = HashMap::new();
        for saved in saved_templates {
            by_name.entry(identity(&saved.template)).or_default().push(saved);
        }
        let mut arrivals = Self::default();
        let mut met = HashSet::new();
        for mut template in std::mem::take(&mut import.templates) {
            let namesakes = by_name.get(identity(&template));
            if let Some(namesakes) = namesakes.filter(|_| !import.gives_weights) {
                take_weights_of(&namesakes[0].template, &mut template);
            }
            let template = Arc::new(template);
            let is_repeat = !met.insert(identity(&template).to_owned());
            arrivals.is_ambiguous |= namesakes.is_some_and(|namesakes| namesakes.len() > 1 || is_repeat);
            match namesakes {
                None => arrivals.new.push(template),
                Some(namesakes) if namesakes.iter().any(|saved| is_same(&saved.template, &template)) => {
                    arrivals.already_saved += 1
                }
                Some(namesakes) => arrivals.clashes.push(Clash { incoming: template, saved: namesakes[0].clone() }),
            }
        }
        arrivals
    }
}

/// What tells one task from another: its id, unless that was cut from the start of its text, which others may share.
fn identity(template: &Template) -> &str {
    let start = excerpt(template.task.trim(), 40);
    let is_cut = start.ends_with('…')
        && template.title.starts_with(&start)
        && template.id.starts_with(&template_file::slug(&start));
    if is_cut { &template.task } else { &template.id }
}

/// Labels and names that were given since are no difference. Nor is the number that two such tasks get when they are saved.
fn is_same(saved: &Template, new: &Template) -> bool {
    let new = with_labels_of(saved, new);
    let renamed = || Template { id: new.id.clone(), title: new.title.clone(), ..saved.clone() };
    *saved == new || (saved.id != new.id && renamed() == new)
}

/// The saved fact that has the same words as the new one at this position.
fn twin<'a>(saved: &'a Template, position: usize, fact: &Fact) -> Option<&'a Fact> {
    saved.facts.get(position).into_iter().chain(&saved.facts).find(|twin| twin.text == fact.text)
}

fn take_weights_of(saved: &Template, new: &mut Template) {
    for (position, fact) in new.facts.iter_mut().enumerate() {
        if let Some(twin) = twin(saved, position, fact) {
            fact.label.weight = twin.label.weight;
        }
    }
}

/// The new template, in which each fact that has no label takes the one that the same words have in the saved template.
/// So does background, since its row may only lack an option. Each fact keeps its weight.
pub(crate) fn with_labels_of(saved: &Template, new: &Template) -> Template {
    let mut merged = new.clone();
    if merged.names.is_empty() {
        merged.names = saved.names.iter().take(new.agents).cloned().collect();
    }
    let is_open = |label: Label| !label.is_known() || label.is_background();
    for (position, fact) in merged.facts.iter_mut().enumerate().filter(|(_, fact)| is_open(fact.label)) {
        let label = twin(saved, position, fact).and_then(|twin| among(twin.label, &saved.options, &new.options));
        if let Some(label) = label.filter(|&label| label.is_known() && is_compatible(label, fact.label)) {
            fact.label = Label { weight: fact.label.weight, ..label };
            merged.model_labelled |= saved.model_labelled;
        }
    }
    merged
}

/// The same label under another list of options. None if its option is not among them.
fn among(label: Label, old_options: &[String], options: &[String]) -> Option<Label> {
    let Some(old) = label.option else { return Some(label) };
    let option = options.iter().position(|name| same_name(name, &old_options[old]))?;
    Some(Label { option: Some(option), ..label })
}

fn is_compatible(left: Label, right: Label) -> bool {
    fn agree<T: PartialEq>(left: Option<T>, right: Option<T>) -> bool {
        left.zip(right).is_none_or(|(left, right)| left == right)
    }
    agree(left.option, right.option) && agree(left.stance, right.stance) && agree(left.relevant, right.relevant)
}

/// Numbers the id and title of each template whose id is taken, by a saved one or by one before it.
pub fn with_free_ids(templates: Vec<Arc<Template>>, taken: &mut dyn Iterator<Item = String>) -> Vec<Arc<Template>> {
    let mut taken: HashSet<String> = taken.collect();
    let mut last_number: HashMap<String, usize> = HashMap::new();
    let rename = |mut template: Arc<Template>| {
        if !taken.insert(template.id.clone()) {
            let number = last_number.entry(template.id.clone()).or_insert(2);
            while !taken.insert(format!("{}-{number}", template.id)) {
                *number += 1;
            }
            let template = Arc::make_mut(&mut template);
            template.id = format!("{}-{number}", template.id);
            template.title = format!("{} ({number})", template.title);
        }
        template
    };
    templates.into_iter().map(rename).collect()
}
