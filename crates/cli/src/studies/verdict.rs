//! The gate's checks in words.

use app::{
    shared::{
        report::{
            Block, Section, Table, TrialSet,
            figures::{points, range, signed_points},
        },
        text::number::grouped,
    },
    studies::{
        Study,
        gate::{GateCheck, GateStanding, Measure},
    },
};
use engine::{Choice, signed};
use study::Ranged;

use super::failed_trial::FailedTrial;

/// A job's summary page holds 1 MB.
const FAILURES_IN_REPORT: usize = 200;
const FAILURES_IN_TERMINAL: usize = 3;

pub struct GateVerdict {
    pub standing: GateStanding,
    /// The worst first.
    pub checks: Vec<Worded>,
}

pub struct Worded {
    /// The flag, and whose trials it is on. It stays the same from run to run.
    pub name: String,
    pub standing: GateStanding,
    pub sentence: String,
    pub failures: Vec<FailedTrial>,
}

impl GateVerdict {
    /// None if there is no gate.
    pub fn of(study: &Study, checks: &[GateCheck]) -> Option<Self> {
        let standing = checks.first()?.standing;
        Some(Self { standing, checks: checks.iter().map(|check| Worded::of(study, check)).collect() })
    }

    pub fn title(&self) -> &'static str {
        word_for(self.standing)
    }

    pub fn sentence(&self) -> &str {
        &self.checks[0].sentence
    }

    pub fn section(&self) -> Section {
        let mut blocks: Vec<Block> = self.checks.iter().map(|check| Block::Text(check.sentence.clone())).collect();
        for check in self.checks.iter().filter(|check| !check.failures.is_empty()) {
            let header = ["Trial", "Result", "Facts lost"].map(str::to_owned).into();
            let mut table = Table::new(format!("The trials behind {}", check.name), header);
            for FailedTrial { trial, result, lost } in check.failures.iter().take(FAILURES_IN_REPORT) {
                table.add(vec![trial.clone(), result.clone(), lost.join("\n")]);
            }
            blocks.push(Block::Table(table));
            blocks.extend(check.more_than(FAILURES_IN_REPORT, "--junit").map(Block::Note));
        }
        Section { title: "The gate".to_owned(), blocks }
    }

    /// Only the first check lists trials, since the others' are mostly the same.
    pub fn for_terminal(&self) -> Vec<Block> {
        let sentences: Vec<&str> = self.checks.iter().map(|check| check.sentence.as_str()).collect();
        let worst = &self.checks[0];
        let failures = worst.failures.iter().take(FAILURES_IN_TERMINAL).map(FailedTrial::text);
        let more = worst.more_than(FAILURES_IN_TERMINAL, "--report");
        [sentences.join("\n")].into_iter().chain(failures).chain(more).map(Block::Text).collect()
    }
}

impl Worded {
    fn of(study: &Study, check: &GateCheck) -> Self {
        let (name, finding) = describe(study, check);
        Self {
            name,
            standing: check.standing,
            sentence: format!("{}: {finding}.", word_for(check.standing)),
            failures: check.trials.iter().map(|&trial| FailedTrial::of(study, &check.measure, trial)).collect(),
        }
    }

    /// For a study that came to no verdict.
    pub fn of_error(error: &anyhow::Error) -> Self {
        let sentence = format!("No verdict: {error:#}");
        Self { name: "study".to_owned(), standing: GateStanding::Unsure, sentence, failures: Vec::new() }
    }

    fn more_than(&self, shown: usize, flag: &str) -> Option<String> {
        let more = self.failures.len().checked_sub(shown).filter(|&more| more > 0)?;
        Some(format!("And {} more, which {flag} lists.", grouped(more)))
    }
}

fn word_for(standing: GateStanding) -> &'static str {
    match standing {
        GateStanding::Passed => "Passed",
        GateStanding::Unsure => "Cannot tell",
        GateStanding::Failed => "Failed",
    }
}

/// The check's name, and what it found.
fn describe(study: &Study, check: &GateCheck) -> (String, String) {
    let whose = |condition: usize| {
        let own = study.plan.conditions[condition];
        let budget = own.budget.map(|budget| format!(" at {budget}%")).unwrap_or_default();
        let has_modes = study.plan.design.tags.len() > 1 && !own.policy.is_own();
        let tags = if has_modes { format!(", tags {}", own.tags.id()) } else { String::new() };
        format!("“{}”{budget}{tags}", own.policy.id())
    };
    let named = |flag: &str, condition: usize| format!("{flag} for {}", whose(condition));
    let count = grouped(check.trials.len());
    match check.measure {
        Measure::Margin { least, all } => {
            let (least, all) = (signed(least), grouped(all));
            let grade = study.tested().filter_map(|(trial, _)| Some(study.trace(trial).last()?.grade)).max();
            let grade = grade.map(Choice::id).unwrap_or_default();
            let finding = match check.standing {
                GateStanding::Passed => format!("the margin is at least {least} in all {all} trials ({grade})"),
                GateStanding::Unsure => format!("the margin may be under {least} in {count} of {all} trials"),
                GateStanding::Failed => format!("the margin is under {least} in {count} of {all} trials"),
            };
            ("--min-margin".to_owned(), finding)
        }
        Measure::Overrun { most, all } => {
            let all = grouped(all);
            let finding =
                format!("{count} of {all} memories pass their budget by more than {most}% (estimated tokens)");
            ("--max-overrun".to_owned(), finding)
        }
        Measure::Accuracy { condition, least, layout, accuracy } => {
            let (accuracy, by) = (figure(accuracy, "%"), decider(study, condition));
            let finding = format!("has an accuracy of {accuracy} in its worst layout, {}, {by}", layout.id());
            (named("--min-accuracy", condition), format!("{} {finding}. It needs {least}%", whose(condition)))
        }
        Measure::Spread { condition, most, spread } => {
            let (spread, by) = (figure(spread, " points"), decider(study, condition));
            let finding = format!("has {spread} between its best and worst layouts, {by}");
            (named("--max-spread", condition), format!("{} {finding}. It may have {most}", whose(condition)))
        }
        Measure::Disclosure { condition, least, share } => {
            let finding = format!("said {} of the private relevant facts", figure(share, "%"));
            (named("--min-disclosure", condition), format!("{} {finding}. It needs {least}%", whose(condition)))
        }
        Measure::Baseline { condition, change, pairs, all } => {
            let [low, high] = change.interval.map(signed_points);
            let finding = format!(
                "{} is {} points from the baseline (95% interval {low} to {high}), on {} of its {} trials",
                whose(condition),
                signed_points(change.mean),
                grouped(pairs),
                grouped(all)
            );
            (named("--baseline", condition), finding)
        }
    }
}

/// With its range, if it is an estimate that has one.
fn figure(share: Ranged<f64>, unit: &str) -> String {
    let likeliest = points(Some(share.likeliest)) + unit;
    if share.low == share.high {
        likeliest
    } else {
        format!("{likeliest} (estimated, {})", range([share.low, share.high]))
    }
}

fn decider(study: &Study, condition: usize) -> String {
    let trials = TrialSet { condition, layout: None, template: None }.trials(&study.plan);
    let other = study.report().model.unwrap_or("the simulated decider");
    match trials.filter(|&trial| study.has_own_answer(trial)).count() {
        0 => format!("by {other}"),
        all if all == study.plan.meetings() => "by its own answers".to_owned(),
        _ => format!("by its own answers and {other}"),
    }
}
