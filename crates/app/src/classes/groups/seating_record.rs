//! A class's students, seats and rounds, as they are stored.

use engine::{AGENTS, Choice, Holders};
use serde_json::Value;

use super::{
    group_setup::GroupSetup,
    round::{MAX_ROUNDS, Round},
    seating::{MAX_SEATS, SIZES, Seating, Student},
};
use crate::{
    classes::exercises::{Exercise, exercise_file},
    shared::files::json,
};

pub fn write(seating: &Seating) -> Value {
    let absent = (0..seating.students.len()).filter(|&place| seating.students[place].is_absent);
    json::object(vec![
        ("names", seating.students.iter().map(|student| student.name.as_str()).collect()),
        ("absent", absent.collect()),
        ("groups", seating.groups.iter().map(Vec::as_slice).collect()),
        ("size", seating.size.into()),
        ("seed", seating.seed.into()),
        ("rounds", seating.rounds.iter().map(write_round).collect()),
    ])
}

pub fn read(value: &Value) -> Option<Seating> {
    let absent = json::indexes(&value["absent"])?;
    let student = |(place, name)| Student { name, is_absent: absent.contains(&place) };
    let seating = Seating {
        students: json::strings(&value["names"]).into_iter().enumerate().map(student).collect(),
        groups: json::items(&value["groups"]).iter().map(json::indexes).collect::<Option<_>>()?,
        size: json::index(&value["size"]).filter(|size| SIZES.contains(size))?,
        seed: json::count(&value["seed"])?,
        rounds: json::items(&value["rounds"]).iter().map(read_round).collect::<Option<_>>()?,
    };
    let is_seated = |seats: &Vec<usize>| {
        (1..=MAX_SEATS).contains(&seats.len()) && seats.iter().all(|&place| place < seating.students.len())
    };
    let is_sound = (1..=MAX_ROUNDS).contains(&seating.rounds.len())
        && !seating.groups.is_empty()
        && seating.groups.iter().all(is_seated)
        && seating.rounds.iter().all(|round| round.tables.len() == seating.groups.len());
    is_sound.then_some(seating)
}

/// A built-in case is stored whole, so that its results outlast any later change to it.
fn write_round(round: &Round) -> Value {
    let table = |table: &GroupSetup| Value::from(vec![Value::from(table.condition.id()), table.hands.into()]);
    json::object(vec![
        ("exercise", exercise_file::write(&round.exercise)),
        ("case", round.exercise.case.as_deref().into()),
        ("tables", round.tables.iter().map(table).collect()),
        ("remedy", round.remedy.map(Choice::id).into()),
        ("redeal", round.redeal.as_ref().map(|all| all.iter().copied().map(write_holders).collect::<Value>()).into()),
        ("out", round.is_out.into()),
    ])
}

fn read_round(value: &Value) -> Option<Round> {
    let exercise = exercise_file::read(&value["exercise"]).ok()?;
    let table = |table: &Value| {
        let hands = json::index(&table[1]).filter(|hands| (1..=exercise.roles.len()).contains(hands))?;
        Some(GroupSetup { condition: json::choice(&table[0])?, hands })
    };
    let redeal = match value["redeal"].as_array() {
        Some(all) if all.len() != exercise.template.facts.len() => return None,
        Some(all) => Some(all.iter().map(read_holders).collect::<Option<_>>()?),
        None => None,
    };
    Some(Round {
        tables: json::items(&value["tables"]).iter().map(table).collect::<Option<_>>()?,
        exercise: Exercise { case: value["case"].as_str().map(str::to_owned), ..exercise }.into(),
        remedy: json::choice(&value["remedy"]),
        redeal,
        is_out: value["out"] == true,
    })
}

/// From 1, as in a template file.
pub fn write_holders(holders: Holders) -> Value {
    holders.agents().map(|agent| agent + 1).collect()
}

pub fn read_holders(value: &Value) -> Option<Holders> {
    let with =
        |holders: Holders, number: usize| (1..=*AGENTS.end()).contains(&number).then(|| holders.with(number - 1));
    json::indexes(value)?.into_iter().try_fold(Holders::NOBODY, with)
}
