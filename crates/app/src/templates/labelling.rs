//! Labelling facts: one at a time, or a model's proposals for every task at once.

use std::sync::Arc;

use engine::{
    Action, Choice, Importance, Label, Role, Scenario, Settings, Stance, Template, TemplateEdit, draws::Draws,
};
use llm::{ReplyLookup, Step, decider_input, together};
use xxhash_rust::xxh64::xxh64;

use super::{
    saved_templates::{SavedTemplates, TemplatesEvent, id_of},
    template_record::SavedTemplate,
};
use crate::{shared::text::Named, t};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FactPlace {
    /// The saved template's id.
    pub template: String,
    pub fact: usize,
}

/// A model's label for one fact that has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub place: FactPlace,
    /// The template as the model saw it.
    pub template: Arc<Template>,
    /// An unknown label leaves the fact as it is.
    pub label: Label,
}

/// The user's changes to proposals, as text that outlasts a reload. Each holds on to its fact's words and its options.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProposalEdits(pub String);

impl ProposalEdits {
    /// `choice` is a position in [`labels`], or none to leave the fact unlabelled.
    pub fn correct(&mut self, proposal: &Proposal, choice: Option<usize>) {
        self.0 += &format!("{}{}\n", Self::key(proposal), choice.map(|choice| choice.to_string()).unwrap_or_default());
    }

    pub fn label_of(&self, proposal: &Proposal) -> Label {
        let key = Self::key(proposal);
        let Some(choice) = self.0.lines().rev().find_map(|line| line.strip_prefix(&key)) else { return proposal.label };
        choice
            .parse()
            .ok()
            .and_then(|choice: usize| labels(&proposal.template).get(choice).copied())
            .unwrap_or_default()
    }

    fn key(Proposal { place, template, .. }: &Proposal) -> String {
        let words = [&*place.template, &template.facts[place.fact].text, &template.options.join("\n")].join("\0");
        format!("{:016x} ", xxh64(words.as_bytes(), 0))
    }
}

/// Every label that a fact of this template can take.
pub fn labels(template: &Template) -> Vec<Label> {
    let sides = |option: usize| Stance::ALL.iter().map(move |&stance| Label::relevant(option, stance));
    let background = Label { relevant: Some(true), ..Label::default() };
    (0..template.options.len()).flat_map(sides).chain([Label::irrelevant(), background]).collect()
}

/// A label's position in [`labels`]. An irrelevant fact may have a side as well, which is only its tone.
pub fn choice_of(label: Label, template: &Template) -> Option<usize> {
    let is_same =
        |offered: &Label| offered.evidence() == label.evidence() && offered.is_background() == label.is_background();
    labels(template).iter().position(|offered| label.is_known() && is_same(offered))
}

pub fn label_name(label: Label, names: &[String]) -> String {
    match label.evidence() {
        Some((option, Stance::For)) => t!("editor.for", option = names[option]),
        Some((option, Stance::Against)) => t!("editor.against", option = names[option]),
        None if label.is_background() => Role::Background.name(),
        None if label.is_known() => t!("board.irrelevant"),
        None => t!("board.no-label"),
    }
}

/// The fact to label after this one: the next without a label, or on a tour of all the next in line. None at the end.
pub fn next_fact(template: &Template, after: usize, visits_all: bool) -> Option<usize> {
    let count = template.facts.len();
    let unlabelled =
        (1..=count).map(|step| (after + step) % count).find(|&fact| !template.facts[fact].label.is_known());
    if visits_all { Some(after + 1).filter(|&next| next < count) } else { unlabelled }
}

/// A model's label for every fact. None if its replies cannot be read.
pub fn propose(lookup: &mut ReplyLookup, template: &Template) -> Step<Option<Vec<Label>>> {
    let seed = Settings::default().seed;
    let unreadable = lookup.unreadable.len();
    let labels = decider_input::label(lookup, template, &Draws::new(template, seed), seed);
    if lookup.unreadable.len() > unreadable { Ok(None) } else { labels.map(Some) }
}

pub struct Proposed {
    /// Those that have come so far.
    pub proposals: Vec<Proposal>,
    /// Once every reply is in, the titles of the tasks whose replies could not be read.
    pub unreadable: Step<Vec<String>>,
}

/// A model's labels for every saved fact that has none.
pub fn propose_all(lookup: &mut ReplyLookup, saved_templates: &SavedTemplates) -> Proposed {
    let mut proposals = Vec::new();
    let mut steps = Vec::new();
    for saved in saved_templates.entries().iter().filter(|saved| saved.template.unlabelled() > 0) {
        let template = &saved.template;
        let step = propose(lookup, template);
        if let Ok(Some(labels)) = &step {
            for (fact, &label) in labels.iter().enumerate() {
                if !template.facts[fact].label.is_known() {
                    let place = FactPlace { template: id_of(saved).to_owned(), fact };
                    proposals.push(Proposal { place, template: template.clone(), label });
                }
            }
        }
        steps.push(step.map(|labels| labels.is_none().then(|| template.title.clone())));
    }
    let unreadable = together(steps).map(|titles| titles.into_iter().flatten().collect());
    Proposed { proposals, unreadable }
}

/// One event for each template. `proposals` are in the order of [`propose_all`]. A template edited since is left alone.
pub fn accept(proposals: &[Proposal], saved_templates: &SavedTemplates) -> Vec<TemplatesEvent> {
    let revise = |own: &[Proposal]| {
        let old = saved_templates.get(&own[0].place.template).filter(|saved| saved.template == own[0].template)?;
        let known: Vec<_> = own.iter().filter(|proposal| proposal.label.is_known()).collect();
        let mut template = Template { model_labelled: true, ..Template::clone(&old.template) };
        for proposal in &known {
            let label = &mut template.facts[proposal.place.fact].label;
            *label = Label { weight: label.weight, ..proposal.label };
        }
        (!known.is_empty()).then(|| TemplatesEvent::Revise { old: old.clone(), template: Arc::new(template) })
    };
    proposals.chunk_by(|first, second| first.place.template == second.place.template).filter_map(revise).collect()
}

/// A saved template with a label edited. None if the edit is refused.
pub fn revise(old: &SavedTemplate, edit: TemplateEdit) -> Option<TemplatesEvent> {
    let edited = Scenario::new(old.template.clone()).apply(Action::Edit(edit)).ok()?;
    Some(TemplatesEvent::Revise { old: old.clone(), template: edited.template })
}

/// "deal-breaker", or "×5" for a weight that has no name.
pub fn weight_name(weight: u8) -> String {
    let named = Importance::ALL.iter().find(|importance| importance.weight() == weight);
    named.map_or_else(|| format!("×{weight}"), |&importance| importance.name())
}
