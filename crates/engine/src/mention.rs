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

/// Those of its [`mentions`] that are no part of one of `options`: "Air" is not named in "Air Pro".
pub fn mentions_apart(text: &str, name: &str, options: &[String]) -> Vec<Range<usize>> {
    let taken: Vec<Range<usize>> = options.iter().flat_map(|option| mentions(text, option.trim())).collect();
    let is_free =
        |place: &Range<usize>| !taken.iter().any(|other| other.start <= place.start && place.end <= other.end);
    mentions(text, name).into_iter().filter(is_free).collect()
}

pub(crate) fn rename(text: &mut String, earlier: &str, options: &[String], option: usize) {
    for place in mentions_apart(text, earlier, options).into_iter().rev() {
        text.replace_range(place, options[option].trim());
    }
}
