//! What one student is given. It has no field for a label, the answer, or who else holds a fact.

use super::groups::{Class, Seating};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub group: usize,
    pub seat: usize,
    pub task: String,
    pub options: Vec<String>,
    pub facts: Vec<String>,
}

/// Each student's position in the class list and sheet, group after group.
pub fn sheets(class: &Class, seating: &Seating) -> Vec<(usize, Sheet)> {
    let template = &class.template;
    let mut sheets = Vec::new();
    for (number, group) in seating.groups.iter().enumerate() {
        let deal = &seating.deals[group.deal];
        for (seat, &student) in group.students.iter().enumerate() {
            let role = seat % deal.roles;
            let held = deal.orders[role].iter().filter(|&&fact| group.is_control || deal.holders[fact].contains(role));
            let facts = held.map(|&fact| template.facts[fact].text.clone()).collect();
            sheets.push((
                student,
                Sheet { group: number, seat, task: template.task.clone(), options: template.options.clone(), facts },
            ));
        }
    }
    sheets
}
