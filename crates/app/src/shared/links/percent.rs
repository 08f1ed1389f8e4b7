//! The values in a link, escaped and unescaped.

pub(crate) fn encode(value: &str) -> String {
    let mut encoded = String::with_capacity(value.len());
    for (byte, position) in value.bytes().zip(1..) {
        // At the end of a link, a stop or a comma would be taken for the sentence's.
        let marks: &[u8] = if position < value.len() { b"-_.," } else { b"-_" };
        if byte.is_ascii_alphanumeric() || marks.contains(&byte) {
            encoded.push(char::from(byte));
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}

pub(crate) fn decode(value: &str) -> String {
    let mut pieces = value.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escaped = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(b'%'));
        bytes.extend(&piece.as_bytes()[if escaped.is_some() { 2 } else { 0 }..]);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
