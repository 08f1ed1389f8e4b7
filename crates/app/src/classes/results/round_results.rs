//! What comes back from a round: students' reports, and what the teacher enters. Nothing here is ever summed in place.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::votes::{StudentChoices, VoteCounts};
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
    /// For a seat, the source that the teacher chose where there are several.
    pub picks: BTreeMap<SeatId, String>,
}

/// One of the reports for a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatClaim<'a> {
    pub source: &'a str,
    pub filed: &'a FiledReport,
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

    fn edition(&self) -> Amendment {
        self.amends.unwrap_or_else(|| {
            let choices = self.choices.in_order().map(|choice| choice.map_or(0, |option| option + 1));
            let numbers =
                [self.group, self.seat].into_iter().chain(choices).chain(self.mentioned.iter().flatten().copied());
            let bytes: Vec<u8> = numbers.flat_map(|number| (number as u16).to_be_bytes()).collect();
            Amendment { first: (xxh64(&bytes, 0) % (1 << DIGEST_BITS)) as usize, number: 0 }
        })
    }

    /// Whether this could be the same student's report at an earlier moment.
    fn leads_to(&self, later: &Self) -> bool {
        let mut pairs = self.choices.in_order().into_iter().zip(later.choices.in_order());
        pairs.all(|(own, later)| own.is_none() || own == later)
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
        self.reports.is_empty() && self.entries.values().all(|entry| *entry == TeacherEntry::default())
    }

    /// The rival reports for each seat, with the one that counts first: the teacher's pick, or else the earliest.
    /// A code that only repeats or completes another report is no rival of it, but two phones always are.
    pub fn claims(&self) -> BTreeMap<SeatId, Vec<SeatClaim<'_>>> {
        let mut claims = BTreeMap::<SeatId, Vec<SeatClaim>>::new();
        let amending: Vec<&FiledReport> = self.reports.values().filter(|filed| filed.report.amends.is_some()).collect();
        let is_replaced = |filed: &FiledReport| {
            let own = filed.report.edition();
            let is_later = |other: &&&FiledReport| {
                other.report.amends.is_some_and(|other| other.first == own.first && other.number > own.number)
            };
            let later = || amending.iter().filter(is_later);
            // A phone replaces its own report as it arrives. So another phone's amendment is of a neighbour's equal answers.
            let is_anothers = filed.revision.is_some() && later().any(|other| other.revision.is_some());
            later().next().is_some() && !is_anothers
        };
        let mut phones_first: Vec<_> = self.reports.iter().filter(|(_, filed)| !is_replaced(filed)).collect();
        phones_first.sort_by_key(|(_, filed)| filed.revision.is_none());
        for (source, filed) in phones_first {
            let rivals = claims.entry(filed.report.seat_id()).or_default();
            let is_same = |other: &FiledReport| {
                filed.revision.is_none()
                    && (other.report.leads_to(&filed.report) || filed.report.leads_to(&other.report))
            };
            match rivals.iter_mut().find(|rival| is_same(rival.filed)) {
                Some(rival) if rival.filed.report.leads_to(&filed.report) => rival.filed = filed,
                Some(_) => {}
                None => rivals.push(SeatClaim { source, filed }),
            }
        }
        for (seat, rivals) in &mut claims {
            let pick = self.picks.get(seat).map(String::as_str);
            rivals.sort_by_key(|rival| (pick != Some(rival.source), self.reports[rival.source].arrived as u64));
        }
        claims
    }
}
