//! What was typed in a field, as a value or as the reason why it is none. Actions take only the value.

use std::{
    fmt::{self, Display},
    ops::RangeInclusive,
};

use crate::{t, text::number::grouped};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldProblem {
    NotAWholeNumber(RangeInclusive<u32>),
}

/// Thousands may be grouped, as in "1,000" or "1 000". "1.000" means one to some and a thousand to others.
pub fn whole_number(typed: &str, range: RangeInclusive<u32>) -> Result<u32, FieldProblem> {
    let groups: Vec<&str> = typed.trim().split([',', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
    let number = groups.concat().parse().ok().filter(|_| groups.len() == 1 || is_grouped);
    number.filter(|number| range.contains(number)).ok_or(FieldProblem::NotAWholeNumber(range))
}

impl Display for FieldProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let FieldProblem::NotAWholeNumber(range) = self;
        let [least, most] = [range.start(), range.end()].map(|&end| grouped(end as usize));
        formatter.write_str(&t!("field.whole-number", least = least, most = most))
    }
}
