//! A link as a QR code, drawn as one SVG path.

use std::fmt::Write;

use qrcodegen::{Mask, QrCode, QrCodeEcc, QrSegment, Version};

/// About the least that phones read from paper.
pub const MODULE_MILLIMETRES: f64 = 0.44;
/// 145 modules a side, or 67 mm on paper with the quiet zone.
const LARGEST_VERSION: u8 = 32;
const QUIET_ZONE: i32 = 4;

pub struct Code {
    /// In modules, with the quiet zone.
    pub side: i32,
    /// To be stroked one unit wide.
    pub path: String,
}

/// None if the link is too long for a code that scans.
pub fn code(link: &str) -> Option<Code> {
    // A compressed link has no pattern for a mask to break up, and trying all eight would take most of the time.
    let segments = [QrSegment::make_bytes(link.as_bytes())];
    let mask = Some(Mask::new(2));
    let code = QrCode::encode_segments_advanced(
        &segments,
        QrCodeEcc::Low,
        Version::MIN,
        Version::new(LARGEST_VERSION),
        mask,
        true,
    )
    .ok()?;
    let mut path = String::new();
    for row in 0..code.size() {
        _ = write!(path, "M{QUIET_ZONE} {}.5", row + QUIET_ZONE);
        let mut column = 0;
        let mut pen = 0;
        while column < code.size() {
            let start = column;
            while code.get_module(column, row) {
                column += 1;
            }
            if column > start {
                push_step(&mut path, 'm', start - pen);
                path += " 0";
                push_step(&mut path, 'h', column - start);
                pen = column;
            }
            column += 1;
        }
    }
    Some(Code { side: code.size() + 2 * QUIET_ZONE, path })
}

/// Nearly every step has one digit, and there are thousands in a code.
fn push_step(path: &mut String, command: char, length: i32) {
    path.push(command);
    match char::from_digit(length as u32, 10) {
        Some(digit) => path.push(digit),
        None => *path += &length.to_string(),
    }
}
