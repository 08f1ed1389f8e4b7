//! A class of the first release, whose link held its design.

pub mod class_link;
pub mod class_record;
mod opening;
mod seating;

pub use seating::ClassDesign;

use super::{
    exercises::Exercise,
    groups::{GroupCondition, GroupSetup, Round, Seating, Student},
};
use seating::FirstGroup;

/// With the very seats and facts that it printed.
pub fn seating(class: &ClassDesign, names: &[String]) -> Seating {
    let printed = class.seating();
    let setup = |group: &FirstGroup| GroupSetup {
        condition: if group.is_control { GroupCondition::Control } else { GroupCondition::Split },
        hands: printed.deals[group.deal].roles,
    };
    let round = Round {
        exercise: Exercise::dealt(&class.template, printed.deals[0].roles, &printed.deals[0].holders).into(),
        setups: printed.groups.iter().map(setup).collect(),
        remedy: None,
        redeal: printed.deals.get(1).map(|deal| deal.holders.clone()),
        is_out: false,
    };
    // That release let a list be longer than the head count. Those names have no seat.
    let student = |position: usize| Student {
        name: names.get(position).cloned().unwrap_or_default(),
        is_absent: position >= class.students,
    };
    Seating {
        students: (0..class.students.max(names.len())).map(student).collect(),
        groups: printed.groups.into_iter().map(|group| group.students).collect(),
        size: class.size,
        seed: class.seed,
        rounds: vec![round],
    }
}
