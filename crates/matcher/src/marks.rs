//! The marks that are no ordinary punctuation, such as `~~`, `<s>` and ❌. Any of them may strike a fact out.

use crate::{joining, words::unescaped};

const PUNCTUATION: &str = ".,;:!…-‐‑–—•·|/\\\"'`“”„‘’«»()[]{}*_#>+=&@%$€£₽°→。、，；：";

/// Each with its place in the text, in bytes.
pub(crate) fn odd_marks(text: &str) -> Vec<(usize, char)> {
    let (starts, characters) = unescaped(text);
    // Beside lines that begin with "+", one that begins with "-" may be removed, as in a diff.
    let has_added_line = (0..characters.len()).any(|position| opens_line(&characters, position, '+'));
    let is_odd = |&position: &usize| {
        let rest = &characters[position + 1..];
        match characters[position] {
            // As in "~40" and "<4".
            '~' | '<' if rest.first().is_some_and(char::is_ascii_digit) => false,
            '-' => has_added_line && opens_line(&characters, position, '-'),
            '<' => !joining::is_heading(&tag_name(rest)),
            mark => !mark.is_alphanumeric() && !mark.is_whitespace() && !PUNCTUATION.contains(mark),
        }
    };
    (0..characters.len()).filter(is_odd).map(|position| (starts[position], characters[position])).collect()
}

/// The sign of a number does not count.
fn opens_line(characters: &[char], position: usize, sign: char) -> bool {
    let mut before = characters[..position].iter().rev().take_while(|&&mark| mark != '\n');
    characters[position] == sign
        && !characters.get(position + 1).is_some_and(char::is_ascii_digit)
        && before.all(|mark| mark.is_whitespace())
}

fn tag_name(rest: &[char]) -> String {
    let name = rest.strip_prefix(&['/']).unwrap_or(rest).iter().take_while(|letter| letter.is_alphabetic());
    name.flat_map(|letter| letter.to_lowercase()).collect()
}
