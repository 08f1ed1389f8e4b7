//! What a study found, in up to three plain sentences. Each figure in them is a cell of its tables.

use engine::Policy;
use study::{LayoutAccuracy, LayoutRange, RELIABLE_TEMPLATES, lowest_ends};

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
    worst: LayoutAccuracy,
    best: LayoutAccuracy,
    mean: f64,
}

#[derive(PartialEq)]
enum Gap {
    Notable,
    Small,
    /// A real model's answers are too few, or vary too much, to say. Or the gap is inside an estimate's range.
    Unclear,
}

/// Between two cells of the table, each a condition and a layout.
fn gap(report: StudyReport, low: (usize, usize), high: (usize, usize)) -> Gap {
    let cell = |(condition, layout): (usize, usize)| {
        let estimate = report.estimate_at(condition, Some(layout))?;
        let by_chance = estimate.interval.filter(|_| report.model.is_some()).unwrap_or([estimate.mean; 2]);
        Some((estimate, report.leeway(condition, Some(layout)).widen(by_chance)))
    };
    let (Some((low, low_ends)), Some((high, high_ends))) = (cell(low), cell(high)) else { return Gap::Unclear };
    if report.model.is_some() && low.templates.min(high.templates) < RELIABLE_TEMPLATES {
        Gap::Unclear
    } else if high_ends[1] - low_ends[0] < NOTABLE_GAP {
        Gap::Small
    } else if high.mean - low.mean >= NOTABLE_GAP && high_ends[0] > low_ends[1] {
        Gap::Notable
    } else {
        Gap::Unclear
    }
}

/// Whether no estimate's range could put another policy above the top one. `ends` gives a policy's figure at both ends.
fn stays_on_top(top: &Standing, all: &[Standing], ends: &dyn Fn(&Standing) -> [f64; 2]) -> bool {
    all.iter().all(|other| other.condition == top.condition || ends(other)[1] <= ends(top)[0])
}

pub(crate) fn sentences(report: StudyReport, focus: Focus) -> Vec<String> {
    let plan = report.results.plan;
    let standing = |condition: usize| {
        let LayoutRange { worst, best } = report.layout_range(condition)?;
        let mean = report.analysis.rows[condition].overall?.mean;
        Some(Standing { condition, policy: plan.conditions[condition].policy, worst, best, mean })
    };
    // A pipeline has findings of its own, and another decider than the policies.
    if plan.design.has_pipelines() && !plan.design.has_own_memories() {
        return Vec::new();
    }
    let mut all: Vec<Standing> = focus.conditions(plan).into_iter().filter_map(standing).collect();
    all.retain(|standing| !standing.policy.is_pipeline());
    let budgeted: Vec<Standing> = all.iter().copied().filter(|standing| standing.policy.has_budget).collect();
    let mean_ends = |standing: &Standing| report.leeway(standing.condition, None).widen([standing.mean; 2]);
    let sentences = [
        spread(report, if budgeted.is_empty() { &all } else { &budgeted }).filter(|_| plan.design.layouts.len() > 1),
        safest(report, &budgeted).filter(|_| plan.design.layouts.len() > 1),
        all.iter()
            .find(|standing| standing.policy == Policy::EVERYTHING)
            .filter(|_| all.len() > 1)
            .and_then(|whole| everything(report, whole)),
        greatest(&all, |standing| standing.mean).filter(|top| stays_on_top(top, &all, &mean_ends)).map(|top| {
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
    let Standing { condition, worst, best, .. } =
        *greatest(standings, |standing| standing.best.accuracy - standing.worst.accuracy)?;
    let policy = report.policy(condition);
    let low = percent(worst.accuracy);
    let high = percent(best.accuracy);
    Some(match gap(report, (condition, worst.layout), (condition, best.layout)) {
        Gap::Notable => {
            t!(
                "overview.spread",
                decider = decider(report),
                policy = policy,
                high = high,
                best = layout(report, best.layout),
                low = low,
                worst = layout(report, worst.layout)
            )
        }
        Gap::Small => t!("overview.steady", policy = policy, high = high, low = low),
        Gap::Unclear if !report.leeway(condition, None).is_none() => {
            t!("overview.estimated", policy = policy, high = high, low = low)
        }
        Gap::Unclear => t!("overview.unclear", policy = policy, high = high, low = low),
    })
}

fn safest(report: StudyReport, standings: &[Standing]) -> Option<String> {
    let top = greatest(standings, |standing| standing.worst.accuracy)?;
    let bottom = greatest(standings, |standing| -standing.worst.accuracy)?;
    let high = percent(top.worst.accuracy);
    let low = percent(bottom.worst.accuracy);
    let policies = tied(standings, |standing| standing.worst.accuracy, &high);
    let differs =
        gap(report, (bottom.condition, bottom.worst.layout), (top.condition, top.worst.layout)) == Gap::Notable;
    let worst_ends = |standing: &Standing| {
        let ends = |layout: usize| {
            let mean = report.estimate_at(standing.condition, Some(layout))?.mean;
            Some(report.leeway(standing.condition, Some(layout)).widen([mean; 2]))
        };
        lowest_ends((0..report.results.plan.design.layouts.len()).filter_map(ends))
    };
    (differs && stays_on_top(top, standings, &worst_ends))
        .then(|| t!("overview.safest", policies = policies, high = high, other = bottom.policy.name(), low = low))
}

/// The policies whose figure is printed as this one.
fn tied(standings: &[Standing], measure: fn(&Standing) -> f64, figure: &str) -> String {
    let tied = standings.iter().filter(|standing| percent(measure(standing)) == figure);
    list(&tied.map(|standing| t!("overview.quoted", policy = standing.policy.name())).collect::<Vec<_>>())
}

fn decider(report: StudyReport) -> String {
    // The user's memories may come with answers of their own.
    if report.results.plan.design.has_own_policies() {
        return t!("overview.decider");
    }
    report.model.map_or_else(|| t!("overview.simulated"), str::to_owned)
}

fn everything(report: StudyReport, whole: &Standing) -> Option<String> {
    let decider = decider(report);
    let mean = percent(whole.mean);
    let low = percent(whole.worst.accuracy);
    match gap(report, (whole.condition, whole.worst.layout), (whole.condition, whole.best.layout)) {
        Gap::Notable => Some(t!(
            "overview.everything-varies",
            decider = decider,
            mean = mean,
            low = low,
            worst = layout(report, whole.worst.layout)
        )),
        Gap::Small => Some(t!("overview.everything", decider = decider, mean = mean, low = low)),
        Gap::Unclear => None,
    }
}
