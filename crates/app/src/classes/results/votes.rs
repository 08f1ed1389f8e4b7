//! The three choices that each student reports, and a group's counts of votes.

use engine::choices;
use serde::{Deserialize, Serialize};

choices! {
    #[derive(PartialOrd, Ord)]
    Ballot in "ballot" {
        /// Alone, before the discussion.
        FirstVote = "before",
        /// What the group decided.
        Decision = "decision",
        /// Alone, after the discussion.
        SecondVote = "after",
    }
}

/// The option for each [`Ballot`], once the student has chosen it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[Option<usize>; 3]", into = "[Option<usize>; 3]")]
pub struct StudentChoices {
    pub first_vote: Option<usize>,
    pub decision: Option<usize>,
    pub second_vote: Option<usize>,
}

/// The votes for each option. A list is empty where there are none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct VoteCounts {
    pub before: Vec<usize>,
    pub after: Vec<usize>,
}

/// One of the lists in [`VoteCounts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoteColumn {
    Before,
    After,
}

impl StudentChoices {
    pub fn get(self, ballot: Ballot) -> Option<usize> {
        self.in_order()[ballot as usize]
    }

    pub fn set(&mut self, ballot: Ballot, option: usize) {
        match ballot {
            Ballot::FirstVote => self.first_vote = Some(option),
            Ballot::Decision => self.decision = Some(option),
            Ballot::SecondVote => self.second_vote = Some(option),
        }
    }

    /// As they are asked for, stored and put in a code.
    pub fn in_order(self) -> [Option<usize>; 3] {
        [self.first_vote, self.decision, self.second_vote]
    }
}

impl From<[Option<usize>; 3]> for StudentChoices {
    fn from([first_vote, decision, second_vote]: [Option<usize>; 3]) -> Self {
        Self { first_vote, decision, second_vote }
    }
}

impl From<StudentChoices> for [Option<usize>; 3] {
    fn from(choices: StudentChoices) -> Self {
        choices.in_order()
    }
}

impl VoteCounts {
    pub fn get(&self, column: VoteColumn) -> &[usize] {
        match column {
            VoteColumn::Before => &self.before,
            VoteColumn::After => &self.after,
        }
    }

    pub fn set(&mut self, column: VoteColumn, votes: Vec<usize>) {
        match column {
            VoteColumn::Before => self.before = votes,
            VoteColumn::After => self.after = votes,
        }
    }

    pub fn exceed(&self, voters: usize) -> bool {
        self.before.iter().sum::<usize>() > voters || self.after.iter().sum::<usize>() > voters
    }

    pub(crate) fn are_plausible(&self) -> bool {
        are_plausible(&self.before) && are_plausible(&self.after)
    }
}

/// A damaged record could hold counts whose sum overflows.
pub(crate) fn are_plausible(counts: &[usize]) -> bool {
    counts.iter().all(|&count| count < 1 << 16)
}
