//! A class's students, their seats and its rounds.

use std::{ops::RangeInclusive, sync::Arc};

use engine::draws::{Draws, Stream};

use super::{group_setup::GroupCondition, round::Round, seat_id::SeatId};
use crate::classes::exercises::Exercise;

pub(crate) const STUDENTS: RangeInclusive<usize> = 3..=600;
const USUAL_STUDENTS: usize = 24;
pub const SIZES: RangeInclusive<usize> = 2..=8;
/// What a report's code has room for. The last seat is left for a latecomer.
pub const MAX_SEATS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seating {
    /// In the order of the teacher's list.
    pub students: Vec<Student>,
    /// By group and seat, each student's position in that list.
    pub groups: Vec<Vec<usize>>,
    pub size: usize,
    pub seed: u32,
    /// At least one.
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    /// Empty in a class that is only counted.
    pub name: String,
    /// Their seat stays, so that nobody else moves.
    pub is_absent: bool,
}

impl Seating {
    pub fn new(exercise: Arc<Exercise>, students: usize, seed: u32) -> Self {
        let size = exercise.roles.len();
        let students = vec![Student::default(); students];
        let rounds = vec![Round::new(exercise, &[], 0, None)];
        let mut seating = Self { students, groups: Vec::new(), size, seed, rounds };
        seating.reseat(0);
        seating
    }

    /// What a new class starts with.
    pub fn usual(exercise: Arc<Exercise>, seed: u32) -> Self {
        Self::new(exercise, USUAL_STUDENTS, seed)
    }

    pub fn is_out(&self) -> bool {
        self.rounds.iter().any(|round| round.is_out)
    }

    /// As it will be once every round is out, for a comparison in which that makes no difference.
    pub fn handed_out(&self) -> Self {
        let mut seating = self.clone();
        seating.rounds.iter_mut().for_each(|round| round.is_out = true);
        seating
    }

    pub fn present(&self) -> usize {
        self.students.iter().filter(|student| !student.is_absent).count()
    }

    /// The seats of a group that have someone in them.
    pub fn taken(&self, group: usize) -> Vec<usize> {
        let seats = &self.groups[group];
        (0..seats.len()).filter(|&seat| !self.students[seats[seat]].is_absent).collect()
    }

    pub fn names(&self) -> Vec<String> {
        let named = self.students.iter().filter(|student| !student.is_absent && !student.name.is_empty());
        named.map(|student| student.name.clone()).collect()
    }

    /// A head count never takes a name off the list.
    pub fn head_counts(&self) -> RangeInclusive<usize> {
        self.names().len().max(*STUDENTS.start())..=*STUDENTS.end()
    }

    pub fn controls(&self) -> usize {
        self.rounds[0].setups.iter().filter(|setup| setup.condition == GroupCondition::Control).count()
    }

    /// The seats whose sheet nobody present has.
    pub fn orphaned(&self, round: usize) -> Vec<SeatId> {
        let mut orphaned = Vec::new();
        for (group, setup) in self.rounds[round].setups.iter().enumerate() {
            let taken = self.taken(group);
            let is_held = |hand: usize| taken.iter().any(|seat| seat % setup.hands == hand);
            if setup.condition != GroupCondition::Control && !taken.is_empty() {
                orphaned.extend((0..setup.hands).filter(|&hand| !is_held(hand)).map(|seat| SeatId { group, seat }));
            }
        }
        orphaned
    }

    /// The seats that are taken, or that have facts which would otherwise be lost.
    pub fn seats_with_sheets(&self, round: usize) -> Vec<SeatId> {
        let mut seats = self.orphaned(round);
        for group in 0..self.groups.len() {
            seats.extend(self.taken(group).into_iter().map(|seat| SeatId { group, seat }));
        }
        seats.sort_unstable();
        seats
    }

    /// Seats everyone afresh. At least one group plays the real exercise, and in a second round half get the remedy.
    pub fn reseat(&mut self, controls: usize) {
        self.students.retain(|student| !student.is_absent);
        let count = (self.students.len() / self.size).max(1);
        let draws = Draws::new(&self.rounds[0].exercise.template, self.seed);
        let shuffled = draws.order(Stream::Students, self.students.len());
        self.groups = (0..count).map(|group| shuffled.iter().copied().skip(group).step_by(count).collect()).collect();
        for round in &mut self.rounds {
            let special = if round.remedy.is_some() { count.div_ceil(2) } else { controls.min(count - 1) };
            *round = Round::new(round.exercise.clone(), &self.groups, special, round.remedy);
        }
    }

    /// Changes who is here without moving anyone. An empty name is a student who is only counted.
    /// None if the groups have no room.
    pub fn amended(&self, names: &[String]) -> Option<Self> {
        let mut next = self.clone();
        let mut newcomers = Vec::new();
        let mut free: Vec<usize> = self.groups.concat();
        free.sort_by_key(|&position| (self.students[position].is_absent, position));
        for student in &mut next.students {
            student.is_absent = true;
        }
        for name in names {
            match free.iter().position(|&position| self.students[position].name == *name) {
                Some(found) => next.students[free.remove(found)].is_absent = false,
                None => newcomers.push(Student { name: name.clone(), is_absent: false }),
            }
        }
        // A name that is corrected keeps its seat, whoever else has left.
        let mut unseated = Vec::new();
        for student in newcomers {
            let likeness = |at: &usize| likeness(&self.students[free[*at]].name, &student.name);
            let closest = (0..free.len()).rev().max_by_key(likeness);
            match closest.filter(|at| 2 * likeness(at) > student.name.chars().count()) {
                Some(at) => next.students[free.remove(at)] = student,
                None => unseated.push(student),
            }
        }
        let mut free = free.into_iter();
        for student in unseated {
            match free.next() {
                Some(position) => next.students[position] = student,
                None => {
                    let smallest = next.groups.iter_mut().min_by_key(|seats| seats.len())?;
                    if smallest.len() + 1 >= MAX_SEATS {
                        return None;
                    }
                    smallest.push(next.students.len());
                    next.students.push(student);
                }
            }
        }
        Some(next)
    }
}

/// The letters that two names share at their start and at their end.
fn likeness(first: &str, second: &str) -> usize {
    let is_same = |(own, other): &(char, char)| own.to_lowercase().eq(other.to_lowercase());
    let forwards = first.chars().zip(second.chars());
    let backwards = first.chars().rev().zip(second.chars().rev());
    forwards.take_while(is_same).count() + backwards.take_while(is_same).count()
}
