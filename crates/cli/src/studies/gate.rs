//! A study's exit status.

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use app::{shared::text::number::grouped, studies::Study};
use engine::{Choice, signed};

use crate::terminal;

const TRIALS_NAMED: usize = 5;

struct LowMargin {
    margin: i32,
    trial: usize,
}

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

    let mut tested = 0;
    let mut low = Vec::new();
    for (trial, outcome) in study.tested() {
        let Some(margin) = outcome.margin() else {
            bail!("--min-margin needs a label on every fact, and there is no margin for {}", describe(study, trial));
        };
        tested += 1;
        if margin < least {
            low.push(LowMargin { margin, trial });
        }
    }
    low.sort_by_key(|low| low.margin);
    let least = signed(least);
    let all = grouped(tested);
    if low.is_empty() {
        terminal::remark(&format!("Passed: the margin is at least {least} in all {all} trials."));
        return Ok(ExitCode::SUCCESS);
    }
    terminal::remark(&format!(
        "Failed: the margin is under {least} in {} of {all} trials. The lowest:",
        grouped(low.len())
    ));
    for &LowMargin { margin, trial } in low.iter().take(TRIALS_NAMED) {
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
