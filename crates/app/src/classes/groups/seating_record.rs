//! A class's students, seats and rounds, as they are stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    group_setup::GroupSetup,
    round::{MAX_ROUNDS, Remedy, Round},
    seating::{MAX_SEATS, SIZES, Seating, Student},
};
use crate::classes::exercises::{Exercise, HolderNumbers, exercise_file};

#[derive(Serialize, Deserialize)]
pub struct SeatingRecord {
    names: Vec<String>,
    /// Positions among the names.
    absent: Vec<usize>,
    groups: Vec<Vec<usize>>,
    size: usize,
    seed: u32,
    rounds: Vec<RoundRecord>,
}

#[derive(Serialize, Deserialize)]
struct RoundRecord {
    /// An exercise file. A built-in case is stored whole, so that its results outlast any later change to it.
    exercise: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<String>,
    #[serde(rename = "tables")]
    setups: Vec<GroupSetup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remedy: Option<Remedy>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redeal: Option<Vec<HolderNumbers>>,
    #[serde(default)]
    out: bool,
}

impl SeatingRecord {
    pub(crate) fn of(seating: &Seating) -> Self {
        let students = &seating.students;
        Self {
            names: students.iter().map(|student| student.name.clone()).collect(),
            absent: (0..students.len()).filter(|&position| students[position].is_absent).collect(),
            groups: seating.groups.clone(),
            size: seating.size,
            seed: seating.seed,
            rounds: seating.rounds.iter().map(RoundRecord::of).collect(),
        }
    }

    /// None if its parts do not fit together.
    pub fn into_seating(self) -> Option<Seating> {
        let Self { names, absent, groups, size, seed, rounds } = self;
        let is_seated = |seats: &Vec<usize>| {
            (1..=MAX_SEATS).contains(&seats.len()) && seats.iter().all(|&position| position < names.len())
        };
        let is_sound = SIZES.contains(&size)
            && (1..=MAX_ROUNDS).contains(&rounds.len())
            && !groups.is_empty()
            && groups.iter().all(is_seated)
            && rounds.iter().all(|round| round.setups.len() == groups.len());
        let student = |(position, name)| Student { name, is_absent: absent.contains(&position) };
        let students = names.into_iter().enumerate().map(student).collect();
        let rounds = rounds.into_iter().map(RoundRecord::into_round).collect::<Option<_>>()?;
        is_sound.then_some(Seating { students, groups, size, seed, rounds })
    }
}

impl RoundRecord {
    fn of(round: &Round) -> Self {
        Self {
            exercise: exercise_file::write(&round.exercise),
            case: round.exercise.case.clone(),
            setups: round.setups.clone(),
            remedy: round.remedy,
            redeal: round.redeal.as_ref().map(|all| all.iter().copied().map(HolderNumbers).collect()),
            out: round.is_out,
        }
    }

    fn into_round(self) -> Option<Round> {
        let exercise = Exercise { case: self.case, ..exercise_file::read(&self.exercise).ok()? };
        let is_sound = self.setups.iter().all(|setup| (1..=exercise.roles.len()).contains(&setup.hands))
            && self.redeal.as_ref().is_none_or(|all| all.len() == exercise.template.facts.len());
        is_sound.then(|| Round {
            exercise: exercise.into(),
            setups: self.setups,
            remedy: self.remedy,
            redeal: self.redeal.map(|all| all.into_iter().map(|numbers| numbers.0).collect()),
            is_out: self.out,
        })
    }
}
