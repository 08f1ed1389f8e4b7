//! Turns a user's file into JSON, which the app reads as `Content`.

mod document;
mod workbook;

use std::io::Cursor;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use serde_json::{Value, json};

const ZIP_START: &[u8] = b"PK\x03\x04";
const OLD_EXCEL_START: &[u8] = &[0xd0, 0xcf, 0x11, 0xe0];
const OTHER_STARTS: [&[u8]; 2] = [b"%PDF-", b"{\\rtf"];
/// What marks OpenDocument, PowerPoint and Apple's formats.
const OTHER_PARTS: [&str; 3] = ["content.xml", "ppt/presentation.xml", "Index/Document.iwa"];

/// One of `{"text": {"text", "encoding"}}`, `{"sheets": […]}` and `{"error": id}`.
pub fn read(bytes: &[u8]) -> String {
    content(bytes).unwrap_or_else(|error| json!({ "error": error })).to_string()
}

fn content(bytes: &[u8]) -> Result<Value, &'static str> {
    if bytes.starts_with(ZIP_START) {
        return archived(bytes);
    }
    if OTHER_STARTS.iter().any(|start| bytes.starts_with(start)) {
        return Err("other-format");
    }
    if bytes.starts_with(OLD_EXCEL_START) {
        return Err("old-excel");
    }
    // Guessing takes a second for a large file.
    let likeliest = if str::from_utf8(bytes).is_ok() { UTF_8 } else { guess(bytes) };
    let (text, encoding, is_damaged) = likeliest.decode(bytes);
    if is_damaged || text.contains('\0') {
        return Err("not-text");
    }
    Ok(json!({ "text": { "text": text, "encoding": encoding.name() } }))
}

fn archived(bytes: &[u8]) -> Result<Value, &'static str> {
    workbook::check_size(bytes)?;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| "damaged")?;
    if OTHER_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
        return Err("other-format");
    }
    Ok(match archive.by_name(document::PART) {
        Ok(part) => json!({ "text": { "text": document::read(part).ok_or("damaged")?, "encoding": UTF_8.name() } }),
        Err(_) => json!({ "sheets": workbook::sheets(bytes)? }),
    })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without this hint it takes "£40" for the Polish "Ł40".
    let has_pounds = bytes.windows(2).any(|pair| pair[0] == 0xa3 && pair[1].is_ascii_digit());
    detector.guess(has_pounds.then_some(&b"uk"[..]), Utf8Detection::Deny)
}
