//! One step of a board's history: its scenario, and what only the board knows of it.

use engine::{Action, Layout, Scenario, TemplateEdit};

use super::{arrange, own_decision, rewording::LabelledWords};
use crate::shared::text::Sentence;

/// Stays with a fact while others are added and removed.
pub type FactId = u32;

#[derive(Clone, Debug)]
pub(super) struct Snapshot {
    pub scenario: Scenario,
    pub fact_ids: Vec<FactId>,
    /// A position among the board's edit sessions.
    pub edit_session: usize,
    labelled_words: LabelledWords,
    /// The layout that a swap replaced, for as long as the facts stay where it put them.
    pub before_swap: Option<Layout>,
}

impl Snapshot {
    pub(super) fn new(scenario: Scenario, fact_ids: Vec<FactId>, edit_session: usize) -> Self {
        Self { scenario, fact_ids, edit_session, labelled_words: LabelledWords::default(), before_swap: None }
    }

    pub(super) fn after(&self, action: Action) -> Result<Self, String> {
        match action {
            Action::Edit(TemplateEdit::RemoveOption(option))
                if own_decision::follows_facts(&self.scenario.template) =>
            {
                self.without_points_of(option)?.after_one(action)
            }
            _ => self.after_one(action),
        }
    }

    /// In a decision of one's own, an option's points go with it, and it may go even if it is the answer.
    fn without_points_of(&self, option: usize) -> Result<Self, String> {
        let facts = &self.scenario.template.facts;
        let mut next = self.clone();
        for fact in (0..facts.len()).rev().filter(|&fact| facts[fact].label.option == Some(option)) {
            next = next.after_one(Action::Edit(TemplateEdit::RemoveFact(fact)))?;
        }
        if next.scenario.template.correct == option {
            let another = Action::Edit(TemplateEdit::Correct(usize::from(option == 0)));
            next.scenario = next.scenario.apply(another).map_err(|problem| problem.sentence())?;
        }
        Ok(next)
    }

    fn after_one(&self, action: Action) -> Result<Self, String> {
        let mut next = self.clone();
        let mut reworded = None;
        match action {
            Action::Edit(TemplateEdit::AddFact(_)) => next.fact_ids.push(next_id(&self.fact_ids)),
            Action::Edit(TemplateEdit::RemoveFact(fact)) if fact < next.fact_ids.len() => {
                next.fact_ids.remove(fact);
            }
            Action::Edit(TemplateEdit::FactText(fact, _)) => reworded = self.fact_ids.get(fact).map(|&id| (fact, id)),
            _ => {}
        }
        if !matches!(action, Action::SetSettings(_)) {
            next.before_swap = None;
        }
        let is_an_edit = matches!(action, Action::Edit(_));
        next.scenario = match action {
            Action::Edit(TemplateEdit::Agents(agents)) => arrange::with_agents(&self.scenario, agents)?,
            action => self.scenario.apply(action).map_err(|problem| problem.sentence())?,
        };
        if is_an_edit
            && own_decision::follows_facts(&next.scenario.template)
            && let Some(answer) = own_decision::favourite(&next.scenario.template)
        {
            let follow = Action::Edit(TemplateEdit::Correct(answer));
            next.scenario = next.scenario.apply(follow).map_err(|problem| problem.sentence())?;
        }
        match reworded {
            Some((fact, id)) => {
                next.labelled_words.follow_text(id, fact, &self.scenario.template, &mut next.scenario.template)
            }
            None => next.labelled_words.forget_settled(&next.fact_ids, &next.scenario.template),
        }
        Ok(next)
    }
}

pub(super) fn next_id(ids: &[FactId]) -> FactId {
    ids.last().map_or(0, |last| last + 1)
}

pub(super) fn first_ids(scenario: &Scenario) -> Vec<FactId> {
    (0..scenario.template.facts.len() as FactId).collect()
}
