//! Numbers as people read them, and as other programs write them.

use engine::fixed;

use super::messages::language;

/// `value` to a fixed number of places, with the language's decimal mark.
pub fn decimal(value: f64, places: u32) -> String {
    fixed(value, places).replace('.', language().decimal)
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
    let mark = language().thousands;
    if value < 1000 { value.to_string() } else { format!("{}{mark}{:03}", grouped(value / 1000), value % 1000) }
}

#[cfg(test)]
mod tests {
    use engine::{parse_decimal, signed};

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
