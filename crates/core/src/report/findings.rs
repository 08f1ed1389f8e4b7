//! A study's contrasts, and what only a real model adds, each with a plain sentence.

use super::{
    Block, Cell, Section, Table, points, published,
    study::{Focus, Report},
};
use crate::{
    engine::{policy::Needs, tokens::Basis},
    llm::recall::Agreement,
    study::{
        analysis::{Analysis, Finding, Results},
        contrasts::Kind,
        outcome::Outcome,
        paper,
        regression::Regression,
        statistics::{RESAMPLES, share},
    },
    t,
    text::{
        Choice,
        number::{decimal, grouped, signed_decimal},
    },
};

const SIGNIFICANCE: f64 = 0.05;

fn p_value(p: Option<f64>) -> String {
    // The bootstrap cannot tell smaller values apart.
    let smallest = 10.0 / RESAMPLES as f64;
    p.map_or_else(|| points(None), |p| if p < smallest { ["<", &decimal(smallest, 3)].concat() } else { decimal(p, 3) })
}

pub fn section(report: Report, foci: &[Focus]) -> Section {
    let header = vec![
        t!("findings.question"),
        t!("findings.difference"),
        t!("findings.p"),
        t!("findings.verdict"),
        t!("findings.paper"),
    ];
    let mut table = Table::new(t!("findings.title"), header);
    let in_focus = |finding: &&Finding| {
        finding.contrast.budget.is_none_or(|budget| foci.iter().any(|focus| focus.budget == budget))
    };
    for Finding { contrast, estimate, corrected_p } in report.analysis.findings.iter().filter(in_focus) {
        let signed = |share: f64| signed_decimal(share * 100.0, 1);
        let budget = contrast.budget.map(|budget| format!("{budget}%"));
        let setting = [Some(contrast.policy.name()), budget, Some(t!("findings.tags", tags = contrast.tags.name()))];
        let p = corrected_p.or(estimate.p);
        // The classic loss is the one question whose "yes" is a negative difference.
        let is_as_asked = (estimate.mean > 0.0) != (contrast.kind == Kind::ClassicLoss);
        let verdict = match p {
            None => t!("findings.untested"),
            Some(SIGNIFICANCE..) => t!("findings.unclear"),
            Some(_) if is_as_asked => t!("findings.yes"),
            Some(_) => t!("findings.reverse"),
        };
        let shared = &report.results.plan.design.shared;
        let is_comparable = shared.disclosure == 100 && (contrast.budget.is_none() || shared.basis == Basis::Full);
        table.rows.push(vec![
            Cell::detailed(
                contrast.kind.name(),
                format!("{} ({})", contrast.kind.hint(), setting.into_iter().flatten().collect::<Vec<_>>().join(", ")),
            ),
            Cell::detailed(
                signed(estimate.mean),
                estimate.interval.map(|ends| ends.map(signed).join(" … ")).unwrap_or_default(),
            ),
            Cell::detailed(p_value(p), corrected_p.map(|_| t!("findings.holm")).unwrap_or_default()),
            Cell::new(verdict),
            Cell::new(published(paper::contrast(contrast).filter(|_| is_comparable))),
        ]);
    }
    let blocks = if table.rows.is_empty() {
        vec![Block::Note(t!("findings.none"))]
    } else {
        vec![Block::Table(table), Block::Note(t!("findings.note"))]
    };
    Section { title: t!("findings.title"), blocks }
}

pub fn regression(results: Results, focus: Focus) -> Section {
    let blocks = match Regression::of(results, focus.tags) {
        Err(obstacle) => vec![Block::Note(obstacle.name())],
        Ok(Regression { policies, has_tone, fit, policy_p, decisions }) => {
            let mut terms = vec![t!("regression.intercept"), t!("decision.margin")];
            terms.extend(has_tone.then(|| t!("regression.tone")));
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
    let disclosed = |measure: usize| {
        results.mean(condition, &|_, outcome: &Outcome| {
            share(outcome.live?.disclosed[measure].into(), outcome.held[0].into())
        })
    };
    let vote = results.mean(condition, &|case, outcome| {
        Some(f64::from(outcome.live?.group_vote == Some(case.template.correct as u8)))
    });
    let figure = |measure: &str| published(paper::figure("hiddenbench", measure, "", "given"));
    let mut table = Table::new(t!("live.title"), vec![t!("live.measure"), t!("live.this-run"), t!("live.paper")]);
    table.add(vec![t!("live.vote-correct"), points(vote), figure("live discussion: group vote")]);
    table.add(vec![t!("live.quoted"), points(disclosed(0)), figure("live discussion: private facts stated in full")]);
    table.add(vec![t!("live.stated"), points(disclosed(1)), String::new()]);
    Section { title: t!("live.title"), blocks: vec![Block::Table(table), Block::Note(t!("live.study-note"))] }
}

/// Several runs' accuracy, one column for each.
pub fn comparison(runs: &[(String, Results, &Analysis)]) -> Table {
    let mut table = Table::new(t!("runs.comparison"), vec![t!("runs.condition")]);
    for (column, (name, results, analysis)) in runs.iter().enumerate() {
        table.header.push(Cell::new(name.clone()));
        let layouts = &results.plan.design.layouts;
        for (condition, row) in results.plan.conditions.iter().zip(&analysis.rows) {
            let setting = condition.budget.map_or_else(
                || t!("findings.tags", tags = condition.tags.name()),
                |budget| Focus { budget, tags: condition.tags }.name(),
            );
            for (layout, estimate) in layouts.iter().zip(&row.layouts) {
                let heading = Cell::detailed([&condition.policy.name(), " · ", layout.id()].concat(), setting.clone());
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
