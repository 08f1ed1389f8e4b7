//! A study's exit status.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use app::{shared::text::number::grouped, studies::Study};
use engine::{Choice, signed};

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

    let margins: Vec<(Option<i32>, usize)> = study.tested().map(|(trial, outcome)| (outcome.margin(), trial)).collect();
    if let Some(&(_, trial)) = margins.iter().find(|(margin, _)| margin.is_none()) {
        anyhow::bail!(
            "--min-margin needs a label on every fact, and there is no margin for {}",
            describe(study, trial)
        );
    }
    let mut low: Vec<(i32, usize)> = margins.iter().filter_map(|&(margin, trial)| Some((margin?, trial))).collect();
    low.retain(|&(margin, _)| margin < least);
    low.sort_unstable();
    let least = signed(least);
    let all = grouped(margins.len());
    if low.is_empty() {
        terminal::remark(&format!("Passed: the margin is at least {least} in all {all} trials."));
        return Ok(ExitCode::SUCCESS);
    }
    terminal::remark(&format!(
        "Failed: the margin is under {least} in {} of {all} trials. The lowest:",
        grouped(low.len())
    ));
    for &(margin, trial) in low.iter().take(TRIALS_NAMED) {
        terminal::remark(&format!("  {} for {}", signed(margin), describe(study, trial)));
    }
    Ok(ExitCode::FAILURE)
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
