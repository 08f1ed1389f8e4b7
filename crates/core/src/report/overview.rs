//! What a study found, in up to three plain sentences. Each figure in them is a cell of its tables.

use super::{
    layout_name, points,
    study::{Focus, Report},
};
use crate::{
    engine::policy::Policy,
    study::statistics::{Estimate, RELIABLE_TEMPLATES},
    t,
    text::{Choice, list},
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
fn gap(report: Report, low: (usize, usize), high: (usize, usize)) -> Gap {
    let [Some(low), Some(high)] =
        [low, high].map(|(condition, layout)| report.analysis.rows[condition].layouts[layout])
    else {
        return Gap::Unclear;
    };
    let ends = |estimate: Estimate| estimate.interval.filter(|_| report.model.is_some()).unwrap_or([estimate.mean; 2]);
    match () {
        () if report.model.is_some() && low.templates.min(high.templates) < RELIABLE_TEMPLATES => Gap::Unclear,
        () if ends(high)[1] - ends(low)[0] < NOTABLE_GAP => Gap::Small,
        () if high.mean - low.mean >= NOTABLE_GAP && ends(high)[0] > ends(low)[1] => Gap::Notable,
        () => Gap::Unclear,
    }
}

pub(super) fn findings(report: Report, focus: Focus) -> Vec<String> {
    let plan = report.results.plan;
    let standing = |condition: usize| {
        let ([worst, best], mean) = (report.ends(condition)?, report.analysis.rows[condition].overall?.mean);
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

fn layout(report: Report, position: usize) -> String {
    layout_name(report.results.plan.design.layouts[position]).to_lowercase()
}

/// The first of those that tie.
fn greatest(standings: &[Standing], measure: fn(&Standing) -> f64) -> Option<&Standing> {
    standings.iter().rev().max_by(|first, second| measure(first).total_cmp(&measure(second)))
}

fn spread(report: Report, standings: &[Standing]) -> Option<String> {
    let Standing { condition, worst, best, .. } = *greatest(standings, |standing| standing.best.1 - standing.worst.1)?;
    let (policy, low, high) = (report.policy(condition), percent(worst.1), percent(best.1));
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

fn safest(report: Report, standings: &[Standing]) -> Option<String> {
    let (top, bottom) =
        (greatest(standings, |standing| standing.worst.1)?, greatest(standings, |standing| -standing.worst.1)?);
    let (high, low) = (percent(top.worst.1), percent(bottom.worst.1));
    let policies = tied(standings, |standing| standing.worst.1, &high);
    let differs = gap(report, (bottom.condition, bottom.worst.0), (top.condition, top.worst.0)) == Gap::Notable;
    differs.then(|| t!("overview.safest", policies = policies, high = high, other = bottom.policy.name(), low = low))
}

/// The policies whose figure is printed as this one.
fn tied(standings: &[Standing], measure: fn(&Standing) -> f64, figure: &str) -> String {
    let tied = standings.iter().filter(|standing| percent(measure(standing)) == figure);
    list(&tied.map(|standing| t!("overview.quoted", policy = standing.policy.name())).collect::<Vec<_>>())
}

fn decider(report: Report) -> String {
    match report.model {
        // The user's memories may come with answers of their own.
        _ if report.results.plan.design.own_policies().next().is_some() => t!("overview.decider"),
        Some(model) => model.to_owned(),
        None => t!("overview.simulated"),
    }
}

fn everything(report: Report, whole: &Standing) -> Option<String> {
    let (decider, mean, low) = (decider(report), percent(whole.mean), percent(whole.worst.1));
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
