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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Facts(Vec<Column>),
    Bars(Vec<Panel>),
    Points(Vec<String>),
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
    /// Panels with no bars are left out.
    pub fn of_bars(title: String, panels: Vec<(String, Vec<Option<Bar>>)>, note: String) -> Self {
        let panel =
            |(title, bars): (String, Vec<Option<Bar>>)| Panel { title, bars: bars.into_iter().flatten().collect() };
        let panels = panels.into_iter().map(panel).filter(|panel| !panel.bars.is_empty()).collect();
        Self { title, role: None, body: Body::Bars(panels), note }
    }

    pub fn if_any(self) -> Option<Self> {
        (self.body != Body::Bars(Vec::new())).then_some(self)
    }
}
