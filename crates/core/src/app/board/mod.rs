//! A scenario with its undo history, and the rule for keeping its edits on the shelf.
//!
//! An edit replaces only the version that it was made to. An earlier version, as Back opens it, begins a lineage of its
//! own, so that editing it leaves the later one on the shelf.

mod lineage;

use lineage::Lineage;

use super::{
    Stamp, arrange,
    shelf::{Shelf, ShelfEvent},
};
use crate::{
    engine::{
        history::History,
        scenario::{Action, Edit, Scenario},
    },
    formats::shelf::{Saved, fingerprint},
};

/// Stays with a fact while others are added and removed.
pub type FactId = u32;

#[derive(Clone, Debug)]
struct Snapshot {
    scenario: Scenario,
    fact_ids: Vec<FactId>,
    /// A position in [`Board::lineages`].
    lineage: usize,
}

#[derive(Clone, Debug)]
pub struct Board {
    history: History<Snapshot>,
    lineages: Vec<Lineage>,
    undone: Option<String>,
}

/// What came of an action that was not refused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Applied {
    /// False if nothing changed, or if the change went into the step of a gesture.
    pub is_new_step: bool,
    pub to_shelf: Option<ShelfEvent>,
}

impl Board {
    /// `undone` is what [`undone`](Self::undone) gave when the scenario's link was made.
    pub fn new(scenario: Scenario, undone: Option<String>) -> Self {
        let lineages = vec![Lineage::new(scenario.template.clone())];
        let first = Snapshot { fact_ids: first_ids(&scenario), scenario, lineage: 0 };
        Self { history: History::new(first), lineages, undone }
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

    /// The fingerprint of the edit that Undo took off the shelf to get here. The browser's history keeps it beside the
    /// link, since Back leads from here to that edit, even after a reload.
    pub fn undone(&self) -> Option<String> {
        self.undone.clone()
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

    /// Opens a link or another template, as a step that can be undone. `undone` is as in [`new`](Self::new).
    /// It changes the shelf only when it goes Back to an edit that has just been undone, which is then made again.
    pub fn open(&mut self, mut scenario: Scenario, undone: Option<String>, shelf: &Shelf, stamp: Stamp) -> Applied {
        self.catch_up(shelf);
        let present = self.history.present();
        let left = std::mem::replace(&mut self.undone, undone);
        let is_redo = left.is_some_and(|edit| edit == fingerprint(&scenario.template))
            && shelf.holding(&scenario.template).is_none();
        let mut candidates = [present.lineage].into_iter().chain((0..self.lineages.len()).rev());
        let known = candidates.find(|&lineage| is_redo || self.lineages[lineage].is_at(&scenario.template));
        let lineage = known.unwrap_or_else(|| {
            self.lineages.push(Lineage::new(scenario.template.clone()));
            self.lineages.len() - 1
        });
        scenario.template = self.lineages[lineage].retitled(&scenario.template);
        if scenario == present.scenario && lineage == present.lineage {
            return Applied::default();
        }
        let is_same_size = scenario.template.facts.len() == present.fact_ids.len();
        let fact_ids = if is_same_size { present.fact_ids.clone() } else { first_ids(&scenario) };
        let to_shelf = is_redo.then(|| self.lineages[lineage].keep(scenario.template.clone(), shelf, stamp)).flatten();
        Applied { is_new_step: self.history.record(Snapshot { scenario, fact_ids, lineage }, None), to_shelf }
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
        self.undone = None;
        let is_an_edit = next.scenario.template != self.scenario().template;
        let lineage = &mut self.lineages[next.lineage];
        let to_shelf = is_an_edit.then(|| lineage.keep(next.scenario.template.clone(), shelf, stamp)).flatten();
        Ok(Applied { is_new_step: self.history.record(next, gesture), to_shelf })
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Takes back all that this gesture has done so far, and leaves nothing to redo.
    pub fn abandon(&mut self, gesture: &str, shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        self.travel(&|history| history.abandon(gesture), shelf, stamp)
    }

    pub fn undo(&mut self, shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        let edit = self.scenario().template.clone();
        let to_shelf = self.travel(&History::undo, shelf, stamp)?;
        self.undone = Some(fingerprint(&edit));
        Some(to_shelf)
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
                }
            }
        }
    }

    /// A link does not say whether its template is a saved one. If it is, edits go to that entry.
    pub fn recognise(&mut self, shelf: &Shelf) {
        self.lineages[self.history.present().lineage].adopt_entry(shelf);
    }

    fn travel(&mut self, step: &dyn Fn(&mut History<Snapshot>), shelf: &Shelf, stamp: Stamp) -> Option<ShelfEvent> {
        self.catch_up(shelf);
        let before = self.history.present().clone();
        step(&mut self.history);
        let after = self.history.present();
        if after.scenario != before.scenario {
            self.undone = None;
        }
        let template = &after.scenario.template;
        let is_an_edit = before.lineage == after.lineage && before.scenario.template != *template;
        is_an_edit.then(|| self.lineages[after.lineage].keep(template.clone(), shelf, stamp))?
    }
}

fn first_ids(scenario: &Scenario) -> Vec<FactId> {
    (0..scenario.template.facts.len() as FactId).collect()
}
