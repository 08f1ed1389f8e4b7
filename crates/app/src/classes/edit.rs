//! Changes to who is in a class and what they are given, and when such a change makes a new class.

use std::sync::Arc;

use super::{
    exercises::Exercise,
    groups::{
        SIZES, STUDENTS, Seating, Student,
        roster::{self, Roster},
    },
};
use crate::{shared::storage::Stamp, t};

#[derive(Clone, Debug, PartialEq)]
pub enum ClassEdit {
    Exercise(Arc<Exercise>),
    Count(usize),
    /// An empty list keeps the head count.
    Names(Vec<String>),
    Size(usize),
    Controls(usize),
    Reshuffle,
}

pub(crate) enum EditEffect {
    Nothing,
    /// Sheets are out, so students come and go and nobody else moves.
    Amended(Seating),
    /// The edit would cost a list of names, or seats that students already have.
    NewClass,
    Reseated,
}

impl ClassEdit {
    /// A pasted list that can be seated.
    pub fn roster(pasted: &str) -> Result<Roster, String> {
        let roster = roster::read(pasted);
        match roster.names.len() {
            count if STUDENTS.contains(&count) || pasted.trim().is_empty() => Ok(roster),
            count => Err(t!("class.bad-count", count = count, least = STUDENTS.start(), most = STUDENTS.end())),
        }
    }

    /// `has_copy` says whether another class keeps the present names.
    pub(crate) fn effect(&self, seating: &Seating, has_copy: bool) -> EditEffect {
        if !self.changes(seating) {
            return EditEffect::Nothing;
        }
        let attendance = self.attendance(seating);
        let replaces_list = attendance.as_ref().is_some_and(|names| is_another_list(&seating.names(), names));
        if seating.is_out() {
            let amended = attendance.filter(|_| !replaces_list).and_then(|names| seating.amended(&names));
            amended.map_or(EditEffect::NewClass, EditEffect::Amended)
        } else if replaces_list && !has_copy {
            EditEffect::NewClass
        } else {
            EditEffect::Reseated
        }
    }

    /// Who would be present, where this is a change to that.
    fn attendance(&self, seating: &Seating) -> Option<Vec<String>> {
        let (mut names, count) = match self {
            ClassEdit::Count(count) => (seating.names(), *count),
            ClassEdit::Names(names) if names.is_empty() => (Vec::new(), seating.present()),
            ClassEdit::Names(names) => (names.clone(), names.len() + still_unnamed(seating, names)),
            _ => return None,
        };
        names.resize(count, String::new());
        Some(names)
    }

    fn changes(&self, seating: &Seating) -> bool {
        match self {
            ClassEdit::Exercise(exercise) => *exercise != seating.rounds[0].exercise,
            ClassEdit::Count(count) => seating.head_counts().contains(count) && *count != seating.present(),
            ClassEdit::Names(names) => {
                (names.is_empty() || STUDENTS.contains(&names.len())) && *names != seating.names()
            }
            ClassEdit::Size(size) => SIZES.contains(size) && *size != seating.size,
            ClassEdit::Controls(controls) => *controls < seating.groups.len() && *controls != seating.controls(),
            ClassEdit::Reshuffle => true,
        }
    }

    pub(crate) fn reseated(self, seating: &Seating, stamp: Stamp) -> Seating {
        let mut next = seating.clone();
        let mut controls = seating.controls();
        if let Some(names) = self.attendance(seating) {
            next.students = names.into_iter().map(|name| Student { name, is_absent: false }).collect();
        }
        match self {
            ClassEdit::Exercise(exercise) => {
                if exercise.roles.len() != seating.rounds[0].exercise.roles.len() {
                    next.size = exercise.roles.len();
                }
                // A case that has been revealed is of no use a second time.
                next.rounds
                    .retain(|round| round.remedy.is_none() || round.exercise.template.id != exercise.template.id);
                next.rounds[0].exercise = exercise;
            }
            ClassEdit::Size(size) => next.size = size,
            ClassEdit::Controls(count) => controls = count,
            ClassEdit::Reshuffle => next.seed = (stamp.random >> 32) as u32,
            ClassEdit::Count(_) | ClassEdit::Names(_) => {}
        }
        next.reseat(controls);
        next
    }
}

/// A list that drops most names is another class's, and not a correction of this one.
fn is_another_list(old: &[String], new: &[String]) -> bool {
    2 * old.iter().filter(|name| !new.contains(name)).count() > old.len()
}

/// The students who were counted beside a list stay when it is corrected, until it gains their names.
fn still_unnamed(seating: &Seating, names: &[String]) -> usize {
    let old = seating.names();
    let is_correction = !old.is_empty() && !is_another_list(&old, names);
    if is_correction { seating.present().saturating_sub(old.len().max(names.len())) } else { 0 }
}
