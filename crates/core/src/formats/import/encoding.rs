//! Bytes as text: UTF-8, UTF-16, Windows-1251 or Windows-1252.

use crate::t;

/// Windows-1251 from 0x80 to 0xBF. The letters after that are in Unicode's order.
const WINDOWS_1251: &str = "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{98}™љ›њќћџ\u{a0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{ad}®Ї°±Ііґµ¶·ё№є»јЅѕї";
/// Windows-1252 from 0x80 to 0x9F. The rest is Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// The text, and the encoding's name if it had to be guessed.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<&'static str>), String> {
    let zeros = |offset: usize| bytes.iter().skip(offset).step_by(2).take(64).filter(|&&byte| byte == 0).count();
    let unicode = match bytes {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(t!("import.old-excel")),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ if zeros(0) == 0 && zeros(1) > 3 => utf16(bytes, u16::from_le_bytes)?,
        _ if zeros(1) == 0 && zeros(0) > 3 => utf16(bytes, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(t!("import.not-text")),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(error) => return windows(bytes, error.valid_up_to()),
        },
    };
    if unicode.contains('\0') { Err(t!("import.not-text")) } else { Ok((unicode, None)) }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok().filter(|_| odd.is_empty()).ok_or_else(|| t!("import.not-text"))
}

fn windows(bytes: &[u8], first_invalid: usize) -> Result<(String, Option<&'static str>), String> {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    // Real Windows text is rarely valid UTF-8 by chance. More than that means a mixture, and no one reading is right.
    if valid * 4 > invalid {
        return Err(t!("import.mixed-encoding", line = bytes[..first_invalid].split(|&byte| byte == b'\n').count()));
    }

    // A Cyrillic word is all high bytes, while a Western one has an accent here and there.
    let is_high = |byte: u8| byte >= 0xc0;
    let pairs = |test: &dyn Fn(u8, u8) -> bool| {
        bytes.windows(2).filter(|pair| test(pair[0], pair[1]) || test(pair[1], pair[0])).count()
    };
    let is_cyrillic = pairs(&|one, other| is_high(one) && is_high(other))
        > pairs(&|one, other| is_high(one) && other.is_ascii_alphabetic());
    let (name, table) = if is_cyrillic { ("Windows-1251", WINDOWS_1251) } else { ("Windows-1252", WINDOWS_1252) };
    let table: Vec<char> = table.chars().collect();
    let character = |&byte: &u8| match byte.checked_sub(0x80).map(|high| table.get(usize::from(high))) {
        Some(Some(&listed)) => listed,
        Some(None) if is_cyrillic => char::from_u32(0x350 + u32::from(byte)).unwrap_or_default(),
        _ => char::from(byte),
    };
    Ok((bytes.iter().map(character).collect(), Some(name)))
}
