//! Changes to who is in a class and what they are given.

use std::sync::Arc;

use super::{Class, register::Register};
use crate::{
    app::Stamp,
    classroom::{
        cohort::{Cohort, SIZES, STUDENTS, Student},
        exercise::Exercise,
    },
    formats::roster::{self, Roster},
    t,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Exercise(Arc<Exercise>),
    Count(usize),
    /// An empty list keeps the head count.
    Names(Vec<String>),
    Size(usize),
    Controls(usize),
    Reshuffle,
}

impl Edit {
    /// A pasted list that can be seated.
    pub fn roster(pasted: &str) -> Result<Roster, String> {
        let roster = roster::read(pasted);
        match roster.names.len() {
            count if STUDENTS.contains(&count) || pasted.trim().is_empty() => Ok(roster),
            count => Err(t!("class.bad-count", count = count, least = STUDENTS.start(), most = STUDENTS.end())),
        }
    }

    /// Who would be present, where this is a change to that.
    fn attendance(&self, cohort: &Cohort) -> Option<Vec<String>> {
        let (mut names, count) = match self {
            Edit::Count(count) => (cohort.names(), *count),
            Edit::Names(names) if names.is_empty() => (Vec::new(), cohort.present()),
            Edit::Names(names) => (names.clone(), names.len() + still_unnamed(cohort, names)),
            _ => return None,
        };
        names.resize(count, String::new());
        Some(names)
    }

    fn changes(&self, cohort: &Cohort) -> bool {
        match self {
            Edit::Exercise(exercise) => *exercise != cohort.rounds[0].exercise,
            Edit::Count(count) => cohort.head_counts().contains(count) && *count != cohort.present(),
            Edit::Names(names) => (names.is_empty() || STUDENTS.contains(&names.len())) && *names != cohort.names(),
            Edit::Size(size) => SIZES.contains(size) && *size != cohort.size,
            Edit::Controls(controls) => *controls < cohort.groups.len() && *controls != cohort.controls(),
            Edit::Reshuffle => true,
        }
    }

    fn reseated(self, cohort: &Cohort, stamp: Stamp) -> Cohort {
        let (mut next, mut controls) = (cohort.clone(), cohort.controls());
        if let Some(names) = self.attendance(cohort) {
            next.students = names.into_iter().map(|name| Student { name, is_absent: false }).collect();
        }
        match self {
            Edit::Exercise(exercise) => {
                if exercise.roles.len() != cohort.rounds[0].exercise.roles.len() {
                    next.size = exercise.roles.len();
                }
                // A case that has been revealed is of no use a second time.
                next.rounds
                    .retain(|round| round.remedy.is_none() || round.exercise.template.id != exercise.template.id);
                next.rounds[0].exercise = exercise;
            }
            Edit::Size(size) => next.size = size,
            Edit::Controls(count) => controls = count,
            Edit::Reshuffle => next.seed = (stamp.random >> 32) as u32,
            Edit::Count(_) | Edit::Names(_) => {}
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
fn still_unnamed(cohort: &Cohort, names: &[String]) -> usize {
    let old = cohort.names();
    let is_correction = !old.is_empty() && !is_another_list(&old, names);
    if is_correction { cohort.present().saturating_sub(old.len().max(names.len())) } else { 0 }
}

impl Class {
    pub(super) fn edit(&mut self, edit: Edit, register: &Register, stamp: Stamp) {
        let cohort = self.header.cohort.clone();
        if !edit.changes(&cohort) {
            return;
        }
        let (old_names, attendance) = (cohort.names(), edit.attendance(&cohort));
        let is_another_list = attendance.as_ref().is_some_and(|names| is_another_list(&old_names, names));
        let amended =
            attendance.filter(|_| cohort.is_out() && !is_another_list).and_then(|names| cohort.amended(&names));
        if let Some(amended) = amended {
            self.header.cohort = amended.into();
        } else if cohort.is_out() || (is_another_list && !register.has_copy(self.header.id, &old_names)) {
            let hides_facts = self.header.hides_facts;
            *self = Class::new(edit.reseated(&cohort, stamp), register, stamp);
            self.header.hides_facts = hides_facts;
        } else {
            // A released link has no names, so it still means this class.
            let only_names = matches!(&edit, Edit::Names(names) if names.len() == cohort.present());
            self.header.origin = self.header.origin.take().filter(|_| only_names);
            self.header.cohort = edit.reseated(&cohort, stamp).into();
        }
    }
}
