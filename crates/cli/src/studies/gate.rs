//! A study's exit status.

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use app::{
    shared::text::number::grouped,
    studies::{Study, grade_in_words},
};
use engine::{Choice, signed};
use study::Outcome;

use crate::terminal;

const TRIALS_NAMED: usize = 5;

pub fn judge(study: &Study, least: Option<i32>) -> Result<ExitCode> {
    let missing = study.report().results.tally().missing;
    let all = study.plan.trials();
    ensure!(
        missing == 0,
        "the study is unfinished: {} of {} trials lack a memory or a reply",
        grouped(missing),
        grouped(all)
    );
    let Some(least) = least else { return Ok(ExitCode::SUCCESS) };

    if let Some(position) = study.plan.cases.iter().position(|case| case.template.unchecked() > 0) {
        let name = &study.plan.names[position];
        bail!("--min-margin needs checked labels: check those that {name} marks \"unchecked\", and remove the marks");
    }

    let mut low = Vec::new();
    let mut unsure = Vec::new();
    for (trial, outcome) in study.tested() {
        if outcome.margin().is_none() {
            bail!("--min-margin needs a label on every fact, and there is no margin for {}", describe(study, trial));
        }
        match outcome.reaches(least) {
            Some(true) => {}
            Some(false) => low.push((trial, outcome)),
            None => unsure.push((trial, outcome)),
        }
    }
    let least = signed(least);
    let all = grouped(study.tested().count());
    // One sure failure fails the gate, however the others turn out.
    if !low.is_empty() {
        let count = grouped(low.len());
        terminal::remark(&format!("Failed: the margin is under {least} in {count} of {all} trials. The lowest:"));
        name_lowest(study, low);
        return Ok(ExitCode::FAILURE);
    }
    if !unsure.is_empty() {
        let count = grouped(unsure.len());
        terminal::remark(&format!(
            "Cannot tell: the margin may be under {least} in {count} of {all} trials. The lowest:"
        ));
        name_lowest(study, unsure);
        bail!("the verdict differs between the ends of an estimate’s range. Add a judge, with --base-url and --judge");
    }
    let grade = study.tested().filter_map(|(_, outcome)| outcome.grade()).max();
    let grade = grade.map(|grade| format!(" ({})", grade.id())).unwrap_or_default();
    terminal::remark(&format!("Passed: the margin is at least {least} in all {all} trials{grade}."));
    Ok(ExitCode::SUCCESS)
}

fn name_lowest(study: &Study, mut trials: Vec<(usize, &Outcome)>) {
    trials.sort_by_key(|(_, outcome)| outcome.margin());
    for (trial, outcome) in trials.into_iter().take(TRIALS_NAMED) {
        let margin = outcome.margin().map(signed).unwrap_or_default();
        let grade = grade_in_words(outcome).map(|grade| format!(" ({grade})")).unwrap_or_default();
        terminal::remark(&format!("  {margin}{grade} for {}", describe(study, trial)));
    }
}

fn describe(study: &Study, number: usize) -> String {
    let plan = &study.plan;
    let trial = study.plan.trial(number);
    let condition = plan.conditions[trial.condition];
    let layout = plan.design.layouts[trial.layout].id();
    let budget = condition.budget.map(|budget| format!(", budget {budget}%")).unwrap_or_default();
    format!(
        "{} on {}, layout {layout}{budget}, seed {}",
        condition.policy.id(),
        plan.names[trial.template],
        plan.design.seeds[trial.seed]
    )
}
