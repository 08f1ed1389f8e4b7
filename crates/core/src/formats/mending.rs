//! Undoes what mail, chat and course software do to a link on its way.

use super::fragment::decode;

/// A mark that ends the sentence round a link, as it is typed or as a browser escapes it.
const CLOSING_MARKS: [&str; 14] = [".", ",", ";", ":", "!", "?", ")", "]", ">", "\"", "'", "%22", "%3E", "%5D"];
const ESCAPED_AMPERSANDS: [&str; 4] = ["&amp;", "&#38;", "&#x26;", "&amp%3B"];
/// Each program that a link passes through may escape it once more.
const MOST_ESCAPES: usize = 3;

/// The fragment as it was written, without its `#`.
pub(super) fn mended(fragment: &str) -> String {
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
    while let Some(shorter) = CLOSING_MARKS.iter().find_map(|mark| rest.strip_suffix(mark)) {
        rest = shorter;
    }
    // A value of nothing but marks is the link's own fault, and is reported as it stands.
    if rest.ends_with('=') { whole } else { rest }.to_owned()
}
