//! A meeting of four, played by stated rules. They are ours, after Stasser and Titus's information-sampling model.
//!
//! `docs/method.md` and the lesson both give the rules. A meeting follows from its seed, its remedy and the player's moves.

use std::sync::OnceLock;

use engine::{Choice, Holders, draws::below};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::classes::Remedy;

pub const PEOPLE: usize = 4;
pub const PLAYER: usize = 0;
pub const TURNS: usize = 4;
pub const DECOY: usize = 0;
pub const CORRECT: usize = 1;
pub const SAMPLE: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeetingFact {
    /// The option that it speaks for.
    pub favours: usize,
    /// Its one holder, or none if everyone has it.
    pub owner: Option<usize>,
}

pub const FACTS: [MeetingFact; 11] = [
    MeetingFact { favours: DECOY, owner: None },
    MeetingFact { favours: DECOY, owner: None },
    MeetingFact { favours: CORRECT, owner: Some(PLAYER) },
    MeetingFact { favours: DECOY, owner: None },
    MeetingFact { favours: DECOY, owner: None },
    MeetingFact { favours: CORRECT, owner: Some(1) },
    MeetingFact { favours: CORRECT, owner: Some(1) },
    MeetingFact { favours: CORRECT, owner: Some(2) },
    MeetingFact { favours: CORRECT, owner: Some(2) },
    MeetingFact { favours: CORRECT, owner: Some(3) },
    MeetingFact { favours: CORRECT, owner: Some(3) },
];

/// What sways a person, in quarters of a fact.
const FACT_WEIGHT: usize = 4;
const OPINION_WEIGHT: usize = 2;
const REPEAT_WEIGHT: usize = 1;
/// How much likelier someone is to say what fits their own leaning.
const ADVOCACY: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Fact(usize),
    Opinion(usize),
    /// "What do you know that we don't?"
    Ask,
    /// Someone who has nothing to add.
    Pass,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedMeeting {
    pub remedy: Option<Remedy>,
    /// Everyone speaks in turn, the player first.
    pub said: Vec<Move>,
    numbers: Xoshiro256PlusPlus,
}

/// Over many meetings, in which the player's seat follows the same rules as the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Average {
    pub right: f64,
    /// The share of the private facts that came up.
    pub disclosed: f64,
}

pub fn holders(fact: usize) -> Holders {
    FACTS[fact].owner.map_or(Holders::everyone(PEOPLE), Holders::only)
}

pub fn hand(person: usize) -> impl Iterator<Item = usize> {
    (0..FACTS.len()).filter(move |&fact| holders(fact).contains(person))
}

pub fn private_facts() -> impl Iterator<Item = usize> {
    (0..FACTS.len()).filter(|&fact| FACTS[fact].owner.is_some())
}

impl PlayedMeeting {
    pub fn new(seed: u32, remedy: Option<Remedy>) -> Self {
        Self { remedy, said: Vec::new(), numbers: Xoshiro256PlusPlus::seed_from_u64(seed.into()) }
    }

    pub fn turns_left(&self) -> usize {
        TURNS - self.said.len() / PEOPLE
    }

    pub fn allows(&self, own: Move) -> bool {
        self.turns_left() > 0
            && match own {
                Move::Fact(fact) => hand(PLAYER).any(|held| held == fact),
                Move::Opinion(option) => option <= CORRECT && self.remedy != Some(Remedy::FactsFirst),
                Move::Ask | Move::Pass => true,
            }
    }

    /// The player's move, and then each colleague's. A move that is not allowed does nothing.
    pub fn play(&mut self, own: Move) {
        if self.allows(own) {
            self.said.push(own);
            for colleague in 1..PEOPLE {
                let next = self.draw(colleague, own == Move::Ask);
                self.said.push(next);
            }
        }
    }

    pub fn times_said(&self, fact: usize) -> usize {
        self.said.iter().filter(|&&said| said == Move::Fact(fact)).count()
    }

