//! A student's report as a code.

use super::code::{self, Bits};
use crate::{classroom::returns::Report, engine::template::MAX_OPTIONS};

pub const PREFIX: &str = "HP";
const TAG_BITS: usize = 12;
/// An option, or none.
const CHOICES: usize = MAX_OPTIONS + 1;

/// The part of a class's id that its codes carry.
pub fn tag(class: u32) -> usize {
    class as usize % (1 << TAG_BITS)
}

pub fn write(class: u32, report: &Report) -> String {
    let mut bits = Bits::default();
    let choices = report.choices.iter().fold(0, |all, choice| all * CHOICES + choice.map_or(0, |option| option + 1));
    for (value, width) in
        [(tag(class), TAG_BITS), (report.round, 1), (report.group, 9), (report.seat, 4), (choices, 10)]
    {
        bits.put(value, width);
    }
    bits.put(report.mentioned.is_some().into(), 1);
    let ticked = report.mentioned.as_deref().unwrap_or_default();
    (0..ticked.iter().max().map_or(0, |last| last + 1)).for_each(|place| bits.put(ticked.contains(&place).into(), 1));
    code::write(PREFIX, bits)
}

/// The class's tag, and the report.
pub fn read(mut bits: Bits) -> (usize, Report) {
    let [tag, round, group, seat, choices, has_ticks] = [TAG_BITS, 1, 9, 4, 10, 1].map(|width| bits.take(width));
    let choices = [CHOICES * CHOICES, CHOICES, 1].map(|unit| (choices / unit % CHOICES).checked_sub(1));
    (tag, Report { round, group, seat, choices, mentioned: (has_ticks == 1).then(|| bits.ones()) })
}
