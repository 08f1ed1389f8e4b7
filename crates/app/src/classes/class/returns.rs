//! How a class takes in what comes back: reports, the teacher's entries and a show of hands.

use super::Class;
use crate::{
    classes::{
        groups::MAX_SEATS,
        results::{
            FiledReport, HandQuestion, IncomingReport, RoundTally, StudentReport, TeacherEntry,
            summary::{GroupResult, summarise},
        },
    },
    shared::storage::Change,
};

impl Class {
    pub fn tally(&self, round: usize) -> RoundTally {
        RoundTally::of(self.results(round), &self.round_results[round].hands)
    }

    pub fn results(&self, round: usize) -> Vec<GroupResult> {
        summarise(&self.header.seating, round, &self.round_results[round])
    }

    /// Whether a report could have come from one of this class's sheets.
    pub fn admits(&self, report: &StudentReport) -> bool {
        let Some(round) = self.header.seating.rounds.get(report.round) else { return false };
        let template = &round.exercise.template;
        report.group < round.setups.len()
            && report.seat < MAX_SEATS
            && report.choices.in_order().iter().flatten().all(|&option| option < template.options.len())
            && report.mentioned.iter().flatten().all(|&position| position < template.facts.len())
    }

    pub(super) fn enter(&mut self, round: usize, group: usize, entry: TeacherEntry) -> Option<Change> {
        if round >= self.header.seating.rounds.len() {
            return None;
        }
        self.hand_out(round);
        self.round_results[round].entries.insert(group, entry);
        Some(self.store_entry(round, group))
    }

    pub(super) fn receive(
        &mut self,
        IncomingReport { source, report, revision }: IncomingReport,
        now: f64,
    ) -> Option<Change> {
        if !self.admits(&report) {
            return None;
        }
        let round = report.round;
        let earlier = self.round_results[round].reports.get(&source);
        if earlier.is_some_and(|earlier| earlier.revision >= revision || earlier.report == report) {
            return None;
        }
        // A phone that moves to another seat is the later claim there.
        let is_same_seat = |filed: &&FiledReport| filed.report.seat_id() == report.seat_id();
        let arrived = earlier.filter(is_same_seat).map_or(now, |filed| filed.arrived);
        self.hand_out(round);
        self.round_results[round]
            .reports
            .insert(source.clone(), FiledReport { report, revision, arrived, is_removed: false });
        Some(self.store_report(round, &source))
    }

    pub(super) fn set_removed(&mut self, round: usize, source: &str, is_removed: bool) -> Option<Change> {
        self.round_results.get_mut(round)?.reports.get_mut(source)?.is_removed = is_removed;
        Some(self.store_report(round, source))
    }

    pub(super) fn count_hands(
        &mut self,
        round: usize,
        question: HandQuestion,
        option: usize,
        count: usize,
    ) -> Option<Change> {
        let options = self.header.seating.rounds.get(round)?.exercise.template.options.len();
        let hands = &mut self.round_results[round].hands;
        let mut counts = hands.get(&question).cloned().unwrap_or_default();
        counts.resize(options, 0);
        *counts.get_mut(option)? = count;
        if counts.iter().all(|&count| count == 0) {
            hands.remove(&question);
        } else {
            hands.insert(question, counts);
        }
        self.hand_out(round);
        Some(self.store_hands(round, question))
    }
}
