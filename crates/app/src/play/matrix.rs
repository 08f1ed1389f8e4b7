//! Play's table of the eight layouts: a row for each, and a column for each policy.

use engine::{
    Choice, Layout, Meeting, Pattern, Policy, Scenario, Settings,
    sweep::{MATRIX_SEEDS, PolicyMeans, compressing_policies},
};
use llm::{ReplyLookup, Step, decision};
use study::paper;

use super::board_result::BoardResult;
use crate::{
    shared::{
        report::{Cell, Table, TrialSet, figures::points},
        text::{
            Named,
            number::{decimal, percent},
        },
    },
    t,
};

/// A real model's pick in each layout, as far as it has answered.
pub struct ModelColumn {
    pub name: String,
    pub answers: Vec<Step<Option<usize>>>,
}

pub fn policies() -> Vec<Policy> {
    compressing_policies().chain([Policy::LAST, Policy::EVERYTHING]).collect()
}

/// The cell that the board is in. The real model's column comes last, and is under the board's own policy.
pub fn cell_of(scenario: &Scenario, rows: &[PolicyMeans]) -> TrialSet {
    let condition = rows.iter().position(|row| row.policy == scenario.settings.policy).unwrap_or(rows.len());
    let layout = Pattern::standard().iter().position(|&pattern| Layout::Pattern(pattern) == scenario.layout);
    TrialSet { condition, layout, template: None }
}

pub fn scenario_at(cell: TrialSet, scenario: Scenario, rows: &[PolicyMeans]) -> Scenario {
    let policy = rows.get(cell.condition).map_or(scenario.settings.policy, |row| row.policy);
    let layout = Layout::Pattern(Pattern::standard()[cell.layout.unwrap_or(0)]);
    Scenario { layout, settings: Settings { policy, ..scenario.settings }, ..scenario }
}

/// The model's pick in each layout, under the board's policy and seed.
pub fn answers(board_result: &BoardResult, lookup: &mut ReplyLookup) -> Vec<Step<Option<usize>>> {
    let settings = &board_result.scenario.settings;
    let answer = |layout: &Pattern| {
        let holders = layout.deal(&board_result.case.template, &board_result.draws);
        decision::remember_and_decide(
            lookup,
            &Meeting::hold(&board_result.case, &board_result.draws, &holders, settings.disclosure),
            settings,
        )
    };
    Pattern::standard().iter().map(answer).collect()
}

pub fn table(board_result: &BoardResult, policies: &[PolicyMeans], shows_paper: bool, real: &ModelColumn) -> Table {
    let mut table = Table::new(t!("matrix.title"), vec![t!("pin.layout")]);
    let headings = Pattern::standard().iter().map(|&layout| Cell::of_named_layout(layout));
    table.rows =
        headings.chain([t!("report.mean"), t!("report.worst")].map(Cell::new)).map(|heading| vec![heading]).collect();
    let mut add_column = |heading: Cell, cells: Vec<Cell>| {
        table.header.push(heading);
        let mut cells = cells.into_iter();
        for row in &mut table.rows {
            row.push(cells.next().unwrap_or_default());
        }
    };
    for (column, row) in policies.iter().enumerate() {
        let has_paper =
            shows_paper && paper::applies(&Settings { policy: row.policy, ..board_result.scenario.settings });
        add_column(Cell::new(row.policy.name()), simulated_cells(row, column, has_paper));
    }
    if real.answers.iter().any(Result::is_ok) {
        let cell = |(layout, answer): (usize, &Step<Option<usize>>)| {
            let (text, heat) = match answer {
                Ok(Some(option)) if *option == board_result.case.template.correct => (t!("matrix.right"), Some(1.0)),
                Ok(Some(_)) => (t!("matrix.wrong"), Some(0.0)),
                Ok(None) => (t!("matrix.invalid"), Some(0.0)),
                Err(_) => (points(None), None),
            };
            Cell { heat, opens: opens(policies.len(), layout), ..Cell::new(text) }
        };
        let heading =
            Cell::detailed(real.name.clone(), t!("matrix.real", policy = board_result.scenario.settings.policy.name()));
        add_column(heading, real.answers.iter().enumerate().map(cell).collect());
    }
    table
}

/// Says how the board's own cell, which is a mean, stands to the board, which is one seed.
pub fn beside_board(board_result: &BoardResult, policies: &[PolicyMeans]) -> Option<String> {
    let settings = board_result.scenario.settings;
    let layout =
        Pattern::standard().iter().position(|&pattern| Layout::Pattern(pattern) == board_result.scenario.layout)?;
    let mean = policies.iter().find(|row| row.policy == settings.policy)?.means[layout];
    let own = board_result.judgement.as_ref()?.probabilities[board_result.case.template.correct];
    Some(t!(
        "matrix.mean-and-board",
        mean = percent(mean),
        seeds = MATRIX_SEEDS,
        seed = settings.seed,
        own = percent(own)
    ))
}

fn simulated_cells(row: &PolicyMeans, column: usize, has_paper: bool) -> Vec<Cell> {
    let whole = |share: f64| decimal(share * 100.0, 0);
    let cell = |(layout, &mean): (usize, &f64)| {
        let figure = paper::accuracy(row.policy, Pattern::standard()[layout].id()).filter(|_| has_paper);
        let published: Vec<String> = figure.into_iter().flatten().flatten().map(|value| decimal(value, 1)).collect();
        Cell { heat: Some(mean), opens: opens(column, layout), ..Cell::detailed(whole(mean), published.join(" ")) }
    };
    let mean = row.means.iter().sum::<f64>() / row.means.len() as f64;
    let worst = row.means.iter().copied().fold(1.0, f64::min);
    row.means.iter().enumerate().map(cell).chain([mean, worst].map(whole).map(Cell::new)).collect()
}

fn opens(condition: usize, layout: usize) -> Option<TrialSet> {
    Some(TrialSet { condition, layout: Some(layout), template: None })
}
