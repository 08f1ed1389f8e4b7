//! What an audit means for someone who has one policy: its worst layout, the best replacement, and hiding tags.

use engine::{Needs, Policy, memory::TagMode};
use study::{LayoutRange, Mean};

use super::is_sound;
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

/// One policy's worst and best layouts, over the sound tasks.
struct Profile {
    policy: Policy,
    range: LayoutRange,
}

impl Profile {
    fn of(report: StudyReport, policy: Policy, focus: Focus) -> Option<Self> {
        let plan = report.results.plan;
        let condition = plan.condition(policy, focus.budget, focus.tags)?;
        let sound: Vec<usize> = (0..plan.cases.len()).filter(|&task| is_sound(&plan.cases[task])).collect();
        let mean =
            |layout: usize| Mean::of(&mut sound.iter().map(|&task| report.results.accuracy(task, layout, condition)));
        let means: Vec<Option<f64>> = (0..plan.design.layouts.len()).map(mean).collect();
        Some(Self { policy, range: LayoutRange::of_all(&means)? })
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

/// Up to three findings, each led by a short sentence. None if no sound task has figures under this policy.
pub fn verdict(report: StudyReport, focus: Focus, policy: Policy) -> Vec<String> {
    let Some(own) = Profile::of(report, policy, focus) else { return Vec::new() };
    let plan = report.results.plan;
    let worst = t!(
        "audit.worst",
        policy = policy.name(),
        layout = layout_name(plan.design.layouts[own.range.worst.layout]).to_lowercase(),
        decider = report.model.map_or_else(|| t!("overview.simulated"), str::to_owned),
        low = percent(own.low()),
        high = percent(own.range.best.accuracy),
    );
    [worst].into_iter().chain(replacement(report, focus, &own)).chain([tags(report, focus, policy)]).collect()
}

/// A policy that reads the author's labels is a reference, so the best one that could be deployed is named first.
fn replacement(report: StudyReport, focus: Focus, own: &Profile) -> Option<String> {
    let others = report.results.plan.design.policies.iter().filter(|other| other.has_budget && **other != own.policy);
    let others: Vec<Profile> = others.filter_map(|&other| Profile::of(report, other, focus)).collect();
    let best = |needs_labels: bool| {
        let kind = others.iter().rev().filter(|other| (other.policy.needs == Needs::AuthorLabels) == needs_labels);
        kind.max_by(|first, second| first.low().total_cmp(&second.low()))
            .filter(|best| best.low() >= own.low() + LEAST_GAIN)
    };
    if others.is_empty() {
        return None;
    }
    let plain = best(false);
    let mut sentences = vec![match plain {
        Some(best) => t!(
            "audit.replacement",
            policy = best.policy.name(),
            low = percent(best.low()),
            gain = change(own.low(), best.low())
        ),
        None => t!("audit.no-replacement"),
    }];
    if let Some(best) = best(true)
        && plain.is_none_or(|plain| best.low() > plain.low())
    {
        sentences.push(t!(
            "audit.with-labels",
            policy = best.policy.name(),
            low = percent(best.low()),
            gain = change(own.low(), best.low())
        ));
    }
    Some(sentences.join(" "))
}

fn tags(report: StudyReport, focus: Focus, policy: Policy) -> String {
    if policy.writes_text() {
        return t!("audit.no-tags");
    }
    match [TagMode::Shown, TagMode::Hidden].map(|tags| Profile::of(report, policy, Focus { tags, ..focus })) {
        [Some(shown), Some(hidden)] => {
            t!(
                "audit.hiding",
                gain = change(shown.low(), hidden.low()),
                shown = percent(shown.low()),
                hidden = percent(hidden.low())
            )
        }
        _ => t!("audit.one-tag-mode"),
    }
}
