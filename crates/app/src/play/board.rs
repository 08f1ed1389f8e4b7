//! A scenario with its undo history, and the rule for saving its edits.
//!
//! An edit replaces only the version that it was made to. An earlier version, as Back opens it, begins an edit session
//! of its own, so that editing it leaves the later one saved.

use engine::{Action, Scenario, TemplateEdit};

use super::{
    arrange,
    board_result::BoardResult,
    edit_session::EditSession,
    history::History,
    snapshot::{FactId, Snapshot, first_ids, next_id},
};
use crate::{
    shared::storage::Stamp,
    templates::{
        SavedTemplates, TemplatesEvent,
        template_record::{SavedTemplate, fingerprint},
    },
};

#[derive(Clone, Debug)]
pub struct Board {
    history: History<Snapshot>,
    edit_sessions: Vec<EditSession>,
    undone: Option<String>,
}

/// What came of an action that was not refused.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Applied {
    /// False if nothing changed, or if the change went into the step of a gesture.
    pub is_new_step: bool,
    pub to_save: Option<TemplatesEvent>,
}

impl Board {
    /// `undone` is what [`undone`](Self::undone) gave when the scenario's link was made.
    pub fn new(scenario: Scenario, undone: Option<String>) -> Self {
        let edit_sessions = vec![EditSession::new(scenario.template.clone())];
        let fact_ids = first_ids(&scenario);
        let first = Snapshot::new(scenario, fact_ids, 0);
        Self { history: History::new(first), edit_sessions, undone }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.history.present().scenario
    }

    pub fn fact_ids(&self) -> &[FactId] {
        &self.history.present().fact_ids
    }

    /// The id that the next added fact will get.
    pub fn next_fact_id(&self) -> FactId {
        next_id(self.fact_ids())
    }

