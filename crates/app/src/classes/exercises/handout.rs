//! An exercise as students may have it. It has no field for a stance, the answer or a student's name.

use engine::Holders;
use serde::{Deserialize, Serialize};

use super::{exercise::RoleBriefing, holder_numbers::HolderNumbers};
use crate::classes::groups::GroupSetup;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handout {
    #[serde(default)]
    pub story: String,
    pub task: String,
    pub options: Vec<String>,
    pub roles: Vec<RoleBriefing>,
    /// In the order of every sheet.
    pub clues: Vec<Clue>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "ClueRecord", from = "ClueRecord")]
pub struct Clue {
    pub text: String,
    pub option: Option<usize>,
    pub roles: Holders,
    /// See `Round::redeal`.
    pub redealt: Option<Holders>,
}

/// A [`Clue`]'s fields as a list, which keeps a link short.
#[derive(Serialize, Deserialize)]
struct ClueRecord(
    String,
    Option<usize>,
    HolderNumbers,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<HolderNumbers>,
);

/// The facts under one heading of a sheet.
pub struct OptionFacts<'a> {
    /// None for the facts about no option.
    pub option: Option<&'a str>,
    pub positions: Vec<usize>,
}

impl Handout {
    /// What one seat is given: a handout in which everyone has the same.
    pub fn for_seat(&self, setup: GroupSetup, seat: usize) -> Self {
        let is_short = setup.hands < self.roles.len();
        let hands = |clue: &Clue| clue.redealt.filter(|_| is_short).unwrap_or_else(|| setup.fold(clue.roles));
        let own = |clue: &Clue| Clue { roles: Holders::everyone(8), redealt: None, ..clue.clone() };
        Self {
            story: self.story.clone(),
            task: self.task.clone(),
            options: self.options.clone(),
            roles: vec![self.role(setup, seat)],
            clues: self.clues.iter().filter(|clue| setup.gives(seat, hands(clue))).map(own).collect(),
        }
    }

    /// A seat's role. In a short group it is several in one.
    pub fn role(&self, setup: GroupSetup, seat: usize) -> RoleBriefing {
        let roles = self.roles.iter().skip(seat % setup.hands % self.roles.len().max(1)).step_by(setup.hands);
        let joined = |text: fn(&RoleBriefing) -> &str, between: &str| {
            roles.clone().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(between)
        };
        RoleBriefing { name: joined(|role| &role.name, " + "), briefing: joined(|role| &role.briefing, " ") }
    }

    pub fn by_option(&self) -> Vec<OptionFacts<'_>> {
        let positions: Vec<usize> = (0..self.clues.len()).collect();
        let name = |position: usize| Some(self.options.get(self.clues[position].option?)?.as_str());
        let runs = positions.chunk_by(|&left, &right| name(left) == name(right));
        runs.map(|run| OptionFacts { option: name(run[0]), positions: run.to_vec() }).collect()
    }
}

impl From<Clue> for ClueRecord {
    fn from(clue: Clue) -> Self {
        Self(clue.text, clue.option, HolderNumbers(clue.roles), clue.redealt.map(HolderNumbers))
    }
}

impl From<ClueRecord> for Clue {
    fn from(ClueRecord(text, option, roles, redealt): ClueRecord) -> Self {
        Self { text, option, roles: roles.0, redealt: redealt.map(|numbers| numbers.0) }
    }
}
