//! What a study found, in up to three plain sentences. Each figure in them is a cell of its tables.

use engine::Policy;
use study::{Estimate, RELIABLE_TEMPLATES};

use super::{focus::Focus, study_report::StudyReport};
use crate::{
    shared::{
        report::figures::{layout_name, points},
        text::{Named, list},
    },
    t,
};

const FINDINGS: usize = 3;
/// A smaller gap between two layouts is not called a finding.
const NOTABLE_GAP: f64 = 0.1;

/// One policy's figures at a focus.
#[derive(Clone, Copy)]
struct Standing {
    condition: usize,
    policy: Policy,
    worst: (usize, f64),
    best: (usize, f64),
    mean: f64,
}

#[derive(PartialEq)]
enum Gap {
    Notable,
    Small,
    /// A real model's answers are too few, or vary too much, to say.
    Unclear,
}

/// Between two cells, each a condition and a layout.
fn gap(report: StudyReport, low: (usize, usize), high: (usize, usize)) -> Gap {
    let [Some(low), Some(high)] =
        [low, high].map(|(condition, layout)| report.analysis.rows[condition].layouts[layout])
    else {
        return Gap::Unclear;
    };
    let ends = |estimate: Estimate| estimate.interval.filter(|_| report.model.is_some()).unwrap_or([estimate.mean; 2]);
    if report.model.is_some() && low.templates.min(high.templates) < RELIABLE_TEMPLATES {
        Gap::Unclear
    } else if ends(high)[1] - ends(low)[0] < NOTABLE_GAP {
        Gap::Small
    } else if high.mean - low.mean >= NOTABLE_GAP && ends(high)[0] > ends(low)[1] {
        Gap::Notable
    } else {
        Gap::Unclear
    }
}

pub(crate) fn findings(report: StudyReport, focus: Focus) -> Vec<String> {
    let plan = report.results.plan;
    let standing = |condition: usize| {
        let [worst, best] = report.ends(condition)?;
        let mean = report.analysis.rows[condition].overall?.mean;
        Some(Standing { condition, policy: plan.conditions[condition].policy, worst, best, mean })
    };
    let all: Vec<Standing> = focus.conditions(plan).into_iter().filter_map(standing).collect();
    let budgeted: Vec<Standing> = all.iter().copied().filter(|standing| standing.policy.has_budget).collect();
    let sentences = [
        spread(report, if budgeted.is_empty() { &all } else { &budgeted }).filter(|_| plan.design.layouts.len() > 1),
        safest(report, &budgeted).filter(|_| plan.design.layouts.len() > 1),
        all.iter()
            .find(|standing| standing.policy == Policy::EVERYTHING)
            .filter(|_| all.len() > 1)
            .and_then(|whole| everything(report, whole)),
        greatest(&all, |standing| standing.mean).map(|top| {
            t!(
                "overview.mean",
                decider = decider(report),
                policies = tied(&all, |standing| standing.mean, &percent(top.mean)),
                mean = percent(top.mean)
            )
        }),
    ];
    sentences.into_iter().flatten().take(FINDINGS).collect()
}

fn percent(share: f64) -> String {
    points(Some(share)) + "%"
}

fn layout(report: StudyReport, position: usize) -> String {
    layout_name(report.results.plan.design.layouts[position]).to_lowercase()
}

/// The first of those that tie.
fn greatest(standings: &[Standing], measure: fn(&Standing) -> f64) -> Option<&Standing> {
    standings.iter().rev().max_by(|first, second| measure(first).total_cmp(&measure(second)))
}

fn spread(report: StudyReport, standings: &[Standing]) -> Option<String> {
    let Standing { condition, worst, best, .. } = *greatest(standings, |standing| standing.best.1 - standing.worst.1)?;
    let policy = report.policy(condition);
    let low = percent(worst.1);
    let high = percent(best.1);
    Some(match gap(report, (condition, worst.0), (condition, best.0)) {
        Gap::Notable => {
            t!(
                "overview.spread",
                decider = decider(report),
                policy = policy,
                high = high,
                best = layout(report, best.0),
                low = low,
                worst = layout(report, worst.0)
            )
        }
        Gap::Small => t!("overview.steady", policy = policy, high = high, low = low),
        Gap::Unclear => t!("overview.unclear", policy = policy, high = high, low = low),
    })
}

fn safest(report: StudyReport, standings: &[Standing]) -> Option<String> {
    let top = greatest(standings, |standing| standing.worst.1)?;
    let bottom = greatest(standings, |standing| -standing.worst.1)?;
    let high = percent(top.worst.1);
    let low = percent(bottom.worst.1);
    let policies = tied(standings, |standing| standing.worst.1, &high);
    let differs = gap(report, (bottom.condition, bottom.worst.0), (top.condition, top.worst.0)) == Gap::Notable;
    differs.then(|| t!("overview.safest", policies = policies, high = high, other = bottom.policy.name(), low = low))
}

/// The policies whose figure is printed as this one.
fn tied(standings: &[Standing], measure: fn(&Standing) -> f64, figure: &str) -> String {
    let tied = standings.iter().filter(|standing| percent(measure(standing)) == figure);
    list(&tied.map(|standing| t!("overview.quoted", policy = standing.policy.name())).collect::<Vec<_>>())
}

fn decider(report: StudyReport) -> String {
    match report.model {
        // The user's memories may come with answers of their own.
        _ if report.results.plan.design.own_policies().next().is_some() => t!("overview.decider"),
        Some(model) => model.to_owned(),
        None => t!("overview.simulated"),
    }
}

fn everything(report: StudyReport, whole: &Standing) -> Option<String> {
    let decider = decider(report);
    let mean = percent(whole.mean);
    let low = percent(whole.worst.1);
    match gap(report, (whole.condition, whole.worst.0), (whole.condition, whole.best.0)) {
        Gap::Notable => Some(t!(
            "overview.everything-varies",
            decider = decider,
            mean = mean,
            low = low,
            worst = layout(report, whole.worst.0)
        )),
        Gap::Small => Some(t!("overview.everything", decider = decider, mean = mean, low = low)),
        Gap::Unclear => None,
    }
}
