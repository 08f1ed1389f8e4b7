//! A student's report as a code.

use engine::MAX_OPTIONS;

use super::round_results::{AMENDMENT_BITS, Amendment, DIGEST_BITS, MARK_BITS, StudentReport};
use crate::shared::code::{self, Bits};

pub const PREFIX: &str = "HP";
pub(crate) const TAG_BITS: usize = 12;
const ROUND_BITS: usize = 1;
const GROUP_BITS: usize = 9;
const SEAT_BITS: usize = 4;
const CHOICES_BITS: usize = 10;
/// An option, or none.
const CHOICES: usize = MAX_OPTIONS + 1;

/// What a code holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodedReport {
    /// The class's [`tag`].
    pub tag: usize,
    pub report: StudentReport,
}

/// The part of a class's id that its codes carry.
pub fn tag(class: u32) -> usize {
    class as usize % (1 << TAG_BITS)
}

pub fn write(class: u32, report: &StudentReport) -> String {
    let mut bits = Bits::default();
    let digits = report.choices.in_order().map(|choice| choice.map_or(0, |option| option + 1));
    bits.put(tag(class), TAG_BITS);
    bits.put(report.round, ROUND_BITS);
    bits.put(report.group, GROUP_BITS);
    bits.put(report.seat, SEAT_BITS);
    bits.put(digits.iter().fold(0, |all, digit| all * CHOICES + digit), CHOICES_BITS);
    // Each part that may follow has its own lead: 001 for a mark, 01 for an amendment and 1 for ticks.
    if let Some(mark) = report.mark {
        bits.put(0b001, 3);
        bits.put(mark, MARK_BITS);
    }
    if let Some(Amendment { first, number }) = report.amends {
        bits.put(0b01, 2);
        bits.put(first, DIGEST_BITS);
        bits.put(number, AMENDMENT_BITS);
    }
    bits.put(report.mentioned.is_some().into(), 1);
    let ticked = report.mentioned.as_deref().unwrap_or_default();
    let length = ticked.iter().max().map_or(0, |last| last + 1);
    for position in 0..length {
        bits.put(ticked.contains(&position).into(), 1);
    }
    code::write(PREFIX, bits)
}

pub fn read(mut bits: Bits) -> CodedReport {
    let tag = bits.take(TAG_BITS);
    let round = bits.take(ROUND_BITS);
    let group = bits.take(GROUP_BITS);
    let seat = bits.take(SEAT_BITS);
    let choices = bits.take(CHOICES_BITS);
    let choices = [CHOICES * CHOICES, CHOICES, 1].map(|unit| (choices / unit % CHOICES).checked_sub(1));
    let mut report = StudentReport { round, group, seat, choices: choices.into(), ..StudentReport::default() };
    // A lead is told by the zeros before its one.
    while let Some(zeros) = (0..3).find(|_| bits.take(1) == 1) {
        match zeros {
            2 => report.mark = Some(bits.take(MARK_BITS)),
            1 => report.amends = Some(Amendment { first: bits.take(DIGEST_BITS), number: bits.take(AMENDMENT_BITS) }),
            _ => report.mentioned = Some(std::mem::take(&mut bits).ones()),
        }
    }
    CodedReport { tag, report }
}
