//! Numbers as links and files have them, in every language.

/// "+5", "0", "-2". The minus is ASCII so that the number can be pasted into a script.
pub fn signed(value: i32) -> String {
    if value > 0 { format!("+{value}") } else { value.to_string() }
}

/// `value` to a fixed number of places, never "-0.0". Links and files use this in every language.
pub fn fixed(value: f64, places: u32) -> String {
    let scale = 10_u64.pow(places);
    let scaled = (value.abs() * scale as f64).round() as u64;
    let sign = if value < 0.0 && scaled > 0 { "-" } else { "" };
    match places {
        0 => format!("{sign}{scaled}"),
        _ => format!("{sign}{}.{:02$}", scaled / scale, scaled % scale, places as usize),
    }
}

/// A number that someone typed, with a point or a comma, to six places.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
    let millionths: u64 = format!("{whole}{fraction:0<6}").parse().ok()?;
    (fraction.len() <= 6 && whole.len() + fraction.len() > 0).then(|| millionths as f64 / 1e6)
}
