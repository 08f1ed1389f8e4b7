//! Numbers as people read them, and as other programs write them.

use serde_json::Value;

/// A whole number, which other programs may have written as `2.0` or `"2"`.
pub fn count(value: &Value) -> Option<u32> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse::<u32>().ok().map(f64::from))?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// "+5", "0", "-2". The minus is ASCII so that the number can be pasted into a script.
pub fn signed(value: i32) -> String {
    if value > 0 { format!("+{value}") } else { value.to_string() }
}

/// `value` to a fixed number of places, with the language's decimal mark.
pub fn decimal(value: f64, places: u32) -> String {
    fixed(value, places).replace('.', super::language().decimal)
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

/// Like [`decimal`], with a plus on positive values.
pub fn signed_decimal(value: f64, places: u32) -> String {
    let text = decimal(value, places);
    if value > 0.0 && text != decimal(0.0, places) { format!("+{text}") } else { text }
}

/// A share from 0 to 1 as a whole percentage. Only certainty shows as 0% or 100%.
pub fn percent(share: f64) -> String {
    match fixed(share * 100.0, 0).as_str() {
        "0" if share > 0.0 => "<1%".to_owned(),
        "100" if share < 1.0 => ">99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

/// "21,600".
pub fn grouped(value: usize) -> String {
    let mark = super::language().thousands;
    if value < 1000 { value.to_string() } else { format!("{}{mark}{:03}", grouped(value / 1000), value % 1000) }
}

/// A number that someone typed, with a point or a comma, to six places.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
    let millionths: u64 = format!("{whole}{fraction:0<6}").parse().ok()?;
    (fraction.len() <= 6 && whole.len() + fraction.len() > 0).then(|| millionths as f64 / 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats() {
        assert_eq!([signed(5), signed(0), signed(-2)], ["+5", "0", "-2"]);
        assert_eq!([fixed(-0.04, 1), fixed(-1.06, 2), fixed(99.96, 1)], ["0.0", "-1.06", "100.0"]);
        assert_eq!([signed_decimal(0.04, 1), signed_decimal(2.0, 1)], ["0.0", "+2.0"]);
        assert_eq!([percent(0.001), percent(0.0), percent(0.999), percent(0.5)], ["<1%", "0%", ">99%", "50%"]);
        assert_eq!(grouped(1_000_020), "1,000,020");
        assert_eq!(["0,15", "2", "", "-1", "x"].map(parse_decimal), [Some(0.15), Some(2.0), None, None, None]);
    }
}
