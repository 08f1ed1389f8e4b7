//! Undoes what mail, chat and course software do to a link on its way.

use super::percent::decode;

/// The ASCII marks that end the sentence round a link, as they are typed or as a browser escapes them.
const CLOSING_MARKS: [&str; 16] =
    [".", ",", ";", ":", "!", "?", ")", "]", ">", "\"", "'", " ", "%20", "%22", "%3E", "%5D"];
const ESCAPED_AMPERSANDS: [&str; 4] = ["&amp;", "&#38;", "&#x26;", "&amp%3B"];
/// Each program that a link passes through may escape it once more.
const MOST_ESCAPES: usize = 3;

/// The fragment as it was written, without its `#`.
pub(crate) fn mended(fragment: &str) -> String {
    let mut text = fragment.trim().to_owned();
    for _ in 0..MOST_ESCAPES {
        // Any link with a key has a plain `=`, unless all of it was escaped.
        if !text.contains('=') {
            text = decode(&text);
        }
        for escaped in ESCAPED_AMPERSANDS {
            text = text.replace(escaped, "&");
        }
    }
    // `%23` is what `encodeURIComponent` makes of the `#`, when something has put a new one before it.
    let whole = text.trim_start_matches('#').trim_start_matches("%23");
    let mut rest = whole;
    while let Some(shorter) = without_closing_mark(rest) {
        rest = shorter;
    }
    // A value of nothing but marks is the link's own fault, and is reported as it stands.
    if rest.ends_with('=') { whole } else { rest }.to_owned()
}

/// Outside ASCII, a mark is whatever is neither a letter nor a digit, such as `»`, `”` or `。`.
fn without_closing_mark(text: &str) -> Option<&str> {
    let is_mark = |last: char| !last.is_ascii() && !last.is_alphanumeric();
    // A browser escapes such a character as two to four bytes.
    let escaped = |bytes: usize| {
        let (rest, tail) = text.split_at_checked(text.len().checked_sub("%00".len() * bytes)?)?;
        decode(tail).parse().is_ok_and(is_mark).then_some(rest)
    };
    let plain = CLOSING_MARKS.iter().find_map(|mark| text.strip_suffix(mark)).or(text.strip_suffix(is_mark));
    plain.or_else(|| (2..=4).find_map(escaped))
}
