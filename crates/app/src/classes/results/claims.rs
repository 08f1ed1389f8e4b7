//! Which of the reports for a seat count.

use std::{cmp::Reverse, collections::BTreeMap};

use super::round_results::{FiledReport, RoundResults};
use crate::classes::groups::SeatId;

/// One student's report for a seat. A code that only repeats or completes another report is the same claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeatClaim<'a> {
    /// Where its fullest report came from.
    pub source: &'a str,
    pub filed: &'a FiledReport,
    pub counts: bool,
    first_source: &'a str,
}

impl RoundResults {
    /// Each seat's claims, the fullest and earliest first. That one counts, and so does any finished report that is
    /// known to be another student's.
    pub fn claims(&self) -> BTreeMap<SeatId, Vec<SeatClaim<'_>>> {
        let mut claims = self.gathered();
        for (seat, rivals) in &mut claims {
            let pick = self.picks.get(seat).map(String::as_str);
            rivals.sort_by_key(|SeatClaim { filed, first_source, .. }| {
                let answers = filed.report.choices.in_order().iter().flatten().count();
                let arrived = self.reports[*first_source].arrived as u64;
                (filed.is_removed, pick != Some(first_source), Reverse(answers), arrived)
            });
            let first = &rivals[0].filed.report;
            for (position, rival) in rivals.iter_mut().enumerate() {
                let report = &rival.filed.report;
                let is_neighbour = report.is_complete() && report.is_anothers(first);
                rival.counts = !rival.filed.is_removed && (position == 0 || is_neighbour);
            }
        }
        claims
    }

    fn gathered(&self) -> BTreeMap<SeatId, Vec<SeatClaim<'_>>> {
        let amending: Vec<&FiledReport> = self.reports.values().filter(|filed| filed.report.amends.is_some()).collect();
        let mut phones_first: Vec<_> =
            self.reports.iter().filter(|(_, filed)| !is_replaced(filed, &amending)).collect();
        phones_first.sort_by_key(|(_, filed)| filed.revision.is_none());
        let mut claims = BTreeMap::<SeatId, Vec<SeatClaim>>::new();
        for (source, filed) in phones_first {
            let rivals = claims.entry(filed.report.seat_id()).or_default();
            let is_same = |other: &FiledReport| {
                filed.revision.is_none()
                    && (other.report.leads_to(&filed.report) || filed.report.leads_to(&other.report))
            };
            match rivals.iter_mut().find(|rival| is_same(rival.filed)) {
                Some(rival) if rival.filed.report.leads_to(&filed.report) => {
                    *rival = SeatClaim { source, filed, ..*rival }
                }
                Some(_) => {}
                None => rivals.push(SeatClaim { source, filed, counts: false, first_source: source }),
            }
        }
        claims
    }
}

fn is_replaced(filed: &FiledReport, amending: &[&FiledReport]) -> bool {
    let own = filed.report.edition();
    let is_later = |other: &&&FiledReport| {
        !other.report.is_anothers(&filed.report)
            && other.report.amends.is_some_and(|other| other.first == own.first && other.number > own.number)
    };
    let later = || amending.iter().filter(is_later);
    // A phone replaces its own report as it arrives. So another phone's amendment is of a neighbour's equal answers.
    let is_anothers = filed.revision.is_some() && later().any(|other| other.revision.is_some());
    later().next().is_some() && !is_anothers
}
