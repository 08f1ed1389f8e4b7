//! What comes back from a round: students' reports, and what the teacher enters. Nothing here is ever summed in place.

use std::collections::BTreeMap;

/// One student's answers so far. It says nothing of who they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub round: usize,
    pub group: usize,
    pub seat: usize,
    /// Their own first vote, the group's decision and their own second vote.
    pub choices: [Option<usize>; 3],
    /// The places on their sheet of the facts that came up, once they have said.
    pub mentioned: Option<Vec<usize>>,
}

pub const FIRST_VOTE: usize = 0;
pub const DECISION: usize = 1;
pub const SECOND_VOTE: usize = 2;

/// A report as the teacher has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Filed {
    pub report: Report,
    /// A phone counts its changes, so that an old message never replaces a newer one. None for a code.
    pub revision: Option<u32>,
    /// When it first arrived, in milliseconds since 1970.
    pub arrived: f64,
}

/// The teacher's own entry for a group. Whatever it has stands in place of the reports.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub decision: Option<usize>,
    /// For each option, before the discussion and after. Empty until entered.
    pub votes: [Vec<usize>; 2],
    /// Fact numbers.
    pub mentioned: Option<Vec<usize>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Returns {
    /// By source: a phone's id, or a code.
    pub reports: BTreeMap<String, Filed>,
    /// By group.
    pub entries: BTreeMap<usize, Entry>,
    /// By group and seat, the source that the teacher chose where there are several.
    pub picks: BTreeMap<(usize, usize), String>,
}

impl Report {
    pub fn is_complete(&self) -> bool {
        self.choices[SECOND_VOTE].is_some()
    }

    /// Whether this could be the same student's report at an earlier moment.
    fn leads_to(&self, later: &Self) -> bool {
        self.choices.iter().zip(later.choices).all(|(own, later)| own.is_none() || *own == later)
            && (self.mentioned.is_none() || self.mentioned == later.mentioned)
    }
}

impl Returns {
    pub fn is_empty(&self) -> bool {
        self.reports.is_empty() && self.entries.values().all(|entry| *entry == Entry::default())
    }

    /// The rival reports for each group and seat, with the one that counts first: the teacher's pick, or else the earliest.
    /// A code that only repeats or completes another report is no rival of it, but two phones always are.
    pub fn claims(&self) -> BTreeMap<(usize, usize), Vec<(&str, &Filed)>> {
        let mut claims = BTreeMap::<_, Vec<(&str, &Filed)>>::new();
        let mut phones_first: Vec<_> = self.reports.iter().collect();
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