    /// The fingerprint of the edit that Undo unsaved to get here. The browser's history keeps it beside the link,
    /// since Back leads from here to that edit, even after a reload.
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
    pub fn saved<'a>(&self, saved_templates: &'a SavedTemplates) -> Option<&'a SavedTemplate> {
        let template = &self.scenario().template;
        let own = self.edit_sessions[self.history.present().edit_session].entry(saved_templates);
        own.filter(|saved| saved.template == *template).or_else(|| saved_templates.holding(template))
    }

    /// Opens a link or another template, as a step that can be undone. `undone` is as in [`new`](Self::new).
    /// It saves something only when it goes Back to an edit that has just been undone, which is then made again.
    pub fn open(
        &mut self,
        mut scenario: Scenario,
        undone: Option<String>,
        saved_templates: &SavedTemplates,
        stamp: Stamp,
    ) -> Applied {
        self.catch_up(saved_templates);
        let present = self.history.present();
        let left = std::mem::replace(&mut self.undone, undone);
        let is_redo = left.is_some_and(|edit| edit == fingerprint(&scenario.template))
            && saved_templates.holding(&scenario.template).is_none();
        let mut candidates = [present.edit_session].into_iter().chain((0..self.edit_sessions.len()).rev());
        let known =
            candidates.find(|&edit_session| is_redo || self.edit_sessions[edit_session].is_at(&scenario.template));
        let edit_session = known.unwrap_or_else(|| {
            self.edit_sessions.push(EditSession::new(scenario.template.clone()));
            self.edit_sessions.len() - 1
        });
        scenario.template = self.edit_sessions[edit_session].retitled(&scenario.template);
        if scenario == present.scenario && edit_session == present.edit_session {
            return Applied::default();
        }
        let is_same_size = scenario.template.facts.len() == present.fact_ids.len();
        let fact_ids = if is_same_size { present.fact_ids.clone() } else { first_ids(&scenario) };
        let to_save = if is_redo {
            self.edit_sessions[edit_session].keep(scenario.template.clone(), saved_templates, stamp)
        } else {
            None
        };
        Applied { is_new_step: self.history.record(Snapshot::new(scenario, fact_ids, edit_session), None), to_save }
    }

    /// Actions under one `gesture`, such as typing in a field, are one step to undo.
    pub fn act(
        &mut self,
        action: Action,
        gesture: Option<String>,
        saved_templates: &SavedTemplates,
        stamp: Stamp,
    ) -> Result<Applied, String> {
        match action {
            Action::Replace(scenario) => return Ok(self.open(scenario, None, saved_templates, stamp)),
            // Against a rename elsewhere, this is a conflict, and both must be kept.
            Action::Edit(TemplateEdit::Title(_)) => self.recognise(saved_templates),
            Action::Edit(_) => self.catch_up(saved_templates),
            _ => {}
        }
        let next = self.history.present().after(action)?;
        if next.scenario == *self.scenario() {
            return Ok(Applied::default());
        }
        self.undone = None;
        let is_an_edit = next.scenario.template != self.scenario().template;
        let edit_session = &mut self.edit_sessions[next.edit_session];
        let to_save =
            if is_an_edit { edit_session.keep(next.scenario.template.clone(), saved_templates, stamp) } else { None };
        Ok(Applied { is_new_step: self.history.record(next, gesture), to_save })
    }

    /// Support and decoys trade places. A second swap brings back the very layout that the first one replaced.
    pub fn swap(&mut self) {
        let mut next = self.history.present().clone();
        let back = next.before_swap.take();
        let layout = back.unwrap_or_else(|| arrange::swapped(&BoardResult::by_rule(&next.scenario)));
        next.before_swap = Some(std::mem::replace(&mut next.scenario.layout, layout));
        self.undone = None;
        self.history.record(next, None);
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Takes back all that this gesture has done so far, and leaves nothing to redo.
    pub fn abandon(&mut self, gesture: &str, saved_templates: &SavedTemplates, stamp: Stamp) -> Option<TemplatesEvent> {
        self.travel(&|history| history.abandon(gesture), saved_templates, stamp)
    }

    pub fn undo(&mut self, saved_templates: &SavedTemplates, stamp: Stamp) -> Option<TemplatesEvent> {
        let edit = self.scenario().template.clone();
        let to_save = self.travel(&History::undo, saved_templates, stamp)?;
        self.undone = Some(fingerprint(&edit));
        Some(to_save)
    }

    pub fn redo(&mut self, saved_templates: &SavedTemplates, stamp: Stamp) -> Option<TemplatesEvent> {
        self.travel(&History::redo, saved_templates, stamp)
    }

    /// Follows renames of saved templates, in every step, so that no later edit or Undo brings an old name back.
    pub fn catch_up(&mut self, saved_templates: &SavedTemplates) {
        self.recognise(saved_templates);
        for (position, edit_session) in self.edit_sessions.iter_mut().enumerate() {
            if edit_session.follows_rename(saved_templates) {
                for step in self.history.steps_mut().filter(|step| step.edit_session == position) {
                    step.scenario.template = edit_session.retitled(&step.scenario.template);
                }
            }
        }
    }

    /// A link does not say whether its template is a saved one. If it is, edits go to that entry.
    pub fn recognise(&mut self, saved_templates: &SavedTemplates) {
        self.edit_sessions[self.history.present().edit_session].adopt_entry(saved_templates);
    }

    fn travel(
        &mut self,
        step: &dyn Fn(&mut History<Snapshot>),
        saved_templates: &SavedTemplates,
        stamp: Stamp,
    ) -> Option<TemplatesEvent> {
        self.catch_up(saved_templates);
        let before = self.history.present().clone();
        step(&mut self.history);
        let after = self.history.present();
        if after.scenario != before.scenario {
            self.undone = None;
        }
        let template = &after.scenario.template;
        let is_an_edit = before.edit_session == after.edit_session && before.scenario.template != *template;
        if !is_an_edit {
            return None;
        }
        self.edit_sessions[after.edit_session].keep(template.clone(), saved_templates, stamp)
    }
}
