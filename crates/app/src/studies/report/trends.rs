//! A study's charts, in one tag mode.

use engine::{memory::TagMode, signed};
use study::{Condition, Mean, paper};

use super::{focus::Focus, study_report::StudyReport};
use crate::{
    shared::{
        report::{Block, Chart, Section, Series, Style, resting_on},
        text::Named,
    },
    t,
};

/// A real model's accuracy at a margin is shown from this many answers up.
const LEAST_ANSWERS: usize = 10;

pub(crate) fn section(report: StudyReport, foci: &[Focus], tags: TagMode) -> Option<Section> {
    let plan = report.results.plan;
    let conditions: Vec<usize> =
        (0..plan.conditions.len()).filter(|&condition| plan.conditions[condition].tags == tags).collect();
    conditions.iter().find_map(|&condition| report.analysis.rows[condition].overall)?;
    let spreads = foci
        .iter()
        .filter(|focus| focus.tags == tags && plan.design.layouts.len() > 1)
        .map(|&focus| spread(report, focus));
    let has_points = |chart: &Chart| chart.series.iter().any(|series| series.values.iter().any(Option::is_some));
    let margins = by_margin(report, &conditions);
    let note = has_points(&margins).then(|| Block::Note(t!("report.trends-note", least = LEAST_ANSWERS)));
    let charts = spreads.chain([margins, by_budget(report, &conditions, tags)]);
    let blocks = charts.filter(has_points).map(Block::Chart).chain(note).collect();
    Some(Section { title: t!("report.trends"), blocks })
}

fn spread(report: StudyReport, focus: Focus) -> Chart {
    let conditions = focus.conditions(report.results.plan);
    let series = |name: String, value: &dyn Fn(usize) -> Option<f64>| {
        Series::of_shares(name, &mut conditions.iter().copied().map(value))
    };
    let series = vec![
        series(t!("report.best"), &|condition| Some(report.layout_range(condition)?.best.accuracy)),
        series(t!("report.worst"), &|condition| Some(report.layout_range(condition)?.worst.accuracy)),
        series(t!("report.mean"), &|condition| Some(report.analysis.rows[condition].overall?.mean)),
    ];
    let title = resting_on(t!("report.spread-chart"), &report.basis(&conditions));
    let policies = conditions.iter();
    Chart::of_accuracy(
        title,
        Style::Dots,
        t!("memory.policy"),
        policies.map(|&condition| report.policy(condition)).collect(),
        series,
    )
}

/// Every margin from the lowest to the highest has its place, so that the axis is to scale.
fn by_margin(report: StudyReport, conditions: &[usize]) -> Chart {
    let budgeted: Vec<usize> = conditions
        .iter()
        .copied()
        .filter(|&condition| {
            let Condition { policy, budget, .. } = report.results.plan.conditions[condition];
            budget.is_some() && !policy.writes_text()
        })
        .collect();
    let mut means = report.results.by_margin_in(&|condition| budgeted.contains(&condition));
    means.retain(|(_, mean)| report.model.is_none() || mean.count >= LEAST_ANSWERS);
    let margins = means
        .first()
        .zip(means.last())
        .map(|((low, _), (high, _))| (*low..=*high).collect::<Vec<i32>>())
        .unwrap_or_default();
    let ours = |margin: &i32| means.iter().find(|(own, _)| own == margin).map(|(_, mean)| *mean).and_then(Mean::value);
    let name = report.model.map_or_else(|| t!("decision.simulated"), str::to_owned);
    let mut series = vec![Series::of_shares(name, &mut margins.iter().map(ours))];
    // The paper's margin is a count of facts, so its figures do not belong on an axis of weights.
    let models = if report.results.plan.has_weights() { &[] } else { &paper::MODELS[..2] };
    for (position, model) in models.iter().enumerate() {
        let values = margins.iter().map(|&margin| paper::accuracy_at_margin(margin)?[position]).collect();
        series.push(Series { name: t!("report.paper-model", model = model), values });
    }
    let title = resting_on(t!("report.margin-chart"), &report.basis(&budgeted));
    Chart::of_accuracy(title, Style::Lines, t!("decision.margin"), margins.into_iter().map(signed).collect(), series)
}

/// Budgets are spaced by the greatest step that meets them all, so that this axis is to scale too.
fn by_budget(report: StudyReport, conditions: &[usize], tags: TagMode) -> Chart {
    let plan = report.results.plan;
    let own = &report.results.plan.design.budgets;
    let low = own.iter().copied().min().unwrap_or(0);
    let high = own.iter().copied().max().unwrap_or(0);
    let step = (1..=100).rev().find(|step| own.iter().all(|budget| (budget - low) % step == 0)).unwrap_or(1);
    let budgets: Vec<u32> = (low..=high).step_by(step as usize).collect();
    let curve = |&policy| {
        let overall = |budget: &u32| {
            let condition = plan.condition(policy, *budget as u8, tags).filter(|_| own.contains(budget))?;
            Some(report.analysis.rows[condition].overall?.mean)
        };
        Series::of_shares(Named::name(policy), &mut budgets.iter().map(overall))
    };
    let title = resting_on(t!("report.budget-chart"), &report.basis(conditions));
    let labels = budgets.iter().map(|budget| format!("{budget}%"));
    Chart::of_accuracy(
        title,
        Style::Lines,
        t!("memory.budget"),
        labels.collect(),
        plan.design.policies.iter().map(curve).collect(),
    )
}
