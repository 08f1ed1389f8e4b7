//! A workbook's sheets, each as `{"name", "hidden", "rows": [[row number, [cells]]]}`.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, Style, Xlsx};
use serde_json::{Value, json};

const MAX_UNPACKED_BYTES: u64 = 100 << 20;
/// What a cell costs beyond its text, so that a sheet of far-apart cells counts as large too.
const CELL_BYTES: usize = 3;

/// An archive can lie about its sizes, so each part is also unpacked and counted.
pub fn check_size(bytes: &[u8]) -> Result<(), &'static str> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| "damaged")?;
    let mut bytes_left = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| "damaged")?;
        if part.size() > bytes_left {
            return Err("too-large");
        }
        let size = io::copy(&mut part.take(bytes_left + 1), &mut io::sink()).map_err(|_| "damaged")?;
        bytes_left = bytes_left.checked_sub(size).ok_or("too-large")?;
    }
    Ok(())
}

pub fn sheets(bytes: &[u8]) -> Result<Vec<Value>, &'static str> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| "damaged")?;
    // One shared string can fill any number of cells, so the text is counted again as it comes out.
    let mut bytes_left = MAX_UNPACKED_BYTES as usize;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != calamine::SheetType::WorkSheet {
            continue;
        }
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(|_| "damaged")?;
        let mut rows: Vec<(u64, Vec<String>)> = Vec::new();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| "damaged")? {
            let Some(text) = cell_text(cell.get_value(), cells.styles().get(style)) else { continue };
            let number = u64::from(cell.get_position().0) + 1;
            let column = cell.get_position().1 as usize;
            if rows.last().is_none_or(|(last, _)| *last != number) {
                rows.push((number, Vec::new()));
            }
            let Some((_, row)) = rows.last_mut() else { continue };
            let width = row.len().max(column.saturating_add(1));
            let cost = (width - row.len()).saturating_mul(CELL_BYTES).saturating_add(text.len());
            bytes_left = bytes_left.checked_sub(cost).ok_or("too-large")?;
            row.resize(width, String::new());
            row[column] = text;
        }
        sheets.push(
            json!({ "name": sheet.name, "hidden": sheet.visible != calamine::SheetVisible::Visible, "rows": rows }),
        );
    }
    Ok(sheets)
}

/// A date or an error comes out marked, since a spreadsheet may have made it from holders such as "1-3".
fn cell_text(value: &DataRef, style: Option<&Style>) -> Option<String> {
    Some(match value {
        DataRef::Empty => return None,
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => as_shown(*number as f64, style),
        DataRef::Float(number) => as_shown(*number, style),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("#DATE! {year}-{month:02}-{day:02}")
        }
        DataRef::DateTimeIso(date) => format!("#DATE! {}", date.split('T').next().unwrap_or_default()),
        DataRef::DateTime(_) | DataRef::DurationIso(_) => "#DATE!".to_owned(),
        DataRef::Error(_) => "#VALUE!".to_owned(),
    })
}

/// A number as its cell shows it: a spreadsheet keeps a typed "15%" as 0.15 and a format.
fn as_shown(number: f64, style: Option<&Style>) -> String {
    let code = style.and_then(|style| style.number_format.as_ref()).map(|format| format.format_code.as_str());
    // The general format would round a long number.
    let code = code.filter(|code| !code.eq_ignore_ascii_case("General"));
    code.and_then(|code| ssfmt::format_default(number, code).ok()).unwrap_or_else(|| number.to_string())
}
