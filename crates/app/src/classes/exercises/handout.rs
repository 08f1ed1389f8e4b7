//! An exercise as students may have it. It has no field for a stance, the answer or a student's name.

use engine::Holders;

use super::exercise::RoleBriefing;
use crate::classes::groups::GroupSetup;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handout {
    pub story: String,
    pub task: String,
    pub options: Vec<String>,
    pub roles: Vec<RoleBriefing>,
    /// In the order of every sheet.
    pub clues: Vec<Clue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub text: String,
    pub option: Option<usize>,
    pub roles: Holders,
    /// See `Round::redeal`.
    pub redealt: Option<Holders>,
}

impl Handout {
    /// What one seat is given: a handout in which everyone has the same.
    pub fn for_seat(&self, table: GroupSetup, seat: usize) -> Self {
        let is_short = table.hands < self.roles.len();
        let hands = |clue: &Clue| clue.redealt.filter(|_| is_short).unwrap_or_else(|| table.fold(clue.roles));
        let own = |clue: &Clue| Clue { roles: Holders::everyone(8), redealt: None, ..clue.clone() };
        Self {
            story: self.story.clone(),
            task: self.task.clone(),
            options: self.options.clone(),
            roles: vec![self.part(table, seat)],
            clues: self.clues.iter().filter(|clue| table.gives(seat, hands(clue))).map(own).collect(),
        }
    }

    /// A seat's role. In a short group it is several in one.
    pub fn part(&self, table: GroupSetup, seat: usize) -> RoleBriefing {
        let parts = self.roles.iter().skip(seat % table.hands % self.roles.len().max(1)).step_by(table.hands);
        let joined = |text: fn(&RoleBriefing) -> &str, between: &str| {
            parts.clone().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(between)
        };
        RoleBriefing { name: joined(|part| &part.name, " + "), briefing: joined(|part| &part.briefing, " ") }
    }

    /// Each option that has facts, or none for the facts about no option, with their places on the sheet.
    pub fn by_option(&self) -> Vec<(Option<&str>, Vec<usize>)> {
        let places: Vec<usize> = (0..self.clues.len()).collect();
        let name = |place: usize| Some(self.options.get(self.clues[place].option?)?.as_str());
        places.chunk_by(|&left, &right| name(left) == name(right)).map(|run| (name(run[0]), run.to_vec())).collect()
    }
}
