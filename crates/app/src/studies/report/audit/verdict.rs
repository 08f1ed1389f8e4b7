//! What an audit means for someone who has one policy: its worst layout, the best replacement, and hiding tags.

use engine::{Needs, Policy, memory::TagMode};
use study::{LayoutRange, Leeway, Mean, lowest_ends};

use super::lacks::counted;
use crate::{
    shared::{
        report::figures::{layout_name, points},
        text::{Named, number::signed_decimal},
    },
    studies::report::{focus::Focus, study_report::StudyReport},
    t,
};

/// A smaller change in accuracy is not worth a change of policy.
const LEAST_GAIN: f64 = 0.01;

/// One policy's worst and best layouts, over some tasks.
struct Profile {
    policy: Policy,
    range: LayoutRange,
    /// The least and the most that its worst layout may give. They differ only for an estimate.
    worst_ends: [f64; 2],
}

impl Profile {
    /// None unless each of the tasks has a figure in every layout.
    fn of(report: StudyReport, policy: Policy, focus: Focus, tasks: &[usize]) -> Option<Self> {
        let plan = report.results.plan;
        let condition = plan.condition(policy, focus.budget, focus.tags)?;
        let mean = |layout: usize| {
            let each: Option<Vec<f64>> =
                tasks.iter().map(|&task| report.results.accuracy(task, layout, condition)).collect();
            Mean::of(&mut each?.into_iter().map(Some))
        };
        let means: Vec<Option<f64>> = (0..plan.design.layouts.len()).map(mean).collect();
        let ends = |(layout, mean): (usize, &Option<f64>)| {
            let trials = tasks.iter().flat_map(|&task| report.results.task(task, layout, condition));
            Some(Leeway::of(trials).widen([(*mean)?; 2]))
        };
        let worst_ends = lowest_ends(means.iter().enumerate().filter_map(ends));
        Some(Self { policy, range: LayoutRange::of_all(&means)?, worst_ends })
    }

    fn low(&self) -> f64 {
        self.range.worst.accuracy
    }
}

fn percent(share: f64) -> String {
    points(Some(share)) + "%"
}

fn change(from: f64, to: f64) -> String {
    signed_decimal((to - from) * 100.0, 1)
}

/// Up to three findings, each led by a short sentence. None if no task counts under this policy.
pub fn verdict(report: StudyReport, focus: Focus, policy: Policy) -> Vec<String> {
    let tasks = counted_under(report, focus, policy);
    let Some(own) = Profile::of(report, policy, focus, &tasks) else { return Vec::new() };
    let plan = report.results.plan;
    let mut worst = t!(
        "audit.worst",
        policy = policy.name(),
        layout = layout_name(plan.design.layouts[own.range.worst.layout]).to_lowercase(),
        decider = report.model.map_or_else(|| t!("overview.simulated"), str::to_owned),
        low = percent(own.low()),
        high = percent(own.range.best.accuracy),
    );
    let [low, high] = own.worst_ends;
    if low < high {
        worst = [worst, t!("audit.estimated", low = percent(low), high = percent(high))].join(" ");
    }
    let findings = [Some(with_coverage(worst, report, &tasks)), replacement(report, focus, policy, &tasks)];
    findings.into_iter().flatten().chain([tags(report, focus, policy, &tasks)]).collect()
}

fn counted_under(report: StudyReport, focus: Focus, policy: Policy) -> Vec<usize> {
    let condition = report.results.plan.condition(policy, focus.budget, focus.tags);
    condition.map(|condition| counted(report.results, condition)).unwrap_or_default()
}

/// A finding from a part of the tasks says so.
fn with_coverage(finding: String, report: StudyReport, tasks: &[usize]) -> String {
    match report.results.plan.cases.len() {
        all if all == tasks.len() => finding,
        all => [finding, t!("audit.coverage", count = tasks.len(), tasks = all)].join(" "),
    }
}

/// Compares the policies on the tasks that count under them all, if those are most of the tasks.
fn replacement(report: StudyReport, focus: Focus, policy: Policy, tasks: &[usize]) -> Option<String> {
    let plan = report.results.plan;
    let mut tasks = tasks.to_vec();
    let mut candidates = Vec::new();
    for &other in plan.design.policies.iter().filter(|other| other.has_budget) {
        let own_tasks = counted_under(report, focus, other);
        if other != policy && !own_tasks.is_empty() {
            tasks.retain(|task| own_tasks.binary_search(task).is_ok());
            candidates.push(other);
        }
    }
    if candidates.is_empty() {
        return None;
    }
    if 2 * tasks.len() <= plan.cases.len() {
        return Some(t!("audit.too-few", count = tasks.len(), tasks = plan.cases.len()));
    }
    let profile = |policy: Policy| Profile::of(report, policy, focus, &tasks);
    let others: Vec<Profile> = candidates.into_iter().filter_map(profile).collect();
    Some(with_coverage(advice(&profile(policy)?, &others), report, &tasks))
}

/// A policy that reads the author's labels is a reference, so the best one that could be deployed is named first.
/// Random is never advised. It is the baseline that a policy must beat to be worth a switch.
fn advice(own: &Profile, others: &[Profile]) -> String {
    let best = |needs_labels: bool| {
        let kind = others.iter().rev().filter(|other| (other.policy.needs == Needs::AuthorLabels) == needs_labels);
        kind.filter(|other| other.worst_ends[0] >= own.worst_ends[1] + LEAST_GAIN)
            .max_by(|first, second| first.low().total_cmp(&second.low()))
    };
    let plain = best(false);
    let may_be_better = |other: &Profile| {
        other.policy.needs != Needs::AuthorLabels && other.worst_ends[1] >= own.worst_ends[0] + LEAST_GAIN
    };
    let mut sentences = vec![match plain {
        Some(best) if best.policy == Policy::RANDOM => t!("audit.below-chance", low = percent(best.low())),
        Some(best) => t!(
            "audit.replacement",
            policy = best.policy.name(),
            low = percent(best.low()),
            gain = change(own.low(), best.low())
        ),
        None if others.iter().any(may_be_better) => t!("audit.inside-range"),
        None => t!("audit.no-replacement"),
    }];
    if let Some(best) = best(true)
        && plain.is_none_or(|plain| plain.policy == Policy::RANDOM || best.low() > plain.low())
    {
        sentences.push(t!(
            "audit.with-labels",
            policy = best.policy.name(),
            low = percent(best.low()),
            gain = change(own.low(), best.low())
        ));
    }
    sentences.join(" ")
}

fn tags(report: StudyReport, focus: Focus, policy: Policy, tasks: &[usize]) -> String {
    if policy.writes_text() {
        return t!("audit.no-tags");
    }
    match [TagMode::Shown, TagMode::Hidden].map(|tags| Profile::of(report, policy, Focus { tags, ..focus }, tasks)) {
        [Some(shown), Some(hidden)] => {
            let finding = t!(
                "audit.hiding",
                gain = change(shown.low(), hidden.low()),
                shown = percent(shown.low()),
                hidden = percent(hidden.low())
            );
            with_coverage(finding, report, tasks)
        }
        _ => t!("audit.one-tag-mode"),
    }
}
