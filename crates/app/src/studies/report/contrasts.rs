//! A study's contrasts, and what only a real model adds, each with a plain sentence.

use engine::{Needs, tokens::Basis};
use llm::decider_input::Agreement;
use study::{
    ContrastKind, Disclosed, Estimate, Finding, Outcome, RELIABLE_TEMPLATES, RESAMPLES, Regression, Results, paper,
    share,
};

use super::{
    focus::Focus,
    study_report::{StudyReport, answered},
};
use crate::{
    shared::{
        report::{
            Block, Cell, Section, Table,
            figures::{layout_name, points, published},
            resting_on,
        },
        text::{
            Named,
            number::{decimal, grouped, signed_decimal},
        },
    },
    t,
};

const SIGNIFICANCE: f64 = 0.05;

pub fn p_value(p: Option<f64>) -> String {
    // The bootstrap cannot tell smaller values apart.
    let smallest = 10.0 / RESAMPLES as f64;
    p.map_or_else(|| points(None), |p| if p < smallest { ["<", &decimal(smallest, 3)].concat() } else { decimal(p, 3) })
}

/// The answer to a question whose "yes" is a positive difference, or else a negative one.
fn verdict(estimate: &Estimate, p: Option<f64>, is_simulated: bool, asks_for_gain: bool) -> String {
    let [low, high] = estimate.interval.unwrap_or([estimate.mean; 2]).map(|end| (end * 1000.0).round());
    let is_shown = if is_simulated { Some(low * high > 0.0) } else { p.map(|p| p < SIGNIFICANCE) };
    match is_shown {
        None => t!("findings.untested"),
        Some(false) => t!("findings.unclear"),
        Some(true) if (estimate.mean > 0.0) == asks_for_gain => t!("findings.yes"),
        Some(true) => t!("findings.reverse"),
    }
}

pub fn section(report: StudyReport, foci: &[Focus]) -> Section {
    let plan = report.results.plan;
    let is_simulated = report.model.is_none();
    let mut header = vec![t!("findings.question"), t!("findings.difference"), t!("findings.verdict")];
    if !is_simulated {
        header.push(t!("findings.p"));
    }
    header.push(t!("findings.paper"));
    let in_focus = |budget: Option<u8>| budget.is_none_or(|budget| foci.iter().any(|focus| focus.budget == budget));
    let conditions: Vec<usize> =
        (0..plan.conditions.len()).filter(|&condition| in_focus(plan.conditions[condition].budget)).collect();
    let mut table = Table::new(resting_on(t!("findings.title"), &report.basis(&conditions)), header);
    for Finding { contrast, estimate, corrected_p } in
        report.analysis.findings.iter().filter(|finding| in_focus(finding.contrast.budget))
    {
        let budget = contrast.budget.map(|budget| format!("{budget}%"));
        let setting = [Some(contrast.policy.name()), budget, Some(t!("findings.tags", tags = contrast.tags.name()))];
        // The bootstrap finds certainty in a few templates, or in any number that agree.
        let can_test = estimate.templates >= RELIABLE_TEMPLATES && estimate.visible_interval().is_some();
        let p = corrected_p.or(estimate.p).filter(|_| can_test);
        let shared = &report.results.plan.design.shared;
        let is_comparable = shared.disclosure == 100 && (contrast.budget.is_none() || shared.basis == Basis::Full);
        let hint =
            format!("{} ({})", contrast.kind.hint(), setting.into_iter().flatten().collect::<Vec<_>>().join(", "));
        let mut row = vec![
            Cell::detailed(contrast.kind.name(), hint),
            Cell::of_difference(*estimate),
            Cell::new(verdict(estimate, p, is_simulated, contrast.kind != ContrastKind::ClassicLoss)),
        ];
        let correction = p.and(*corrected_p).map(|_| t!("findings.holm")).unwrap_or_default();
        if !is_simulated {
            row.push(Cell::detailed(p_value(p), correction));
        }
        row.push(Cell::new(published(paper::contrast(contrast).filter(|_| is_comparable))));
        table.rows.push(row);
    }
    let method = if is_simulated { t!("findings.by-rule") } else { t!("findings.tested", least = RELIABLE_TEMPLATES) };
    let blocks = if !table.rows.is_empty() {
        vec![Block::Table(table), Block::Note([t!("findings.note"), method].join(" "))]
    } else if report.results.tally().is_whole() {
        vec![Block::Note(t!("findings.none"))]
    } else {
        vec![Block::Note(t!("findings.none-yet"))]
    };
    Section { title: t!("findings.title"), blocks }
}

