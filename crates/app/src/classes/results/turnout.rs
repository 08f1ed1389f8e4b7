//! How much has come back. It says nothing of what anyone chose, so it can be projected.

use super::summary::GroupResult;
use crate::{
    shared::text::{list, number::grouped},
    t,
};

const GROUPS_NAMED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Turnout {
    pub students: usize,
    pub joined: usize,
    pub reported: usize,
    pub groups: usize,
    /// The groups with no decision.
    pub undecided: Vec<usize>,
}

impl Turnout {
    pub fn of(results: &[GroupResult]) -> Self {
        let total = |count: fn(&GroupResult) -> usize| results.iter().map(count).sum();
        let held = || (0..results.len()).filter(|&group| results[group].students > 0);
        Self {
            students: total(|group| group.students),
            joined: total(|group| group.joined),
            reported: total(|group| group.finished),
            groups: held().count(),
            undecided: held().filter(|&group| results[group].decision.is_none()).collect(),
        }
    }

    pub fn seated(&self) -> String {
        t!("progress.joined", count = grouped(self.joined), all = grouped(self.students))
    }

    /// Such as "52 of 60 in; group 9 missing". With no phones or codes, it counts groups.
    pub fn returned(&self) -> String {
        let count = match self.joined {
            0 => t!("progress.groups", count = self.groups - self.undecided.len(), all = self.groups),
            _ => t!("progress.students", count = grouped(self.reported), all = grouped(self.students)),
        };
        let numbers: Vec<String> = self.undecided.iter().map(|group| (group + 1).to_string()).collect();
        let missing = match numbers.len() {
            0 => return count,
            all if all == self.groups && self.joined == 0 => return count,
            1 => t!("progress.missing-one", group = numbers[0]),
            2..=GROUPS_NAMED => t!("progress.missing", groups = list(&numbers)),
            count => t!("progress.missing-many", count = count),
        };
        [count, missing].join("; ")
    }
}
