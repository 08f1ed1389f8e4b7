//! The values in a link, escaped and unescaped.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',');

pub(crate) fn encode(value: &str) -> String {
    // At the end of a link, a stop or a comma would be taken for the sentence's.
    let start = value.strip_suffix(['.', ',']).unwrap_or(value);
    let last_mark = &value[start.len()..];
    utf8_percent_encode(start, ESCAPED).chain(utf8_percent_encode(last_mark, NON_ALPHANUMERIC)).collect()
}

pub(crate) fn decode(value: &str) -> String {
    percent_decode_str(value).decode_utf8_lossy().into_owned()
}
