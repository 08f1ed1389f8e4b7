//! An earlier study's CSV, as the accuracy of each of its trials.

use std::collections::HashMap;

use study::{Plan, Ranged};

use crate::shared::{
    files::{Rows, choose_delimiter, clean},
    report::TrialSet,
};

const TRIAL_COLUMNS: [&str; 6] = ["template", "layout", "seed", "policy", "budget", "tags"];

/// By [`Plan::trial_id`].
#[derive(Clone, Debug, PartialEq)]
pub struct Baseline(HashMap<String, Ranged<f64>>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BaselineProblem {
    /// It has no row with the columns of a study's CSV.
    NotAStudy,
    /// A row, by its number, whose accuracy is no share, or whose trial is there twice.
    BadRow(usize),
    Unreadable(String),
}

impl Baseline {
    pub fn read(csv: &str) -> Result<Self, BaselineProblem> {
        let is_header = |cells: &[String]| {
            TRIAL_COLUMNS
                .iter()
                .chain(&["p_correct"])
                .all(|name| cells.iter().any(|cell| clean(cell).to_lowercase() == *name))
        };
        let has_header =
            |delimiter: u8| Rows::new(csv, delimiter).map_while(Result::ok).any(|(_, row)| is_header(&row));
        let rows = Rows::new(csv, choose_delimiter(has_header).ok_or(BaselineProblem::NotAStudy)?);
        let rows: Vec<_> = rows.collect::<Result<_, _>>().map_err(BaselineProblem::Unreadable)?;
        let mut rows = rows.into_iter().skip_while(|(_, cells)| !is_header(cells));
        let (_, header) = rows.next().ok_or(BaselineProblem::NotAStudy)?;

        let mut trials = HashMap::new();
        for (number, cells) in rows {
            let row: HashMap<String, String> =
                header.iter().zip(&cells).map(|(name, cell)| (clean(name).to_lowercase(), clean(cell))).collect();
            let cell = |name: &str| row.get(name).map(String::as_str).filter(|cell| !cell.is_empty());
            let share = |name: &str| {
                let read = |text: &str| text.replace(',', ".").parse().ok().filter(|share| (0.0..=1.0).contains(share));
                cell(name).map(|text| read(text).ok_or(BaselineProblem::BadRow(number))).transpose()
            };
            let Some(likeliest) = share("p_correct")? else { continue };
            let low = share("p_correct_low")?.unwrap_or(likeliest);
            let high = share("p_correct_high")?.unwrap_or(likeliest);
            // Only the budget is ever empty, and a trial's id has 100 for none.
            let id = TRIAL_COLUMNS.map(|name| cell(name).unwrap_or("100"));
            if trials.insert(id.join("/"), Ranged { low, likeliest, high }).is_some() {
                return Err(BaselineProblem::BadRow(number));
            }
        }
        Ok(Self(trials))
    }

    /// Whether it has at least half of a condition's trials. A few would let nearly any change pass.
    pub(super) fn fits(&self, plan: &Plan, condition: usize) -> bool {
        2 * self.pairs(plan, condition).len() >= plan.meetings()
    }

    /// Each of a condition's trials that it has too, with the accuracy that it had.
    pub(super) fn pairs(&self, plan: &Plan, condition: usize) -> Vec<(usize, Ranged<f64>)> {
        let trials = TrialSet { condition, layout: None, template: None }.trials(plan);
        trials.filter_map(|number| Some((number, *self.0.get(&plan.trial_id(plan.trial(number)))?))).collect()
    }
}
