//! The one plain value behind the Play view, and the actions that change it.

use std::{cmp::Ordering, sync::Arc};

use crate::{
    draws::Draws,
    holders::{Drag, Holders},
    label::{FACT_WEIGHTS, Label},
    layout::{Layout, Pattern},
    mention,
    template::{AGENTS, Fact, Template, TemplateProblem},
    trial::Settings,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub template: Arc<Template>,
    pub layout: Layout,
    pub settings: Settings,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Drag(Vec<Drag>),
    ToggleHolder { fact: usize, agent: usize },
    SetLayout(Layout),
    SetSettings(Settings),
    Edit(TemplateEdit),
    Replace(Scenario),
}

/// A change to the template itself.
#[derive(Clone, Debug, PartialEq)]
pub enum TemplateEdit {
    Title(String),
    Task(String),
    Criteria(Vec<String>),
    OptionName(usize, String),
    /// Puts an option's name in place of an earlier one, in the title, the task and the facts.
    Mentions {
        option: usize,
        earlier: String,
    },
    AddOption(String),
    RemoveOption(usize),
    Correct(usize),
    Decoy(Option<usize>),
    Agents(usize),
    Names(Vec<String>),
    FactText(usize, String),
    /// A fact's side and relevance, which are then checked. Its weight stays.
    FactLabel(usize, Label),
    FactWeight(usize, u8),
    /// Labels that a model proposed and the user accepted.
    ModelLabels(Vec<(usize, Label)>),
    AddFact(String),
    RemoveFact(usize),
}

impl Scenario {
    pub fn new(template: Arc<Template>) -> Self {
        Self { template, layout: Layout::Pattern(Pattern::Psp), settings: Settings::default() }
    }

    /// A template that comes with its own holders has them.
    pub fn as_given(template: Arc<Template>) -> Self {
        let pattern = Pattern::usual(&template);
        Self { layout: Layout::Pattern(pattern), ..Self::new(template) }
    }

    pub fn draws(&self) -> Draws {
        Draws::new(&self.template, self.settings.seed)
    }

    pub fn holders(&self) -> Vec<Holders> {
        self.layout.holders(&self.template, &self.draws())
    }

    /// The scenario after the action, or why the action is refused. One aimed at a fact that is gone does nothing.
    pub fn apply(&self, action: Action) -> Result<Self, TemplateProblem> {
        let mut next = self.clone();
        let mut holders = self.holders();
        let agents = self.template.agents;
        match action {
            Action::Replace(scenario) => return Ok(scenario),
            Action::SetLayout(layout) => return Ok(Self { layout, ..next }),
            Action::SetSettings(settings) => return Ok(Self { settings, ..next }),
            Action::Drag(drags) => {
                for Drag { fact, from, to } in drags {
                    if let Some(held) = holders.get_mut(fact).filter(|held| held.places(agents).contains(&from)) {
                        *held = held.dragged(from, to, agents);
                    }
                }
            }
            Action::ToggleHolder { fact, agent } => {
                if let Some(held) = holders.get_mut(fact).filter(|_| agent < agents) {
                    *held = held.toggled(agent);
                }
            }
            Action::Edit(edit) => {
                edit.apply(Arc::make_mut(&mut next.template), &mut holders);
                if let Some(problem) = next.template.problems().into_iter().next() {
                    return Err(problem);
                }
            }
        }
        // An edit never moves a fact: where the layout would now deal differently, the holders are pinned.
        let draws = next.draws();
        if next.layout.holders(&next.template, &draws) != holders {
            next.layout = Layout::recognised(holders, &next.template, &draws);
        }
        Ok(next)
    }
}

impl TemplateEdit {
    fn apply(self, template: &mut Template, holders: &mut Vec<Holders>) {
        let facts = template.facts.len();
        let options = template.options.len();
        match self {
            TemplateEdit::Title(title) => template.title = title,
            TemplateEdit::Task(task) => template.task = task,
            TemplateEdit::Criteria(criteria) => template.criteria = criteria,
            TemplateEdit::OptionName(option, name) if option < options => template.options[option] = name,
            TemplateEdit::Mentions { option, earlier } if option < options => {
                let facts = template.facts.iter_mut().map(|fact| &mut fact.text);
                for text in facts.chain([&mut template.title, &mut template.task]) {
                    mention::rename(text, &earlier, &template.options, option);
                }
            }
            TemplateEdit::Names(names) => template.names = names,
            TemplateEdit::AddOption(name) => template.options.push(name),
            TemplateEdit::RemoveOption(option) if option < options && option != template.correct => {
                remove_option(template, option);
            }
            TemplateEdit::Correct(option) if option < options => {
                if template.decoy == Some(option) {
                    template.decoy = Some(template.correct);
                }
                template.correct = option;
            }
            TemplateEdit::Decoy(decoy) if decoy.is_none_or(|option| option < options) => template.decoy = decoy,
            TemplateEdit::Agents(agents) => {
                if AGENTS.contains(&agents) {
                    let given = template.facts.iter_mut().filter_map(|fact| fact.holders.as_mut());
                    for held in given.chain(holders) {
                        *held = held.resized(template.agents, agents);
                    }
                }
                template.agents = agents;
            }
            TemplateEdit::FactText(fact, text) if fact < facts => template.facts[fact].text = text,
            TemplateEdit::FactLabel(fact, label)
                if fact < facts && label.option.is_none_or(|option| option < options) =>
            {
                let weight = template.facts[fact].label.weight;
                template.facts[fact].label = Label { weight, is_unchecked: false, ..label };
            }
            TemplateEdit::FactWeight(fact, weight) if fact < facts && FACT_WEIGHTS.contains(&weight) => {
                template.facts[fact].label.weight = weight;
            }
            TemplateEdit::ModelLabels(labels) => {
                template.model_labelled |= !labels.is_empty();
                for (fact, label) in labels {
                    TemplateEdit::FactLabel(fact, label).apply(template, holders);
                }
            }
            TemplateEdit::AddFact(text) => {
                template.facts.push(Fact { text, label: Label::irrelevant(), holders: None });
                holders.push(Holders::everyone(template.agents));
            }
            TemplateEdit::RemoveFact(fact) if fact < facts => {
                template.facts.remove(fact);
                holders.remove(fact);
            }
            _ => {}
        }
    }
}

/// Facts about the removed option stay, and lose that part of their label.
fn remove_option(template: &mut Template, removed: usize) {
    let renumber = |option: usize| match option.cmp(&removed) {
        Ordering::Less => Some(option),
        Ordering::Equal => None,
        Ordering::Greater => Some(option - 1),
    };
    template.options.remove(removed);
    template.correct = renumber(template.correct).unwrap_or(0);
    template.decoy = template.decoy.and_then(renumber);
    for fact in &mut template.facts {
        // A relevant fact with no option would pass for background.
        if fact.label.option == Some(removed) && fact.label.is_relevant() {
            fact.label.relevant = None;
        }
        fact.label.option = fact.label.option.and_then(renumber);
    }
}
