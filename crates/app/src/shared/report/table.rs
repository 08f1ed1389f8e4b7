//! A report's tables.

use engine::Pattern;
use study::{Estimate, Plan, Trial};

use super::figures::{layout_name, points, range, signed_points};

const BAR_CHARACTERS: usize = 5;

/// The first cell of each row is its heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// A second line says what its figures rest on. See [`caption`].
    pub name: String,
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
    /// Each cell's heat is drawn as a bar, which makes the table a picture.
    pub has_bars: bool,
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
    pub opens: Option<TrialSet>,
}

/// The trials behind a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrialSet {
    pub condition: usize,
    pub layout: Option<usize>,
    pub template: Option<usize>,
}

impl Table {
    pub fn new(name: String, header: Vec<String>) -> Self {
        Self { name, header: cells(header), ..Self::default() }
    }

    pub fn add(&mut self, row: Vec<String>) {
        self.rows.push(cells(row));
    }

    /// For a file or a terminal, where a bar is drawn with characters.
    pub fn text_of(&self, cell: &Cell) -> String {
        let Some(share) = cell.heat.filter(|_| self.has_bars) else { return cell.text.clone() };
        let full = (share * BAR_CHARACTERS as f64).round() as usize;
        ["█".repeat(full), "░".repeat(BAR_CHARACTERS - full), " ".to_owned(), cell.text.clone()].concat()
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
        let mean = estimate.map(|estimate| estimate.mean);
        let interval = estimate.and_then(|estimate| estimate.visible_interval());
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

/// The name of a table or a chart, and what its figures rest on if it says.
pub fn caption(name: &str) -> (&str, Option<&str>) {
    name.split_once('\n').map_or((name, None), |(title, basis)| (title, Some(basis)))
}

impl TrialSet {
    /// The numbers of its trials.
    pub fn trials(self, plan: &Plan) -> impl Iterator<Item = usize> {
        let is_in = move |Trial { template, layout, .. }| {
            self.layout.is_none_or(|own| own == layout) && self.template.is_none_or(|own| own == template)
        };
        (self.condition..plan.trials()).step_by(plan.conditions.len()).filter(move |&number| is_in(plan.trial(number)))
    }
}
