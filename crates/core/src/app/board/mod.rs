//! A scenario with its undo history, and the rule for keeping its edits on the shelf.

mod lineage;

use std::sync::Arc;

use lineage::Lineage;

use super::{
    Stamp, arrange,
    shelf::{Shelf, ShelfEvent},
};
use crate::{
    engine::{
        history::History,
        scenario::{Action, Edit, Scenario},
        template::Template,
    },
    formats::shelf::Saved,
};

/// Stays with a fact while others are added and removed.
pub type FactId = u32;
/// Names one opening of a template, with all the edits that follow from it.
pub type LineageId = u64;

#[derive(Clone, Debug)]
struct Snapshot {
    scenario: Scenario,
    fact_ids: Vec<FactId>,
    /// A position in [`Board::lineages`].
    lineage: usize,
    /// What the lineage has on the shelf at this step. Undo and Redo put it back there.
    kept: Option<Arc<Template>>,
}

#[derive(Clone, Debug)]
pub struct Board {
    history: History<Snapshot>,
    lineages: Vec<Lineage>,
}

/// What came of an action that was not refused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Applied {
    /// False if nothing changed, or if the change went into the step of a gesture.
    pub is_new_step: bool,
    pub to_shelf: Option<ShelfEvent>,
    /// The later version that an edit replaces on the shelf, when the user has gone Back to an earlier one.
    pub superseded: Option<Arc<Template>>,
}

impl Board {
    pub fn new(scenario: Scenario, lineage: LineageId) -> Self {
        let lineages = vec![Lineage::new(lineage, scenario.template.clone())];
        let first = Snapshot { fact_ids: first_ids(&scenario), scenario, lineage: 0, kept: None };
        Self { history: History::new(first), lineages }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.history.present().scenario
    }

    pub fn fact_ids(&self) -> &[FactId] {
        &self.history.present().fact_ids
    }

    /// The id that the next added fact will get.
    pub fn next_fact_id(&self) -> FactId {
        self.fact_ids().last().map_or(0, |last| last + 1)
    }

    pub fn lineage(&self) -> LineageId {
        self.lineages[self.history.present().lineage].id
    }

