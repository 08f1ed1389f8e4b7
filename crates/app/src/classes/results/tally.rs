//! A round's counts, from the groups' results and from any show of hands.

use super::{
    hands::{HandCounts, HandQuestion},
    summary::{GroupResult, sum},
};
use crate::{classes::groups::GroupCondition, shared::report::figures::Count};

#[derive(Clone, Debug, PartialEq)]
pub struct RoundTally {
    pub groups: Vec<GroupResult>,
    pub hands: HandCounts,
}

impl RoundTally {
    /// A stray hand must not hide the reports of many, so a row of hands counts only if it has at least as many voters.
    pub(crate) fn of(groups: Vec<GroupResult>, counted: &HandCounts) -> Self {
        let by_groups = Self { groups, hands: HandCounts::new() };
        let mut hands = counted.clone();
        hands.retain(|&question, counts| {
            let [_, reported] = by_groups.chose(question, 0);
            counts.iter().sum::<usize>() >= reported
        });
        Self { hands, ..by_groups }
    }

    /// Those who chose an option, out of all who chose. A show of hands stands in place of the groups' own results.
    pub fn chose(&self, question: HandQuestion, option: usize) -> Count {
        match self.hands.get(&question) {
            Some(hands) => [hands.get(option).copied().unwrap_or(0), hands.iter().sum()],
            None => sum(self.given(question.condition).map(|group| group.chose(question.ballot, option))),
        }
    }

    pub fn given(&self, condition: GroupCondition) -> impl Iterator<Item = &GroupResult> {
        self.groups.iter().filter(move |group| group.condition == condition)
    }
}
