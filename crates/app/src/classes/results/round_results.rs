//! What comes back from a round: students' reports, and what the teacher enters. Nothing here is ever summed in place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::{
    hands::HandCounts,
    votes::{StudentChoices, VoteCounts},
};
use crate::classes::groups::SeatId;

/// One student's answers so far. It says nothing of who they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudentReport {
    pub round: usize,
    pub group: usize,
    pub seat: usize,
    #[serde(default)]
    pub choices: StudentChoices,
    /// The positions on their sheet of the facts that came up, once they have said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentioned: Option<Vec<usize>>,
    /// Set once the student has finished and then changed an answer or their seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub amends: Option<Amendment>,
    /// Drawn by the phone, so that two students with one seat and equal answers have different codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<usize>,
}

/// Lets a report replace earlier ones of the same student, though none says who they are.
///
/// It is stored as a pair, which is read back in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "(usize, usize)")]
pub struct Amendment {
    /// The digest of the first finished report.
    pub first: usize,
    pub number: usize,
}

pub(crate) const MARK_BITS: usize = 10;
pub(crate) const DIGEST_BITS: usize = 24;
pub(crate) const AMENDMENT_BITS: usize = 6;

/// A report on its way to the teacher.
#[derive(Clone, Debug, PartialEq)]
pub struct IncomingReport {
    /// A phone's id, or the code as the phone showed it.
    pub source: String,
    pub report: StudentReport,
    /// None for a code.
    pub revision: Option<u32>,
}

/// A report as the teacher has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FiledReport {
    pub report: StudentReport,
    /// A phone counts its changes, so that an old message never replaces a newer one. None for a code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<u32>,
    /// When it first arrived, in milliseconds since 1970.
    pub arrived: f64,
    /// The teacher took it out. It is kept, so that a broker or a second paste cannot bring it back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_removed: bool,
}

/// The teacher's own entry for a group. Whatever it has stands in place of the reports.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TeacherEntry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<usize>,
    #[serde(flatten)]
    pub votes: VoteCounts,
    /// Fact numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentioned: Option<Vec<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoundResults {
    /// By source: a phone's id, or a code.
    pub reports: BTreeMap<String, FiledReport>,
    /// By group.
    pub entries: BTreeMap<usize, TeacherEntry>,
    /// For a seat, the source that a stored record puts first.
    pub picks: BTreeMap<SeatId, String>,
    pub hands: HandCounts,
}

impl From<Amendment> for (usize, usize) {
    fn from(amendment: Amendment) -> Self {
        (amendment.first, amendment.number)
    }
}

impl StudentReport {
    pub fn seat_id(&self) -> SeatId {
        SeatId { group: self.group, seat: self.seat }
    }

    pub fn is_complete(&self) -> bool {
        self.choices.second_vote.is_some()
    }

    /// What a report that replaces this one carries.
    pub fn next_amendment(&self) -> Amendment {
        let own = self.edition();
        Amendment { number: (own.number + 1).min((1 << AMENDMENT_BITS) - 1), ..own }
    }

    pub(super) fn edition(&self) -> Amendment {
        self.amends.unwrap_or_else(|| {
            let choices = self.choices.in_order().map(|choice| choice.map_or(0, |option| option + 1));
            let numbers =
                [self.group, self.seat].into_iter().chain(choices).chain(self.mentioned.iter().flatten().copied());
            let bytes: Vec<u8> = numbers.flat_map(|number| (number as u16).to_be_bytes()).collect();
            Amendment { first: (xxh64(&bytes, 0) % (1 << DIGEST_BITS)) as usize, number: 0 }
        })
    }

    /// Whether the two are known to be from different phones.
    pub(super) fn is_anothers(&self, other: &Self) -> bool {
        self.mark.zip(other.mark).is_some_and(|(own, other)| own != other)
    }

    /// Whether this could be the same student's report at an earlier moment.
    pub(super) fn leads_to(&self, later: &Self) -> bool {
        let mut pairs = self.choices.in_order().into_iter().zip(later.choices.in_order());
        !self.is_anothers(later)
            && pairs.all(|(own, later)| own.is_none() || own == later)
            && (self.mentioned.is_none() || self.mentioned == later.mentioned)
    }
}

impl TeacherEntry {
    /// Whether some part of a report counts for nothing beside it.
    pub fn overrides(&self, report: &StudentReport) -> bool {
        (!self.votes.before.is_empty() && report.choices.first_vote.is_some())
            || (!self.votes.after.is_empty() && report.choices.second_vote.is_some())
            || (self.mentioned.is_some() && report.mentioned.is_some())
            || self.decision.zip(report.choices.decision).is_some_and(|(entered, reported)| entered != reported)
    }
}

impl RoundResults {
    pub fn is_empty(&self) -> bool {
        self.reports.is_empty()
            && self.hands.is_empty()
            && self.entries.values().all(|entry| *entry == TeacherEntry::default())
    }
}
