//! The `study` command.

mod decider;
mod failed_trial;
mod gate;
mod junit;
mod memories;
mod memory_command;
mod memory_source;
mod outputs;
mod permission;
mod real;
mod run_file;
mod simulated;
mod verdict;
mod wording;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::{Result, bail, ensure};
use app::{
    shared::{report::Block, text::number::grouped},
    studies::{
        Focus, Footing, Study,
        gate::{Gate, GateStanding},
    },
};
use engine::Choice;
use study::Plan;

use crate::{design, terminal};
use decider::Decider;
use verdict::{GateVerdict, Worded};

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the gate passes, 1 if it fails, 2 for bad input, an unfinished study or an estimate that cannot tell."
)]
#[group(id = "study")]
pub struct StudyArguments {
    #[command(flatten)]
    outputs: outputs::OutputArguments,
    #[command(flatten)]
    memories: memories::MemoryArguments,
    #[command(flatten)]
    gate: gate::GateArguments,
    #[command(flatten)]
    design: design::DesignArguments,
    #[command(flatten)]
    decider: decider::DeciderArguments,
}

impl StudyArguments {
    pub fn run(self) -> Result<ExitCode> {
        // Whatever can be refused is refused before anything is paid for.
        self.outputs.check(&self.inputs())?;
        let verdict = self.study().inspect_err(|error| _ = self.outputs.write_junit(&[Worded::of_error(error)]))?;
        let Some(verdict) = verdict else { return Ok(ExitCode::SUCCESS) };
        self.outputs.write_junit(&verdict.checks)?;
        terminal::remark(verdict.sentence());
        match verdict.standing {
            GateStanding::Passed => Ok(ExitCode::SUCCESS),
            GateStanding::Failed => Ok(ExitCode::FAILURE),
            GateStanding::Unsure => {
                bail!(
                    "the verdict differs between the ends of an estimate’s range. Add a judge, with --base-url and --judge"
                )
            }
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let templates = self.design.template_names().into_iter().map(PathBuf::from).filter(|path| path.exists());
        templates
            .chain(self.memories.paths())
            .chain(self.decider.run.clone())
            .chain(self.gate.baseline.clone())
            .collect()
    }

    /// None if there is no gate, or it is a dry run.
    fn study(&self) -> Result<Option<GateVerdict>> {
        let plan = Arc::new(self.design.plan(&self.memories.policies()?)?);
        let gate = self.gate.gate(&plan)?;
        let driven = match self.decider.choose(&plan)? {
            Some(decider) => self.run_real(&plan, decider)?,
            None => Some(real::Driven { study: self.simulate(plan)?, ending: Ok(()) }),
        };
        let Some(real::Driven { study, ending }) = driven else { return Ok(None) };
        let verdict = ending.and_then(|()| judge(&gate, &study));
        // Even results that have no verdict may have been paid for.
        self.report(&study, verdict.as_ref().ok().and_then(Option::as_ref))?;
        verdict
    }

    fn simulate(&self, plan: Arc<Plan>) -> Result<Study> {
        if let Some(policy) = plan.design.policies.iter().find(|policy| policy.needs_model()) {
            bail!("the policy “{}” needs a real model. Add --base-url and --model", policy.id());
        }
        let memories = self.memories.read(&plan, None)?.complete(&plan)?;
        Ok(simulated::study(plan, memories))
    }

    fn run_real(&self, plan: &Plan, mut decider: Decider) -> Result<Option<real::Driven>> {
        let sources = self.memories.read(plan, Some(&decider.file))?;
        let Some(limits) = permission::ask(&self.decider, &decider, &sources)? else { return Ok(None) };
        decider.run.limits = limits;
        decider.run.commands = sources.commands();
        let drafts = sources.drafts();
        decider.run = decider.run.with_memories(&sources.complete(plan)?);
        real::drive(decider, self.decider.ask(), &drafts).map(Some)
    }

    fn report(&self, study: &Study, verdict: Option<&GateVerdict>) -> Result<()> {
        let report = study.report();
        let footing = Footing { is_whole: report.results.tally().is_whole(), is_real: report.model.is_some() };
        self.outputs.write(study, verdict, footing)?;
        let focus = Focus { reference: self.design.reference(&study.plan.design), ..Focus::usual(&study.plan) };
        let mut blocks = verdict.map(GateVerdict::for_terminal).unwrap_or_default();
        blocks.extend(study.headline(focus));
        blocks.push(Block::Note("Add --report FILE for the intervals and the rest.".to_owned()));
        // The exit status matters more than a summary that nobody reads.
        _ = terminal::print(&blocks);
        Ok(())
    }
}

fn judge(gate: &Gate, study: &Study) -> Result<Option<GateVerdict>> {
    let missing = study.report().results.tally().missing;
    ensure!(
        missing == 0,
        "the study is unfinished: {} of {} trials lack a memory, an answer or a reply",
        grouped(missing),
        grouped(study.plan.trials())
    );
    let checks = gate.checks(study).map_err(|obstacle| gate::explain(obstacle, &study.plan))?;
    Ok(GateVerdict::of(study, &checks))
}
