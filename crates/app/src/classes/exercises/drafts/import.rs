//! An import on its way: the parts are placed, the open questions answered, and then the sheets looked over.

use serde::{Deserialize, Serialize};

use super::{
    draft::{Draft, DraftFact},
    reading::DraftReading,
    source::Source,
};
use crate::{
    classes::{exercises::exercise::Exercise, stored::to_json},
    shared::{
        choosing::Answer,
        files::{Content, json},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImportStep {
    Places,
    #[default]
    Details,
    Sheets,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExerciseImport {
    pub step: ImportStep,
    /// The teacher's corrections. The other parts follow their suggestions.
    pub answer: Answer,
    /// What the file had that was passed over.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub draft: Draft,
    /// None if it has no parts to place.
    text: Option<String>,
    /// The corrections that the draft was made with.
    confirmed: Option<Answer>,
}

impl ExerciseImport {
    pub fn begin(content: &Content) -> Result<Self, String> {
        let Source { text, mut notes } = Source::of(content)?;
        let reading = DraftReading::of(&text, &Answer::default())?;
        if reading.question.is_some() {
            return Ok(Self { step: ImportStep::Places, text: Some(text), notes, ..Self::default() });
        }
        notes.extend(reading.notes);
        Ok(Self { draft: reading.draft?, notes, ..Self::default() })
    }

    pub fn revising(exercise: &Exercise) -> Self {
        Self { draft: Draft::of(exercise), ..Self::default() }
    }

    pub fn has_places(&self) -> bool {
        self.text.is_some()
    }

    pub fn reading(&self) -> Result<DraftReading, String> {
        self.read_with(&self.answer)
    }

    fn read_with(&self, answer: &Answer) -> Result<DraftReading, String> {
        DraftReading::of(self.text.as_deref().unwrap_or_default(), answer)
    }

    /// Whether confirming would make an earlier draft again, and so undo edits to its texts.
    pub fn would_reread(&self) -> bool {
        self.confirmed.as_ref().is_some_and(|confirmed| *confirmed != self.answer)
    }

    /// Takes the places as they stand.
    pub fn confirm(&mut self) -> Result<(), String> {
        if self.confirmed.as_ref() != Some(&self.answer) {
            let mut draft = self.reading()?.draft?;
            if let Some(confirmed) = &self.confirmed {
                keep_edits(&mut draft, &self.read_with(confirmed)?.draft?, &self.draft);
            }
            self.draft = draft;
            self.confirmed = Some(self.answer.clone());
        }
        self.step = ImportStep::Details;
        Ok(())
    }

    pub fn write(&self) -> String {
        let mut value = self.draft.write();
        value["import"] = to_json(self);
        value.to_string()
    }

    pub fn read(kept: &str) -> Option<Self> {
        let value = json::parse(kept).ok()?;
        Some(Self { draft: Draft::read(&value), ..Self::deserialize(&value["import"]).unwrap_or_default() })
    }
}

/// Gives a new reading the teacher's edits to an earlier one, wherever the two readings agree.
///
/// Where they differ the new one stands, since an edited text may hold what has since been marked as the teacher's.
fn keep_edits(new: &mut Draft, earlier: &Draft, edited: &Draft) {
    fn keep<T: Clone + PartialEq>(new: &mut T, earlier: &T, edited: &T) {
        if new == earlier {
            new.clone_from(edited);
        }
    }
    keep(&mut new.title, &earlier.title, &edited.title);
    keep(&mut new.task, &earlier.task, &edited.task);
    keep(&mut new.story, &earlier.story, &edited.story);
    keep(&mut new.correct, &earlier.correct, &edited.correct);
    new.released.clone_from(&edited.released);
    if (&new.options, &new.roles, &new.facts) == (&earlier.options, &earlier.roles, &earlier.facts) {
        (new.options, new.roles, new.facts) = (edited.options.clone(), edited.roles.clone(), edited.facts.clone());
        return;
    }
    // Holders go by position, so they last only while the roles do.
    let has_same_roles = new.roles == earlier.roles && new.roles.len() == edited.roles.len();
    if has_same_roles {
        new.roles.clone_from(&edited.roles);
    }
    for fact in &mut new.facts {
        let versions = |draft: &Draft| -> Vec<DraftFact> {
            draft.facts.iter().filter(|other| other.text == fact.text).cloned().collect()
        };
        if let ([earlier], [edited]) = (&versions(earlier)[..], &versions(edited)[..]) {
            keep(&mut fact.option, &earlier.option, &edited.option);
            keep(&mut fact.lean, &earlier.lean, &edited.lean);
            keep(&mut fact.holders, &earlier.holders, if has_same_roles { &edited.holders } else { &earlier.holders });
        }
    }
    if new.options == earlier.options {
        new.set_options(edited.options.clone());
    }
}
