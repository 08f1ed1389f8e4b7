//! A class of the first release, whose link held its design.

pub mod class_link;
pub mod class_record;
pub mod seating;

use seating::{ClassDesign, Group};

use crate::classroom::{
    cohort::{Cohort, Student},
    exercise::Exercise,
    round::{Condition, Round, Table},
};

/// With the very seats and facts that it printed.
pub fn cohort(class: &ClassDesign, names: &[String]) -> Cohort {
    let seating = class.seating();
    let table = |group: &Group| Table {
        condition: if group.is_control { Condition::Control } else { Condition::Split },
        hands: seating.deals[group.deal].roles,
    };
    let round = Round {
        exercise: Exercise::dealt(&class.template, seating.deals[0].roles, &seating.deals[0].holders).into(),
        tables: seating.groups.iter().map(table).collect(),
        remedy: None,
        redeal: seating.deals.get(1).map(|deal| deal.holders.clone()),
        is_out: false,
    };
    // That release let a list be longer than the head count. Those names have no seat.
    let student = |place: usize| Student {
        name: names.get(place).cloned().unwrap_or_default(),
        is_absent: place >= class.students,
    };
    Cohort {
        students: (0..class.students.max(names.len())).map(student).collect(),
        groups: seating.groups.into_iter().map(|group| group.students).collect(),
        size: class.size,
        seed: class.seed,
        rounds: vec![round],
    }
}
