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

/// The address that a typed one means, without any fragment. None if it is not a web address.
pub fn public_address(typed: &str) -> Option<String> {
    let address = typed.trim().split('#').next()?;
    let (scheme, rest) = address.split_once("://").unwrap_or(("https", address));
    let is_web =
        ["http", "https"].contains(&scheme) && rest.starts_with(|first: char| first.is_alphanumeric() || first == '[');
    (is_web && !rest.contains(char::is_whitespace))
        .then(|| [scheme, "://", rest, if rest.contains('/') { "" } else { "/" }].concat())
}

/// Whether an address leads to the device that opens it, and so not to the teacher's machine.
pub fn is_local(address: &str) -> bool {
    let host = address.split('/').nth(2).unwrap_or_default().to_ascii_lowercase();
    let name = host.split(':').next().unwrap_or_default();
    name == "localhost"
        || name.ends_with(".localhost")
        || ["127.", "0.0.0.0", "[::1]"].iter().any(|start| host.starts_with(start))
}