pub fn regression(results: Results, focus: Focus) -> Section {
    let blocks = match Regression::of(results, focus.tags) {
        Err(obstacle) => vec![Block::Note(obstacle.name())],
        Ok(Regression { policies, has_tone, fit, policy_p, decisions }) => {
            let mut terms = vec![t!("regression.intercept"), t!("decision.margin")];
            if has_tone {
                terms.push(t!("regression.tone"));
            }
            terms.extend(
                policies[1..]
                    .iter()
                    .map(|policy| t!("regression.against", policy = policy.name(), reference = policies[0].name())),
            );
            let mut table = Table::new(
                t!("regression.title"),
                vec![t!("regression.term"), t!("regression.log-odds"), t!("regression.error")],
            );
            for (term, name) in terms.into_iter().enumerate() {
                table.add(vec![name, signed_decimal(fit.coefficients[term], 2), decimal(fit.standard_errors[term], 2)]);
            }
            let p = p_value(Some(policy_p));
            vec![
                Block::Text(if policy_p < SIGNIFICANCE {
                    t!("regression.matters", p = p)
                } else {
                    t!("regression.unclear", p = p)
                }),
                Block::Table(table),
                Block::Note(t!("regression.note", decisions = grouped(decisions), spread = decimal(fit.spread, 2))),
            ]
        }
    };
    Section { title: t!("regression.title"), blocks }
}

/// How well the model's filter, or its labels, found the relevant facts.
pub fn agreement(needs: Needs, agreement: Agreement) -> String {
    let sorter = if needs == Needs::ModelFilter { t!("agreement.filter") } else { t!("agreement.labels") };
    t!(
        "agreement.figures",
        sorter = sorter,
        precision = points(agreement.precision()),
        recall = points(agreement.recall())
    )
}

/// What the agents of a live study voted and disclosed.
pub fn live(results: Results, condition: usize) -> Section {
    let share_of_private = |count: fn(Disclosed) -> u8| {
        results.mean(condition, &|_, outcome: &Outcome| {
            share(count(outcome.live?.disclosed).into(), outcome.held.private.into())
        })
    };
    let quoted = share_of_private(|disclosed| disclosed.quoted);
    let stated = share_of_private(|disclosed| disclosed.stated);
    let vote = results.mean(condition, &|case, outcome| {
        Some(f64::from(outcome.live?.group_vote == Some(case.template.correct as u8)))
    });
    let figure = |measure: &str| published(paper::figure("hiddenbench", measure, "", "given"));
    let mut table = Table::new(t!("live.title"), vec![t!("live.measure"), t!("live.this-run"), t!("live.paper")]);
    table.add(vec![t!("live.vote-correct"), points(vote), figure("live discussion: group vote")]);
    table.add(vec![t!("live.quoted"), points(quoted), figure("live discussion: private facts stated in full")]);
    table.add(vec![t!("live.stated"), points(stated), String::new()]);
    let unclaimed =
        results.mean(condition, &|_, outcome| share(outcome.live?.unclaimed.into(), outcome.live?.said.into()));
    table.add(vec![t!("live.unclaimed-share"), points(unclaimed), String::new()]);
    let held = results
        .outcomes
        .iter()
        .skip(condition)
        .step_by(results.plan.conditions.len())
        .filter(|outcome| outcome.live.is_some());
    let count = t!("live.held", held = grouped(held.count()), all = grouped(results.plan.meetings()));
    Section {
        title: t!("live.title"),
        blocks: vec![Block::Table(table), Block::Note([count, t!("live.study-note")].join(" "))],
    }
}

/// Several runs' accuracy, one column for each under its name.
pub fn comparison(runs: &[(String, StudyReport)]) -> Table {
    let mut table = Table::new(t!("runs.comparison"), vec![t!("runs.condition")]);
    for (column, (name, StudyReport { results, analysis, .. })) in runs.iter().enumerate() {
        table.header.push(Cell::detailed(name.clone(), answered(results.tally())));
        let layouts = &results.plan.design.layouts;
        for (condition, row) in results.plan.conditions.iter().zip(&analysis.rows) {
            let setting = condition.budget.map_or_else(
                || t!("findings.tags", tags = condition.tags.name()),
                |budget| Focus::new(budget, condition.tags).name(),
            );
            for (layout, estimate) in layouts.iter().zip(&row.layouts) {
                let heading =
                    Cell::detailed([&condition.policy.name(), " · ", &layout_name(*layout)].concat(), setting.clone());
                let position = table.rows.iter().position(|row| row[0] == heading).unwrap_or_else(|| {
                    table.rows.push([vec![heading], vec![Cell::new(points(None)); runs.len()]].concat());
                    table.rows.len() - 1
                });
                table.rows[position][column + 1] = Cell::of_estimate(*estimate);
            }
        }
    }
    table
}
