//! What a fact says about the decision, and how much it counts. No part of a label enters a prompt.

use std::ops::RangeInclusive;

use crate::choices;

pub const FACT_WEIGHTS: RangeInclusive<u8> = 1..=10;

/// The option, the stance and the relevance may each be unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    pub option: Option<usize>,
    pub stance: Option<Stance>,
    pub relevant: Option<bool>,
    /// How many times the fact counts, within [`FACT_WEIGHTS`].
    pub weight: u8,
    /// The fact was reworded after it got this label, and nobody has said that the label still holds.
    pub is_unchecked: bool,
}

choices! {
    Stance in "stance" {
        For = "for",
        Against = "against",
    }
}

choices! {
    /// The weights that have a name.
    Importance in "importance" {
        Ordinary = "ordinary",
        Major = "major",
        DealBreaker = "deal-breaker",
    }
}

impl Stance {
    pub fn sign(self) -> i32 {
        match self {
            Stance::For => 1,
            Stance::Against => -1,
        }
    }
}

impl Importance {
    pub fn weight(self) -> u8 {
        match self {
            Importance::Ordinary => 1,
            Importance::Major => 3,
            Importance::DealBreaker => 10,
        }
    }
}

impl Default for Label {
    fn default() -> Self {
        Self { option: None, stance: None, relevant: None, weight: 1, is_unchecked: false }
    }
}

impl Label {
    pub fn relevant(option: usize, stance: Stance) -> Self {
        Self { option: Some(option), stance: Some(stance), relevant: Some(true), ..Self::default() }
    }

    pub fn irrelevant() -> Self {
        Self { relevant: Some(false), ..Self::default() }
    }

    /// The option whose score this fact changes, and which way. A stance counts unless it is marked irrelevant.
    pub fn evidence(self) -> Option<(usize, Stance)> {
        if self.relevant == Some(false) { None } else { self.option.zip(self.stance) }
    }

    /// What the fact adds to its option's score.
    pub fn points(self) -> i32 {
        self.evidence().map_or(0, |(_, stance)| stance.sign() * i32::from(self.weight))
    }

    pub fn is_relevant(self) -> bool {
        self.relevant.unwrap_or(self.evidence().is_some())
    }

    /// Relevant, but about no option, so that it scores nothing.
    pub fn is_background(self) -> bool {
        self.relevant == Some(true) && self.option.is_none()
    }

    /// Whether enough is known to score the fact.
    pub fn is_known(self) -> bool {
        self.relevant == Some(false) || self.is_background() || self.evidence().is_some()
    }
}
