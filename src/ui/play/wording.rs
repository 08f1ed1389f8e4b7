//! Names and colours that several parts of Play share.

use crate::{
    engine::{
        layout::Place,
        template::{Label, Role, Stance},
        trial::Case,
    },
    t,
    text::Choice,
};

pub fn place_name(place: Place) -> String {
    match place {
        Place::Everyone => t!("board.everyone"),
        Place::Agent(agent) => t!("board.agent", number = agent + 1),
        Place::Nobody => t!("board.nobody"),
    }
}

pub fn label_name(label: Label, names: &[String]) -> String {
    match label.evidence() {
        Some((option, Stance::For)) => t!("editor.for", option = names[option]),
        Some((option, Stance::Against)) => t!("editor.against", option = names[option]),
        None if label.is_known() => t!("board.irrelevant"),
        None => t!("board.no-label"),
    }
}

/// An option takes the colour of the facts that point to it.
pub fn tone_of(option: usize, case: &Case) -> &'static str {
    let role = match option {
        _ if option == case.template.correct => Role::Support,
        _ if option == case.rival => Role::Decoy,
        _ => Role::Other,
    };
    role.id()
}
