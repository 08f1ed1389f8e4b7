//! What agent frameworks print in a terminal. Each has marks of its own, and one's marks mean nothing in another's text.

mod formats;
mod turns;

use super::entries::Entries;

/// None for a text that no known framework printed.
pub(super) fn read(text: &str) -> Option<Entries> {
    let readers =
        [formats::chatdev, formats::autogen, formats::langchain, formats::ag2_classic, formats::crewai, formats::camel];
    readers.iter().find_map(|read| read(text))
}
