//! Where a sentence ends.

const TITLES: [&str; 6] = ["Dr", "Mr", "Mrs", "Ms", "St", "Prof"];

/// A sentence ends at a line break, or at a stop followed by a space and no small letter.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (position, mark) in text.match_indices(['.', '!', '?', '。', '\n']) {
        let after = &text[position + mark.len()..];
        let rest = if mark == "\n" { after } else { after.trim_start_matches(['"', '\'', '”', '’', '»', ')']) };
        let goes_on = mark == "."
            && (ends_in_title(&text[..position]) || rest.trim_start_matches(' ').starts_with(char::is_lowercase));
        let end = text.len() - rest.len();
        if end > start && (["\n", "。"].contains(&mark) || (rest.starts_with(char::is_whitespace) && !goes_on)) {
            sentences.push(text[start..end].trim());
            start = end;
        }
    }
    sentences.push(text[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// A title is a whole word: "VMs" does not end in one.
fn ends_in_title(text: &str) -> bool {
    let mut before_title = TITLES.iter().filter_map(|title| text.strip_suffix(title));
    before_title.any(|before| !before.ends_with(char::is_alphanumeric))
}
