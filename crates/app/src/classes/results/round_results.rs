//! What comes back from a round: students' reports, and what the teacher enters. Nothing here is ever summed in place.

use std::collections::BTreeMap;

use xxhash_rust::xxh64::xxh64;

/// One student's answers so far. It says nothing of who they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StudentReport {
    pub round: usize,
    pub group: usize,
    pub seat: usize,
    /// Their own first vote, the group's decision and their own second vote.
    pub choices: [Option<usize>; 3],
    /// The places on their sheet of the facts that came up, once they have said.
    pub mentioned: Option<Vec<usize>>,
    /// Set once the student has finished and then changed an answer or their seat.
    pub amends: Option<Amendment>,
}

/// Lets a report replace earlier ones of the same student, though none says who they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amendment {
    /// The digest of the first finished report.
    pub first: usize,
    pub number: usize,
}

pub(crate) const DIGEST_BITS: usize = 24;
pub(crate) const AMENDMENT_BITS: usize = 6;

pub(crate) const FIRST_VOTE: usize = 0;
pub(crate) const DECISION: usize = 1;
pub(crate) const SECOND_VOTE: usize = 2;

/// A report as the teacher has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Filed {
    pub report: StudentReport,
    /// A phone counts its changes, so that an old message never replaces a newer one. None for a code.
    pub revision: Option<u32>,
    /// When it first arrived, in milliseconds since 1970.
    pub arrived: f64,
}

/// The teacher's own entry for a group. Whatever it has stands in place of the reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeacherEntry {
    pub decision: Option<usize>,
    /// For each option, before the discussion and after. Empty until entered.
    pub votes: [Vec<usize>; 2],
    /// Fact numbers.
    pub mentioned: Option<Vec<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoundResults {
    /// By source: a phone's id, or a code.
    pub reports: BTreeMap<String, Filed>,
    /// By group.
    pub entries: BTreeMap<usize, TeacherEntry>,
    /// By group and seat, the source that the teacher chose where there are several.
    pub picks: BTreeMap<(usize, usize), String>,
}

impl StudentReport {
    pub fn is_complete(&self) -> bool {
        self.choices[SECOND_VOTE].is_some()
    }

    /// What a report that replaces this one carries.
    pub fn next_amendment(&self) -> Amendment {
        let own = self.edition();
        Amendment { number: (own.number + 1).min((1 << AMENDMENT_BITS) - 1), ..own }
    }

    fn edition(&self) -> Amendment {
        self.amends.unwrap_or_else(|| {
            let choices = self.choices.map(|choice| choice.map_or(0, |option| option + 1));
            let numbers =
                [self.group, self.seat].into_iter().chain(choices).chain(self.mentioned.iter().flatten().copied());
            let bytes: Vec<u8> = numbers.flat_map(|number| (number as u16).to_be_bytes()).collect();
            Amendment { first: (xxh64(&bytes, 0) % (1 << DIGEST_BITS)) as usize, number: 0 }
        })
    }

    /// Whether this could be the same student's report at an earlier moment.
    fn leads_to(&self, later: &Self) -> bool {
        self.choices.iter().zip(later.choices).all(|(own, later)| own.is_none() || *own == later)
            && (self.mentioned.is_none() || self.mentioned == later.mentioned)
    }
}

impl TeacherEntry {
    /// Whether some part of a report counts for nothing beside it.
    pub fn overrides(&self, report: &StudentReport) -> bool {
        let replaces_vote =
            |(votes, moment): (&Vec<usize>, usize)| !votes.is_empty() && report.choices[moment].is_some();
        self.votes.iter().zip([FIRST_VOTE, SECOND_VOTE]).any(replaces_vote)
            || (self.mentioned.is_some() && report.mentioned.is_some())
            || self.decision.zip(report.choices[DECISION]).is_some_and(|(entered, reported)| entered != reported)
    }
}

impl RoundResults {
    pub fn is_empty(&self) -> bool {
        self.reports.is_empty() && self.entries.values().all(|entry| *entry == TeacherEntry::default())
    }

    /// The rival reports for each group and seat, with the one that counts first: the teacher's pick, or else the earliest.
    /// A code that only repeats or completes another report is no rival of it, but two phones always are.
    pub fn claims(&self) -> BTreeMap<(usize, usize), Vec<(&str, &Filed)>> {
        let mut claims = BTreeMap::<_, Vec<(&str, &Filed)>>::new();
        let amending: Vec<&Filed> = self.reports.values().filter(|filed| filed.report.amends.is_some()).collect();
        let is_replaced = |filed: &Filed| {
            let own = filed.report.edition();
            let is_later = |other: &&&Filed| {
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
            let rivals = claims.entry((filed.report.group, filed.report.seat)).or_default();
            let is_same = |other: &Filed| {
                filed.revision.is_none()
                    && (other.report.leads_to(&filed.report) || filed.report.leads_to(&other.report))
            };
            match rivals.iter_mut().find(|(_, other)| is_same(other)) {
                Some((_, other)) if other.report.leads_to(&filed.report) => *other = filed,
                Some(_) => {}
                None => rivals.push((source, filed)),
            }
        }
        for (seat, rivals) in &mut claims {
            let rank = |source: &str| {
                (self.picks.get(seat).is_none_or(|pick| pick != source), self.reports[source].arrived as u64)
            };
            rivals.sort_by_key(|(source, _)| rank(source));
        }
        claims
    }
}
