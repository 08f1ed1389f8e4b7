//! The `study` command.

mod decider;
mod gate;
mod memories;
mod memory_command;
mod memory_source;
mod outputs;
mod permission;
mod real;
mod run_file;
mod simulated;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Result, bail};
use app::{
    shared::report::Block,
    studies::{Focus, Footing, Study},
};
use engine::Choice;
use study::Plan;

use crate::{design, terminal};
use decider::Decider;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the margin holds, 1 if it does not, 2 for bad input, an unfinished study or an estimate that cannot tell."
)]
#[group(id = "study")]
pub struct StudyArguments {
    #[command(flatten)]
    outputs: outputs::OutputArguments,
    /// Exit 1 if any trial of your memories, or of any policy if you gave none, has a lower margin
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min_margin: Option<i32>,
    #[command(flatten)]
    design: design::DesignArguments,
    #[command(flatten)]
    memories: memories::MemoryArguments,
    #[command(flatten)]
    decider: decider::DeciderArguments,
}

impl StudyArguments {
    pub fn run(self) -> Result<ExitCode> {
        // Whatever can be refused is refused before anything is paid for.
        let plan = Arc::new(self.design.plan(&self.memories.policies()?)?);
        self.outputs.check(&self.inputs())?;
        match self.decider.choose(&plan)? {
            Some(decider) => self.run_real(&plan, decider),
            None => self.simulate(plan),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let templates = self.design.template_names().into_iter().map(PathBuf::from).filter(|path| path.exists());
        templates.chain(self.memories.paths().map(Path::to_owned)).chain(self.decider.run.clone()).collect()
    }

    fn simulate(&self, plan: Arc<Plan>) -> Result<ExitCode> {
        if let Some(policy) = plan.design.policies.iter().find(|policy| policy.needs_model()) {
            bail!("the policy “{}” needs a real model. Add --base-url and --model", policy.id());
        }
        let memories = self.memories.read(&plan, None)?.complete(&plan)?;
        let study = simulated::study(plan, memories);
        self.report(&study)?;
        gate::judge(&study, self.min_margin)
    }

    fn run_real(&self, plan: &Plan, mut decider: Decider) -> Result<ExitCode> {
        let sources = self.memories.read(plan, Some(&decider.file))?;
        let Some(limits) = permission::ask(&self.decider, &decider, &sources)? else { return Ok(ExitCode::SUCCESS) };
        decider.run.limits = limits;
        decider.run.commands = sources.commands();
        let drafts = sources.drafts();
        decider.run = decider.run.with_memories(&sources.complete(plan)?);

        let real::Driven { study, ending } = real::drive(decider, self.decider.ask(), &drafts)?;
        self.report(&study)?;
        ending?;
        gate::judge(&study, self.min_margin)
    }

    fn report(&self, study: &Study) -> Result<()> {
        let report = study.report();
        let footing = Footing { is_whole: report.results.tally().is_whole(), is_real: report.model.is_some() };
        self.outputs.write(study, footing)?;
        let more = Block::Note("Add --report FILE for the intervals and every other budget.".to_owned());
        // The exit status matters more than a summary that nobody reads.
        _ = terminal::print(&[study.headline(Focus::usual(&study.plan)), vec![more]].concat());
        Ok(())
    }
}