    pub fn steps_taken(&self) -> usize {
        self.history.depth()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// The entry that holds the template exactly as it is on the board.
    pub fn saved<'a>(&self, shelf: &'a Shelf) -> Option<&'a Saved> {
        let template = &self.scenario().template;
        let own = self.lineages[self.history.present().lineage].entry(shelf);
        own.filter(|saved| saved.template == *template).or_else(|| shelf.holding(template))
    }

    /// Opens a link or another template, as a step that can be undone. It never changes the shelf.
    /// `returning` is the lineage that the link was made in, when the user has come Back to it.
    pub fn open(
        &mut self,
        mut scenario: Scenario,
        returning: Option<LineageId>,
        shelf: &Shelf,
        stamp: Stamp,
    ) -> Applied {
        self.catch_up(shelf);
        let present = self.history.present();
        let own = &self.lineages[present.lineage];
        let goes_on = own.is_at(&own.retitled(&scenario.template)).then_some(present.lineage);
        let known = self.lineages.iter().position(|lineage| Some(lineage.id) == returning).or(goes_on);
        let lineage = known.unwrap_or_else(|| {
            self.lineages.push(Lineage::new(returning.unwrap_or(stamp.random), scenario.template.clone()));
            self.lineages.len() - 1
        });
        scenario.template = self.lineages[lineage].retitled(&scenario.template);
        if (&scenario, lineage) == (&present.scenario, present.lineage) {
            return Applied::default();
        }
        let is_same_size = scenario.template.facts.len() == present.fact_ids.len();
        let fact_ids = if is_same_size { present.fact_ids.clone() } else { first_ids(&scenario) };
        let kept = self.lineages[lineage].version();
        Applied {
            is_new_step: self.history.record(Snapshot { scenario, fact_ids, lineage, kept }, None),
            ..Applied::default()
        }
    }

    /// Actions under one `gesture`, such as typing in a field, are one step to undo.
    pub fn act(
        &mut self,
        action: Action,
        gesture: Option<String>,
        shelf: &Shelf,
        stamp: Stamp,
    ) -> Result<Applied, String> {
        match action {
            Action::Replace(scenario) => return Ok(self.open(scenario, None, shelf, stamp)),
            // Against a rename elsewhere, this is a conflict, and both must be kept.
            Action::Edit(Edit::Title(_)) => self.recognise(shelf),
            Action::Edit(_) => self.catch_up(shelf),
            _ => {}
        }
        let mut next = self.history.present().clone();
        match action {
            Action::Edit(Edit::AddFact(_)) => next.fact_ids.push(self.next_fact_id()),
            Action::Edit(Edit::RemoveFact(fact)) if fact < next.fact_ids.len() => _ = next.fact_ids.remove(fact),
            _ => {}
        }
        next.scenario = match action {
            Action::Edit(Edit::Agents(agents)) => arrange::with_agents(&next.scenario, agents)?,
            action => next.scenario.apply(action)?,
        };
        if next.scenario == *self.scenario() {
            return Ok(Applied::default());
        }
        let (mut to_shelf, mut superseded) = (None, None);
        if next.scenario.template != self.scenario().template {
            let lineage = &mut self.lineages[next.lineage];
            let is_later = |version: &Arc<Template>| {
                ![&self.history.present().scenario.template, &next.scenario.template].contains(&version)
            };
            superseded = lineage.version().filter(is_later).filter(|version| shelf.holding(version).is_some());
            next.kept = lineage.needs_keeping(&next.scenario.template).then(|| next.scenario.template.clone());
            to_shelf = lineage.keep(next.kept.clone(), shelf, stamp);
        }
        Ok(Applied { is_new_step: self.history.record(next, gesture), to_shelf, superseded })
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Takes back all that this gesture has done so far, and leaves nothing to redo.
    pub fn abandon(&mut self, gesture: &str, shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        self.travel(&|history| history.abandon(gesture), shelf, stamp)
    }

    pub fn undo(&mut self, shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        self.travel(&History::undo, shelf, stamp)
    }

    pub fn redo(&mut self, shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        self.travel(&History::redo, shelf, stamp)
    }

    /// Follows renames on the shelf, in every step, so that no later edit or Undo brings an old name back.
    pub fn catch_up(&mut self, shelf: &Shelf) {
        self.recognise(shelf);
        for (position, lineage) in self.lineages.iter_mut().enumerate() {
            if lineage.follows_rename(shelf) {
                for step in self.history.steps_mut().filter(|step| step.lineage == position) {
                    step.scenario.template = lineage.retitled(&step.scenario.template);
                    step.kept = step.kept.as_ref().map(|kept| lineage.retitled(kept));
                }
            }
        }
    }

    /// A link does not say whether its template is a saved one. If it is, edits go to that entry.
    pub fn recognise(&mut self, shelf: &Shelf) {
        let position = self.history.present().lineage;
        if self.lineages[position].adopts_entry(shelf) {
            let kept = self.lineages[position].version();
            self.history.steps_mut().filter(|step| step.lineage == position).for_each(|step| step.kept = kept.clone());
        }
    }

    fn travel(&mut self, step: &dyn Fn(&mut History<Snapshot>), shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        self.catch_up(shelf);
        let before = self.history.present().clone();
        step(&mut self.history);
        let after = self.history.present();
        let is_an_edit = before.lineage == after.lineage && before.kept != after.kept;
        is_an_edit.then(|| self.lineages[after.lineage].keep(after.kept.clone(), shelf, stamp))?
    }
}

fn first_ids(scenario: &Scenario) -> Vec<FactId> {
    (0..scenario.template.facts.len() as FactId).collect()
}
