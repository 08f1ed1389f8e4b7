//! The gate's flags, and why one cannot be checked.

use std::path::PathBuf;

use anyhow::{Error, Result, anyhow, bail};
use app::{
    shared::files::Content,
    studies::gate::{Baseline, BaselineProblem, Gate, Obstacle},
};
use engine::Choice;
use study::Plan;

use super::failed_trial::trial_name;
use crate::files;

#[derive(clap::Args)]
#[command(next_help_heading = "The gate (on your own code, or on every policy if you gave none)")]
#[group(id = "gate", multiple = true)]
pub struct GateArguments {
    /// Fail if any layout's accuracy is lower, in per cent
    #[arg(long, value_name = "N", value_parser = least_per_cent)]
    min_accuracy: Option<f64>,
    /// Fail if the best and worst layouts are more points apart
    #[arg(long, value_name = "N", value_parser = per_cent)]
    max_spread: Option<f64>,
    /// Fail if a pipeline's agents say a smaller share of their private relevant facts, in per cent
    #[arg(long, value_name = "N", value_parser = least_per_cent)]
    min_disclosure: Option<f64>,
    /// Fail if any trial has a lower margin
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min_margin: Option<i32>,
    /// Fail if accuracy is clearly lower than in this earlier --csv, trial for trial
    #[arg(long, value_name = "CSV")]
    pub baseline: Option<PathBuf>,
    /// Fail if a memory passes its budget by more per cent. With any other gate, the default is 25
    #[arg(long, value_name = "N", value_parser = per_cent)]
    max_overrun: Option<f64>,
}

fn per_cent(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or_else(|| "it is a number of per cent, such as 25".to_owned())
}

/// A share such as 0.85 would let nearly anything pass.
fn least_per_cent(text: &str) -> Result<f64, String> {
    let is_plain = |number: &f64| *number == 0.0 || (*number > 1.0 && *number <= 100.0);
    per_cent(text).ok().filter(is_plain).ok_or_else(|| "it is in per cent, such as 85, and at most 100".to_owned())
}

impl GateArguments {
    pub fn gate(&self, plan: &Plan) -> Result<Gate> {
        let Self { min_margin, min_accuracy, max_spread, min_disclosure, max_overrun, .. } = *self;
        let baseline = self.read_baseline()?;
        let gate = Gate { min_margin, min_accuracy, max_spread, min_disclosure, max_overrun, baseline };
        gate.obstacle(plan).map_or(Ok(gate), |obstacle| Err(explain(obstacle, plan)))
    }

    fn read_baseline(&self) -> Result<Option<Baseline>> {
        let Some(path) = &self.baseline else { return Ok(None) };
        let name = path.display();
        let Content::Text(csv) = files::content(path)? else {
            bail!("{name} is not text. --baseline takes what --csv wrote")
        };
        Baseline::read(&csv.text).map(Some).map_err(|problem| match problem {
            BaselineProblem::NotAStudy => anyhow!("{name} lacks a study’s columns. --baseline takes what --csv wrote"),
            BaselineProblem::BadRow(row) => {
                anyhow!("{name}, row {row}: its p_correct is not from 0 to 1, or its trial is there twice")
            }
            BaselineProblem::Unreadable(cause) => anyhow!("{name}: {cause}"),
        })
    }
}

pub fn explain(obstacle: Obstacle, plan: &Plan) -> Error {
    match obstacle {
        Obstacle::Unlabelled(template) => {
            anyhow!("this gate needs a label on every fact, and {} lacks some", plan.names[template])
        }
        Obstacle::Unchecked(template) => anyhow!(
            "this gate needs checked labels: check those that {} marks \"unchecked\", and remove the marks",
            plan.names[template]
        ),
        Obstacle::OneLayout => anyhow!("--max-spread needs at least two layouts"),
        Obstacle::NoPipeline => anyhow!("--min-disclosure needs a pipeline, since the other talk is scripted"),
        Obstacle::NoMemory => anyhow!("--max-overrun needs a memory of your own, since a pipeline is given no budget"),
        Obstacle::NoPrivateFacts => anyhow!("--min-disclosure needs a layout in which a relevant fact is private"),
        Obstacle::NotInBaseline(condition) => anyhow!(
            "the baseline does not have “{}” on at least half of these cases. It needs the same name, tasks, layouts, budgets and seeds",
            plan.conditions[condition].policy.id()
        ),
        Obstacle::NoMessages(trial) => {
            anyhow!(
                "--min-disclosure needs all of the talk as \"messages\", each with just a name and its content. It is lacking for {}",
                trial_name(plan, trial)
            )
        }
        Obstacle::NoText(trial) => {
            anyhow!(
                "--min-margin needs a \"memory\", or else all of the talk as just names and contents, and \"memory\": null. It is lacking for {}",
                trial_name(plan, trial)
            )
        }
    }
}
