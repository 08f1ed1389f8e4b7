//! The `study` command.

mod decider;
mod gate;
mod memories;
mod memory_command;
mod real;
mod run_file;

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
    llm::memories::Memories,
    report::{Block, study::Focus},
    runner::own::simulate_meeting,
    study::plan::Plan,
    text::Choice,
};
use rayon::prelude::*;

use crate::{design, files, progress, terminal};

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
        let memories = self.memories.gather(&plan)?;

        let Some(decider) = decider else {
            let study = simulate(plan, memories);
            self.write(&study)?;
            return gate::judge(&study, self.min_margin);
        };
        let (study, ending) = real::drive(decider, &memories)?;
        let written = self.write(&study);
        ending.close(written)?;
        gate::judge(&study, self.min_margin)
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

fn simulate(plan: Arc<Plan>, memories: Memories) -> Study {
    let bar = progress::bar("Simulating", plan.meetings());
    let meetings = (0..plan.meetings()).into_par_iter().inspect(|_| bar.inc(1));
    let decided = meetings.flat_map_iter(|meeting| simulate_meeting(&plan, &memories, meeting)).collect();
    block_on(Study::of_decided(plan, memories, decided, &Unhurried))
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
