//! A student's report as a code.

use engine::MAX_OPTIONS;

use super::round_results::{AMENDMENT_BITS, Amendment, DIGEST_BITS, StudentReport};
use crate::shared::code::{self, Bits};

pub const PREFIX: &str = "HP";
const TAG_BITS: usize = 12;
/// An option, or none.
const CHOICES: usize = MAX_OPTIONS + 1;

/// The part of a class's id that its codes carry.
pub fn tag(class: u32) -> usize {
    class as usize % (1 << TAG_BITS)
}

pub fn write(class: u32, report: &StudentReport) -> String {
    let mut bits = Bits::default();
    let choices = report.choices.iter().fold(0, |all, choice| all * CHOICES + choice.map_or(0, |option| option + 1));
    for (value, width) in
        [(tag(class), TAG_BITS), (report.round, 1), (report.group, 9), (report.seat, 4), (choices, 10)]
    {
        bits.put(value, width);
    }
    if let Some(Amendment { first, number }) = report.amends {
        // Next comes 1 for ticks, 00 for none, or 01 for this. So the usual code pays nothing for it.
        [(0b01, 2), (first, DIGEST_BITS), (number, AMENDMENT_BITS)]
            .into_iter()
            .for_each(|(value, width)| bits.put(value, width));
    }
    bits.put(report.mentioned.is_some().into(), 1);
    let ticked = report.mentioned.as_deref().unwrap_or_default();
    (0..ticked.iter().max().map_or(0, |last| last + 1)).for_each(|place| bits.put(ticked.contains(&place).into(), 1));
    code::write(PREFIX, bits)
}

/// The class's tag, and the report.
pub fn read(mut bits: Bits) -> (usize, StudentReport) {
    let [tag, round, group, seat, choices, mut has_ticks] = [TAG_BITS, 1, 9, 4, 10, 1].map(|width| bits.take(width));
    let mut amends = None;
    if has_ticks == 0 && bits.take(1) == 1 {
        amends = Some(Amendment { first: bits.take(DIGEST_BITS), number: bits.take(AMENDMENT_BITS) });
        has_ticks = bits.take(1);
    }
    let choices = [CHOICES * CHOICES, CHOICES, 1].map(|unit| (choices / unit % CHOICES).checked_sub(1));
    (tag, StudentReport { round, group, seat, choices, mentioned: (has_ticks == 1).then(|| bits.ones()), amends })
}
