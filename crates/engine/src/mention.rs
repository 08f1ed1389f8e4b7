//! Where a text names an option.

use std::ops::Range;

/// Each place where `name` stands as whole words: "A" is no name in "Always".
pub fn mentions(text: &str, name: &str) -> Vec<Range<usize>> {
    let is_whole = |place: &Range<usize>| {
        !text[..place.start].ends_with(char::is_alphanumeric) && !text[place.end..].starts_with(char::is_alphanumeric)
    };
    let places = text.match_indices(name).map(|(start, found)| start..start + found.len());
    places.filter(|place| !place.is_empty() && is_whole(place)).collect()
}

pub(crate) fn rename(text: &mut String, old: &str, new: &str) {
    for place in mentions(text, old).into_iter().rev() {
        text.replace_range(place, new);
    }
}
