//! What a projector shows, as plain values.

use engine::{Role, Stance};

use super::figures::{Count, rate};
use crate::{shared::text::number::percent, t};

#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    pub title: String,
    /// The role whose face stands beside the title.
    pub role: Option<usize>,
    pub body: Body,
    /// Where its numbers come from.
    pub note: String,
    /// It is from a rehearsal, and must say so.
    pub is_simulated: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Facts(Vec<Column>),
    Twist(ShownTwist),
    Bars(Vec<Panel>),
    Points(Vec<String>),
}

/// Facts that are put together, what they mean, and what is struck out by them.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownTwist {
    pub clues: Vec<HeldFact>,
    pub meaning: String,
    pub beliefs: Vec<HeldFact>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HeldFact {
    /// The role whose face it has. None if everyone knew it.
    pub role: Option<usize>,
    pub holders: String,
    /// The option that it is about, if any.
    pub subject: Option<String>,
    pub text: String,
    pub mentioned: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// Facts for, minus facts against. None without labels.
    pub score: Option<i32>,
    pub leads: bool,
    /// The facts that count, but are written out on another slide.
    pub counters: Vec<Counter>,
    pub cards: Vec<Card>,
}

/// What a fact adds to its column's score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counter {
    pub stance: Option<Stance>,
    pub weight: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub text: String,
    pub counter: Counter,
    pub is_new: bool,
    /// The share of the split groups in which it came up, of those that said.
    pub mentioned: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub title: String,
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub label: String,
    pub share: f64,
    pub figure: String,
    /// Its colour, which means what it does on the board.
    pub tone: Role,
}

impl Bar {
    /// None where nothing has come back.
    pub fn counted(label: String, count: Count, tone: Role) -> Option<Self> {
        Some(Self { label, share: rate(count)?, figure: t!("reveal.count", part = count[0], whole = count[1]), tone })
    }

    pub fn as_percentage(label: String, share: Option<f64>, tone: Role) -> Option<Self> {
        share.map(|share| Self { label, share, figure: percent(share), tone })
    }
}

impl Slide {
    pub fn new(title: String, body: Body, note: String) -> Self {
        Self { title, role: None, body, note, is_simulated: false }
    }

    /// Panels with no bars are left out.
    pub fn of_bars(title: String, panels: Vec<(String, Vec<Option<Bar>>)>, note: String) -> Self {
        let panel =
            |(title, bars): (String, Vec<Option<Bar>>)| Panel { title, bars: bars.into_iter().flatten().collect() };
        let panels = panels.into_iter().map(panel).filter(|panel| !panel.bars.is_empty()).collect();
        Self::new(title, Body::Bars(panels), note)
    }

    pub fn if_any(self) -> Option<Self> {
        (self.body != Body::Bars(Vec::new())).then_some(self)
    }
}
