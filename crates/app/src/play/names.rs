//! What the page calls the options and the agents.

use engine::{Place, Template};
use llm::shorten::excerpt;

use crate::{t, templates::builtin};

const LONGEST_NAME: usize = 40;

pub fn place_name(place: Place, template: &Template) -> String {
    match place {
        Place::Everyone => t!("board.everyone"),
        Place::Agent(agent) => match template.names.get(agent).filter(|name| !name.trim().is_empty()) {
            Some(name) => excerpt(name, LONGEST_NAME),
            None => t!("board.agent", number = agent + 1),
        },
        Place::Nobody => t!("board.nobody"),
    }
}

/// "Ann, Bo and Cy" is three names.
pub fn typed_names(text: &str) -> Vec<String> {
    let text = [" and ", " & ", " и "].iter().fold(text.to_owned(), |text, joint| text.replace(joint, ","));
    let names = text.split([',', ';', '\n']).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// A built-in template's firm goes by its first word. A user's option, such as "Lake District", may need every word.
pub(super) fn option_names(template: &Template) -> Vec<String> {
    let is_built_in = builtin::language(&template.id).is_some();
    let first_word = |name: &str| name.split_whitespace().next().unwrap_or_default().to_owned();
    let shorten = |name: &String| {
        let word = first_word(name);
        let is_own = template.options.iter().filter(|other| first_word(other) == word).count() == 1;
        let is_enough = is_built_in && is_own && word.chars().count() > 3;
        if is_enough && name.chars().count() > 12 { word } else { excerpt(name, LONGEST_NAME) }
    };
    template.options.iter().map(shorten).collect()
}
