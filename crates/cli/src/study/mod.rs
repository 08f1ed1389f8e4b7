//! The `study` command.

mod decider;
mod gate;
mod memories;
mod memory_command;
mod memory_source;
mod real;
mod run_file;
mod simulated;
mod spare;

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use futures::executor::block_on;
use hidden_profile_core::{
    app::study::Study,
    engine::pace::Unhurried,
    report::{Block, study::Focus},
    text::Choice,
};

use spare::Spare;

use crate::{design, files, terminal};

#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if the margin holds, 1 if it does not, 2 for bad input or an unfinished study.")]
#[group(id = "study")]
pub struct Arguments {
    /// Write a row for each trial, as the page does
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the whole report, with intervals, as Markdown
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Exit 1 if any trial of your memories, or of any policy if you gave none, has a lower margin
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    min_margin: Option<i32>,
    #[command(flatten)]
    design: design::Arguments,
    #[command(flatten)]
    memories: memories::Arguments,
    #[command(flatten)]
    decider: decider::Arguments,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        // Whatever can be refused is refused before anything is paid for.
        let plan = Arc::new(self.design.plan(&self.memories.policies()?)?);
        self.check_files()?;
        let decider = self.decider.choose(&plan)?;
        if let Some(policy) = plan.design.policies.iter().find(|policy| policy.needs_model() && decider.is_none()) {
            bail!("the policy “{}” needs a real model. Add --base-url and --model", policy.id());
        }
        let (memories, spares) = self.memories.gather(&plan, self.decider.run.as_deref())?;
        let status = match decider {
            None => {
                let study = simulated::study(plan, memories);
                self.write(&study)?;
                gate::judge(&study, self.min_margin)?
            }
            Some(decider) => {
                let (study, ending) = real::drive(decider, &memories)?;
                let judge = || gate::judge(&study, self.min_margin);
                let status = self.write(&study).and_then(|()| ending.check()).and_then(|()| judge());
                ending.close(status.is_ok());
                status?
            }
        };
        spares.into_iter().for_each(Spare::discard);
        Ok(status)
    }

    /// No result may be written over another, or over the replies or the memories.
    fn check_files(&self) -> Result<()> {
        let results = || self.csv.iter().chain(&self.report).map(PathBuf::as_path);
        let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let all: Vec<_> =
            results().chain(self.decider.run.as_deref()).chain(self.memories.paths()).map(whole).collect();
        for path in results() {
            ensure!(
                all.iter().filter(|other| **other == whole(path)).count() == 1,
                "{} is given for two things",
                path.display()
            );
            files::check_writable(path)?;
        }
        Ok(())
    }

    fn write(&self, study: &Study) -> Result<()> {
        let focus = Focus::usual(&study.plan);
        if let Some(path) = &self.csv {
            write_csv(study, path).with_context(|| files::cannot_write(path))?;
        }
        if let Some(path) = &self.report {
            fs::write(path, study.markdown(focus, "")).with_context(|| files::cannot_write(path))?;
        }
        // The exit status matters more than a summary that nobody reads.
        let more =
            Block::Note("The intervals, and every other budget, are in the file that --report writes.".to_owned());
        _ = terminal::print(&[study.headline(focus), vec![more]].concat());
        Ok(())
    }
}

fn write_csv(study: &Study, path: &Path) -> std::io::Result<()> {
    let (mut file, mut written) = (BufWriter::new(File::create(path)?), Ok(()));
    let mut write = |piece: &str| {
        if written.is_ok() {
            written = file.write_all(piece.as_bytes());
        }
    };
    block_on(study.csv(false, &mut write, &Unhurried));
    written.and_then(|()| file.flush())
}
