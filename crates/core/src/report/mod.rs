//! Results as documents: plain values that the page shows and a Markdown file carries alike.

pub mod audit;
pub mod chart;
pub mod class;
pub mod findings;
pub mod funnel;
pub mod markdown;
mod overview;
pub mod pairs;
pub mod replication;
pub mod study;
mod trends;

use chart::Chart;

use crate::{
    engine::{layout::Pattern, template::Template},
    study::{
        paper::{Figure, MODELS},
        statistics::Estimate,
    },
    t,
    text::{
        Choice,
        number::{decimal, signed_decimal},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Text(String),
    /// Where the numbers come from, or how to read them.
    Note(String),
    Warning(String),
    Table(Table),
    Chart(Chart),
}

/// The first cell of each row is its heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// A second line says what its figures rest on. See [`caption`].
    pub name: String,
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub text: String,
    /// Smaller, under the text.
    pub detail: String,
    /// An accuracy from 0 to 1, shown as a tint.
    pub heat: Option<f64>,
    /// A layout to draw as a small picture.
    pub layout: Option<Pattern>,
    pub opens: Option<Selection>,
}

/// The trials behind a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub condition: usize,
    pub layout: Option<usize>,
    pub template: Option<usize>,
}

impl Section {
    /// Has each table say what it rests on.
    pub fn resting_on(mut self, basis: &str) -> Self {
        for block in &mut self.blocks {
            if let Block::Table(table) = block {
                table.name = resting_on(std::mem::take(&mut table.name), basis);
            }
        }
        self
    }
}

impl Table {
    pub fn new(name: String, header: Vec<String>) -> Self {
        Self { name, header: cells(header), rows: Vec::new() }
    }

    pub fn add(&mut self, row: Vec<String>) {
        self.rows.push(cells(row));
    }
}

impl Cell {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn detailed(text: String, detail: String) -> Self {
        Self { text, detail, ..Self::default() }
    }

    /// An accuracy with its interval.
    pub fn of_estimate(estimate: Option<Estimate>) -> Self {
        let (mean, interval) =
            (estimate.map(|estimate| estimate.mean), estimate.and_then(|estimate| estimate.visible_interval()));
        Self { heat: mean, ..Self::detailed(points(mean), interval.map(range).unwrap_or_default()) }
    }

    /// A difference in points, with its interval.
    pub fn of_difference(estimate: Estimate) -> Self {
        let interval = estimate.visible_interval().map(|ends| ends.map(signed_points).join(" … "));
        Self::detailed(signed_points(estimate.mean), interval.unwrap_or_default())
    }

    /// A row's heading, in words.
    pub fn of_named_layout(layout: Pattern) -> Self {
        Self { layout: Some(layout), ..Self::new(layout_name(layout)) }
    }
}

fn cells(texts: Vec<String>) -> Vec<Cell> {
    texts.into_iter().map(Cell::new).collect()
}

/// A share as percentage points, or a dash where there is none.
pub fn points(share: Option<f64>) -> String {
    share.map_or_else(|| "–".to_owned(), |share| decimal(share * 100.0, 1))
}

fn signed_points(share: f64) -> String {
    signed_decimal(share * 100.0, 1)
}

/// The name of a table or a chart, and what its figures rest on if it says.
pub fn caption(name: &str) -> (&str, Option<&str>) {
    name.split_once('\n').map_or((name, None), |(title, basis)| (title, Some(basis)))
}

fn resting_on(title: String, basis: &str) -> String {
    [&title, "\n", basis].concat()
}

pub fn layout_name(pattern: Pattern) -> String {
    match pattern.spreads().map(|spreads| spreads.map(Choice::name)) {
        Some([support, decoys, irrelevant]) => {
            t!("layout.spelled", support = support, decoys = decoys, irrelevant = irrelevant)
        }
        None => t!("layout.given"),
    }
}

/// An option that was picked, marked right or wrong.
pub fn judged(template: &Template, option: usize) -> String {
    template.options[option].clone() + if option == template.correct { " ✓" } else { " ✗" }
}

fn range(ends: [f64; 2]) -> String {
    ends.map(|end| points(Some(end))).join("–")
}

/// "Qwen 96.7 · Llama 97.2".
pub fn published(figure: Option<Figure>) -> String {
    let measured = MODELS.iter().zip(figure.unwrap_or_default());
    measured
        .filter_map(|(model, value)| Some([model, "\u{a0}", &*decimal(value?, 1)].concat()))
        .collect::<Vec<_>>()
        .join(" · ")
}
