//! One playing of the meeting, small enough to keep through a reload.

use engine::Choice;

use super::meeting::{CORRECT, Move, PlayedMeeting};
use crate::classes::Remedy;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playthrough {
    pub seed: u32,
    pub remedy: Option<Remedy>,
    pub moves: Vec<Move>,
    pub vote: Option<usize>,
}

impl Playthrough {
    pub fn new(seed: u32, remedy: Option<Remedy>) -> Self {
        Self { seed, remedy, moves: Vec::new(), vote: None }
    }

    pub fn meeting(&self) -> PlayedMeeting {
        let mut meeting = PlayedMeeting::new(self.seed, self.remedy);
        for &own in &self.moves {
            meeting.play(own);
        }
        meeting
    }

    pub fn play(&mut self, own: Move) {
        if self.meeting().allows(own) {
            self.moves.push(own);
        }
    }

    /// Only once the time is up, and only once.
    pub fn cast(&mut self, vote: usize) {
        if self.vote.is_none() && self.meeting().turns_left() == 0 && vote <= CORRECT {
            self.vote = Some(vote);
        }
    }

    /// Such as "17 list f2 a o0 v1".
    pub fn write(&self) -> String {
        let word = |own: &Move| match own {
            Move::Fact(fact) => format!("f{fact}"),
            Move::Opinion(option) => format!("o{option}"),
            Move::Ask => "a".to_owned(),
            Move::Pass => "p".to_owned(),
        };
        let mut words = vec![self.seed.to_string(), self.remedy.map_or("-", Remedy::id).to_owned()];
        words.extend(self.moves.iter().map(word));
        if let Some(vote) = self.vote {
            words.push(format!("v{vote}"));
        }
        words.join(" ")
    }

    pub fn read(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let mut playthrough = Self::new(words.next()?.parse().ok()?, Remedy::from_id(words.next()?));
        for word in words {
            match word.split_at_checked(1)? {
                ("f", fact) => playthrough.play(Move::Fact(fact.parse().ok()?)),
                ("o", option) => playthrough.play(Move::Opinion(option.parse().ok()?)),
                ("v", vote) => playthrough.cast(vote.parse().ok()?),
                ("a", _) => playthrough.play(Move::Ask),
                _ => playthrough.play(Move::Pass),
            }
        }
        Some(playthrough)
    }
}