    fn said_by(&self, person: usize) -> impl Iterator<Item = Move> {
        self.said.iter().copied().skip(person).step_by(PEOPLE)
    }

    /// One thing at random from what a person could say. A shared fact has four people's chances, and a private one has one.
    fn draw(&mut self, person: usize, is_asked: bool) -> Move {
        let leaning = self.leaning(person);
        let is_new = |fact: &usize| self.times_said(*fact) == 0;
        let choices: Vec<Move> = if is_asked || self.remedy == Some(Remedy::Collector) {
            hand(person).filter(is_new).map(Move::Fact).collect()
        } else if self.remedy == Some(Remedy::FactsFirst) {
            hand(person).map(Move::Fact).filter(|&fact| self.said_by(person).all(|said| said != fact)).collect()
        } else {
            let copies =
                |fact: usize| vec![Move::Fact(fact); if FACTS[fact].favours == leaning { ADVOCACY } else { 1 }];
            let is_declared = self.said_by(person).any(|said| said == Move::Opinion(leaning));
            hand(person)
                .flat_map(copies)
                .chain(vec![Move::Opinion(leaning); if is_declared { 0 } else { ADVOCACY }])
                .collect()
        };
        choices.get(below(&mut self.numbers, choices.len())).copied().unwrap_or(Move::Pass)
    }

    /// The option that someone would vote for now. In a tie they keep their first leaning, the decoy.
    pub fn leaning(&self, person: usize) -> usize {
        let mut weights = [0; 2];
        for (fact, &MeetingFact { favours, .. }) in FACTS.iter().enumerate() {
            let times = self.times_said(fact);
            if times > 0 || holders(fact).contains(person) {
                weights[favours] += FACT_WEIGHT;
            }
            if self.remedy != Some(Remedy::List) {
                weights[favours] += REPEAT_WEIGHT * times.saturating_sub(1);
            }
        }
        for other in (0..PEOPLE).filter(|&other| other != person) {
            let opinions = self
                .said_by(other)
                .filter_map(|said| if let Move::Opinion(option) = said { Some(option) } else { None });
            if let Some(option) = opinions.last() {
                weights[option] += OPINION_WEIGHT;
            }
        }
        if weights[CORRECT] > weights[DECOY] { CORRECT } else { DECOY }
    }

    /// The majority's choice. The player chairs the meeting, and so breaks a tie.
    pub fn decision(&self, own_vote: usize) -> usize {
        if (1..PEOPLE).any(|colleague| self.leaning(colleague) == own_vote) { own_vote } else { 1 - own_vote }
    }

    pub fn disclosed(&self) -> usize {
        private_facts().filter(|&fact| self.times_said(fact) > 0).count()
    }
}

/// Seeds 1 to [`SAMPLE`]. It is worked out once, since every page of the lesson needs the best remedy.
pub fn average(remedy: Option<Remedy>) -> Average {
    static KNOWN: [OnceLock<Average>; Remedy::ALL.len() + 1] = [const { OnceLock::new() }; _];
    *KNOWN[remedy.map_or(0, |remedy| remedy as usize + 1)].get_or_init(|| play_many(remedy))
}

fn play_many(remedy: Option<Remedy>) -> Average {
    let mut right = 0;
    let mut disclosed = 0;
    for seed in 1..=SAMPLE {
        let mut meeting = PlayedMeeting::new(seed, remedy);
        while meeting.turns_left() > 0 {
            let own = meeting.draw(PLAYER, false);
            meeting.play(own);
        }
        if meeting.decision(meeting.leaning(PLAYER)) == CORRECT {
            right += 1;
        }
        disclosed += meeting.disclosed();
    }
    let all = f64::from(SAMPLE);
    Average { right: f64::from(right) / all, disclosed: disclosed as f64 / all / private_facts().count() as f64 }
}
