//! A show of hands: the whole room's count for each option, with no word of which group a hand is in.

use std::collections::BTreeMap;

use engine::Choice;

use super::votes::Ballot;
use crate::{
    classes::groups::{GroupCondition, Seating},
    shared::text::Named,
    t,
};

/// Groups in different conditions are asked apart, since the reveal compares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HandQuestion {
    pub ballot: Ballot,
    pub condition: GroupCondition,
}

/// The hands for each option. A question with none has no entry.
pub(crate) type HandCounts = BTreeMap<HandQuestion, Vec<usize>>;

/// One row of counters on the projector.
#[derive(Clone, Debug, PartialEq)]
pub struct HandRow {
    pub question: HandQuestion,
    /// It names the groups that are asked by their numbers, and never by what they were given.
    pub title: String,
    /// The students, or for a decision the groups.
    pub voters: usize,
}

/// What to ask the room. No slide uses a control group's lone votes, so they are not asked for.
pub fn hand_rows(seating: &Seating, round: usize) -> Vec<HandRow> {
    let setups = &seating.rounds[round].setups;
    let row = |ballot: Ballot, condition: GroupCondition| {
        let groups: Vec<usize> = (0..setups.len()).filter(|&group| setups[group].condition == condition).collect();
        let title = match (groups.first()? + 1, groups.last()? + 1) {
            _ if groups.len() == setups.len() => ballot.name(),
            (first, last) if first == last => t!("hands.one-group", question = ballot.name(), group = first),
            (first, last) => t!("hands.some-groups", question = ballot.name(), first = first, last = last),
        };
        let students = groups.iter().map(|&group| seating.taken(group).len()).sum();
        let voters = if ballot == Ballot::Decision { groups.len() } else { students };
        let is_used = ballot == Ballot::Decision || condition != GroupCondition::Control;
        is_used.then_some(HandRow { question: HandQuestion { ballot, condition }, title, voters })
    };
    let rows = |&ballot: &Ballot| GroupCondition::ALL.iter().filter_map(move |&condition| row(ballot, condition));
    Ballot::ALL.iter().flat_map(rows).collect()
}
