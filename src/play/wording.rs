//! Names and colours that several parts of Play share.

use app::t;
use engine::{Case, Choice, Place, Role};

pub fn place_name(place: Place) -> String {
    match place {
        Place::Everyone => t!("board.everyone"),
        Place::Agent(agent) => t!("board.agent", number = agent + 1),
        Place::Nobody => t!("board.nobody"),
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
