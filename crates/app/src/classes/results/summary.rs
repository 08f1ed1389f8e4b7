//! Each group's result, from whichever way it came back.

use engine::Holders;

use super::{
    round_results::{RoundResults, StudentReport, TeacherEntry},
    votes::{Ballot, VoteColumn, VoteCounts},
};
use crate::{
    classes::groups::{GroupCondition, GroupSetup, Round, SeatId, Seating},
    shared::report::figures::{Count, rate},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupResult {
    pub condition: GroupCondition,
    options: usize,
    /// Those on the list, and anyone else who reported.
    pub students: usize,
    /// Its seats, taken or not, since someone may have voted and left. More votes than this are not counted.
    pub most_votes: usize,
    pub joined: usize,
    /// Those whose whole report is in.
    pub finished: usize,
    /// The seats that still owe a whole report.
    pub missing: Vec<usize>,
    pub decision: Option<usize>,
    /// Its members reported different decisions, and the teacher has entered none.
    pub is_disputed: bool,
    /// The teacher's entry stands in place of something that its members reported.
    pub is_overridden: bool,
    pub votes: VoteCounts,
    /// For each fact, whether it came up. None where nobody who could know has said.
    pub mentions: Vec<Option<bool>>,
    /// For each fact, whether it is shared. None for one that nobody holds.
    pub sharing: Vec<Option<bool>>,
}

impl GroupResult {
    fn of(seating: &Seating, round: &Round, group: usize, reports: &[&StudentReport], entry: &TeacherEntry) -> Self {
        let template = &round.exercise.template;
        let setup = round.setups[group];
        let mut taken = seating.taken(group);
        taken.extend(reports.iter().map(|report| report.seat));
        taken.sort_unstable();
        taken.dedup();
        // Two students may have taken one seat.
        let students = taken.len().max(reports.len());
        let most_votes = students.max(seating.groups[group].len());
        let count = |ballot: Ballot| {
            let choosing = |option| reports.iter().filter(|report| report.choices.get(ballot) == Some(option)).count();
            let counts: Vec<usize> = (0..template.options.len()).map(choosing).collect();
            if counts.iter().all(|&count| count == 0) { Vec::new() } else { counts }
        };
        let votes = |entered: &Vec<usize>, ballot: Ballot| match entered.iter().sum::<usize>() {
            0 => count(ballot),
            sum if sum > most_votes => count(ballot),
            _ => (0..template.options.len()).map(|option| entered.get(option).copied().unwrap_or(0)).collect(),
        };
        let decisions = count(Ballot::Decision);
        let is_top = |&option: &usize| decisions.iter().filter(|&&other| other >= decisions[option]).count() == 1;
        let is_shared = |hands: Holders| (hands != Holders::NOBODY).then_some(hands.count() == setup.hands);
        let has_reported = |seat: usize| reports.iter().any(|report| report.seat == seat && report.is_complete());
        Self {
            condition: setup.condition,
            options: template.options.len(),
            students,
            most_votes,
            joined: reports.len(),
            finished: reports.iter().filter(|report| report.is_complete()).count(),
            decision: entry.decision.or_else(|| (0..decisions.len()).find(is_top)),
            is_disputed: entry.decision.is_none() && decisions.iter().filter(|&&count| count > 0).count() > 1,
            is_overridden: reports.iter().any(|report| entry.overrides(report)),
            votes: VoteCounts {
                before: votes(&entry.votes.before, Ballot::FirstVote),
                after: votes(&entry.votes.after, Ballot::SecondVote),
            },
            mentions: mentions(round, setup, reports, entry),
            sharing: round.holders(setup).into_iter().map(is_shared).collect(),
            missing: taken.into_iter().filter(|&seat| !has_reported(seat)).collect(),
        }
    }

    /// What the teacher's form shows: their own votes, even if too many, or else the reported ones.
    pub fn shown_votes(&self, entry: &TeacherEntry, column: VoteColumn) -> Vec<usize> {
        let entered = entry.votes.get(column);
        let shown = if entered.is_empty() { self.votes.get(column) } else { entered };
        shown.to_vec()
    }

    /// The column to enter after one count has changed. None if that would raise it past the group's size.
    pub fn with_vote(
        &self,
        entry: &TeacherEntry,
        column: VoteColumn,
        option: usize,
        count: usize,
    ) -> Option<Vec<usize>> {
        let mut votes = self.shown_votes(entry, column);
        votes.resize(self.options, 0);
        let is_raised = count > *votes.get(option)?;
        votes[option] = count;
        match votes.iter().sum::<usize>() {
            0 => Some(Vec::new()),
            sum => (sum <= self.most_votes || !is_raised).then_some(votes),
        }
    }

    /// With no tick left, the entry says nothing of the facts, unless it has reports to contradict.
    pub fn tick(&self, entry: &mut TeacherEntry, fact: usize, came_up: bool) {
        let is_ticked = |&other: &usize| if other == fact { came_up } else { self.mentions[other] == Some(true) };
        let ticked: Vec<usize> = (0..self.mentions.len()).filter(is_ticked).collect();
        entry.mentioned = Some(ticked).filter(|ticked| !ticked.is_empty() || self.joined > 0);
    }

    /// Of the shared facts or of the others, how many came up, out of those that are known either way.
    pub fn mentioned(&self, of_shared: bool) -> Count {
        let own = self.mentions.iter().zip(&self.sharing).filter(|(_, sharing)| **sharing == Some(of_shared));
        sum(own.filter_map(|(mention, _)| Some([usize::from((*mention)?), 1])))
    }

    /// Those who chose an option, out of all who chose: alone before, as a group, or alone after.
    pub fn chose(&self, ballot: Ballot, option: usize) -> Count {
        let votes = if ballot == Ballot::FirstVote { &self.votes.before } else { &self.votes.after };
        match ballot {
            Ballot::Decision => [usize::from(self.decision == Some(option)), usize::from(self.decision.is_some())],
            _ => [votes.get(option).copied().unwrap_or(0), votes.iter().sum()],
        }
    }
}

/// A fact came up if any of its holders says so.
fn mentions(round: &Round, setup: GroupSetup, reports: &[&StudentReport], entry: &TeacherEntry) -> Vec<Option<bool>> {
    let facts = round.exercise.template.facts.len();
    if let Some(entered) = &entry.mentioned {
        return (0..facts).map(|fact| Some(entered.contains(&fact))).collect();
    }
    let mut mentions = vec![None; facts];
    if reports.iter().all(|report| report.mentioned.is_none()) {
        return mentions;
    }
    let sheets = round.sheets(setup);
    for report in reports {
        let Some(ticked) = &report.mentioned else { continue };
        for (position, &fact) in sheets[report.seat % setup.hands].iter().enumerate() {
            mentions[fact] = mentions[fact].max(Some(ticked.contains(&position)));
        }
    }
    mentions
}

pub fn summarise(seating: &Seating, round: usize, round_results: &RoundResults) -> Vec<GroupResult> {
    let claims = round_results.claims();
    let blank = TeacherEntry::default();
    let round = &seating.rounds[round];
    let result = |group: usize| {
        let seats = SeatId { group, seat: 0 }..SeatId { group: group + 1, seat: 0 };
        let counted = claims.range(seats).flat_map(|(_, rivals)| rivals).filter(|claim| claim.counts);
        let reports: Vec<&StudentReport> = counted.map(|claim| &claim.filed.report).collect();
        GroupResult::of(seating, round, group, &reports, round_results.entries.get(&group).unwrap_or(&blank))
    };
    (0..round.setups.len()).map(result).collect()
}

/// The share of the split groups in which a fact came up, of those that said.
pub(crate) fn mention_rate(results: &[GroupResult], fact: usize) -> Option<f64> {
    let split = results.iter().filter(|group| group.condition != GroupCondition::Control);
    rate(sum(split.filter_map(|group| Some([usize::from(group.mentions[fact]?), 1]))))
}

pub fn sum(counts: impl Iterator<Item = Count>) -> Count {
    counts.fold([0, 0], |total, count| [total[0] + count[0], total[1] + count[1]])
}
