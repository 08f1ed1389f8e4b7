//! What was typed in a field, as a value or as the reason why it is none. Actions take only the value.

use std::{
    fmt::{self, Display},
    ops::RangeInclusive,
};

use engine::parse_decimal;

use super::text::number::grouped;
use crate::t;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldProblem {
    NotAWholeNumber(RangeInclusive<u32>),
    NotAList(RangeInclusive<u32>),
    NotAnAmount,
    /// A cap on cost needs both prices.
    NoPrice,
    /// The cap's unit has changed, and the old number would mean something else.
    NoCap,
}

const MAX_LISTED: usize = 2000;

/// Thousands may be grouped, as in "1,000" or "1 000". "1.000" means one to some and a thousand to others.
pub fn whole_number(typed: &str, range: RangeInclusive<u32>) -> Result<u32, FieldProblem> {
    let groups: Vec<&str> = typed.trim().split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let number = groups.concat().parse().ok().filter(|_| groups.len() == 1 || is_grouped);
    number.filter(|number| range.contains(number)).ok_or(FieldProblem::NotAWholeNumber(range))
}

/// Whole numbers and runs of them, such as "1-5, 17", each once.
pub fn number_list(typed: &str, range: RangeInclusive<u32>) -> Result<Vec<u32>, FieldProblem> {
    let joined = typed.replace(['–', '—'], "-").split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let number = |text: &str| text.parse().ok().filter(|number| range.contains(number));
    let mut numbers = Vec::new();
    for item in joined.split([',', ';', ' ']).filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        let fits = |(first, last): &(u32, u32)| first <= last && ((last - first) as usize) < MAX_LISTED - numbers.len();
        let (first, last) =
            number(first).zip(number(last)).filter(fits).ok_or(FieldProblem::NotAList(range.clone()))?;
        let new: Vec<u32> = (first..=last).filter(|number| !numbers.contains(number)).collect();
        numbers.extend(new);
    }
    if numbers.is_empty() { Err(FieldProblem::NotAList(range)) } else { Ok(numbers) }
}

/// A sum of money, with or without its sign. "1,000" is refused: it means one to some and a thousand to others.
pub fn amount(typed: &str) -> Result<f64, FieldProblem> {
    let bare = typed.trim_matches(|character: char| character.is_whitespace() || "$€£¥₽₹".contains(character));
    let plain = match (bare.split_once('.'), bare.split_once(',')) {
        (Some((whole, fraction)), Some(_)) => {
            format!("{}.{fraction}", whole_number(whole, 0..=u32::MAX).or(Err(FieldProblem::NotAnAmount))?)
        }
        (None, Some((whole, rest))) if whole != "0" && rest.len() == 3 => return Err(FieldProblem::NotAnAmount),
        _ => bare.to_owned(),
    };
    parse_decimal(&plain).ok_or(FieldProblem::NotAnAmount)
}

impl Display for FieldProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let end = |end: &u32| grouped(*end as usize);
        formatter.write_str(&match self {
            Self::NotAWholeNumber(range) => {
                t!("field.whole-number", least = end(range.start()), most = end(range.end()))
            }
            Self::NotAList(range) => {
                t!("field.list", least = end(range.start()), most = end(range.end()), limit = grouped(MAX_LISTED))
            }
            Self::NotAnAmount => t!("field.amount"),
            Self::NoPrice => t!("field.no-price"),
            Self::NoCap => t!("field.no-cap"),
        })
    }
}
