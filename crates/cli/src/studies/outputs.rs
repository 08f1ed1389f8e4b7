//! The files that a study's results go to.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use app::{
    studies::{Focus, Footing, Study, holds_replies},
    t,
};
use engine::Unhurried;
use futures::executor::block_on;

use super::{
    junit,
    verdict::{GateVerdict, Worded},
};
use crate::{
    files::{self, Replacement},
    terminal,
};

/// So much of an earlier file is enough to tell what it rests on.
const START_BYTES: u64 = 1 << 16;
/// What is added to the name of results that may not replace the earlier ones.
const UNFINISHED: &str = "unfinished";
const SIMULATED: &str = "simulated";

#[derive(clap::Args)]
#[group(id = "outputs")]
pub struct OutputArguments {
    /// Write a row for each trial, as the page does
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the whole report, with intervals, as Markdown
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Write the gate's verdict as JUnit XML
    #[arg(long, value_name = "FILE", requires = "gate")]
    junit: Option<PathBuf>,
}

impl OutputArguments {
    /// Fails now if writing would fail later, or would go over another output or an input.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        let mut taken = inputs.to_vec();
        for output in self.csv.iter().chain(&self.report).chain(&self.junit).filter(|output| !is_stream(output)) {
            for path in [output.clone(), beside(output, UNFINISHED), beside(output, SIMULATED)] {
                let is_free = taken.iter().all(|other| !files::is_same(other, &path));
                ensure!(is_free, "{} is given for two things", path.display());
                taken.push(path);
            }
            ensure!(!holds_replies(&start_of(output)), "{} is a run or a backup", output.display());
            Replacement::of(output).with_context(|| files::cannot_write(output))?;
        }
        Ok(())
    }

    pub fn write(&self, study: &Study, verdict: Option<&GateVerdict>, footing: Footing) -> Result<()> {
        if let Some(path) = &self.csv {
            write(&destination(path, footing), &|file| write_csv(study, file))?;
        }
        if let Some(path) = &self.report {
            let title = verdict.map_or_else(|| t!("study.title"), |verdict| verdict.title().to_owned());
            let mut sections = Vec::from_iter(verdict.map(GateVerdict::section));
            sections.extend(study.all_sections(Focus::usual(&study.plan)));
            let report = study.with_design(&title, sections, "");
            write(&destination(path, footing), &|mut file| file.write_all(report.as_bytes()))?;
        }
        Ok(())
    }

    /// It always replaces the earlier file, whose verdict would otherwise stand for this run's.
    pub fn write_junit(&self, checks: &[Worded]) -> Result<()> {
        self.junit.iter().try_for_each(|path| write(path, &|file| junit::write(checks, file)))
    }
}

/// Empty if there is no such file.
fn start_of(path: &Path) -> String {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    String::from_utf8_lossy(&start).into_owned()
}

/// Such as `/dev/stdout`, which is written to and cannot be replaced.
fn is_stream(path: &Path) -> bool {
    path.starts_with("/dev") || (path.exists() && !path.is_file() && !path.is_dir())
}

/// `results.csv` gives `results.unfinished.csv`.
fn beside(path: &Path, word: &str) -> PathBuf {
    match path.extension() {
        Some(extension) => path.with_extension(format!("{word}.{}", extension.display())),
        None => path.with_extension(word),
    }
}

/// The file that is wanted, unless these results may not replace it.
fn destination(wanted: &Path, footing: Footing) -> PathBuf {
    if is_stream(wanted) || footing.may_replace(&start_of(wanted)) {
        return wanted.to_owned();
    }
    let word = if footing.is_whole { SIMULATED } else { UNFINISHED };
    let path = beside(wanted, word);
    terminal::remark(&format!(
        "{} is left as it was. These {word} results go to {}.",
        wanted.display(),
        path.display()
    ));
    path
}

fn write(path: &Path, fill: &dyn Fn(&File) -> io::Result<()>) -> Result<()> {
    let replace = || {
        if is_stream(path) {
            return fill(&File::options().append(true).open(path)?);
        }
        let replacement = Replacement::of(path)?;
        fill(replacement.file())?;
        replacement.finish().map(drop)
    };
    replace().with_context(|| files::cannot_write(path))
}

fn write_csv(study: &Study, file: &File) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    let mut written = Ok(());
    let mut write = |piece: &str| {
        if written.is_ok() {
            written = file.write_all(piece.as_bytes());
        }
    };
    block_on(study.csv(false, &mut write, &Unhurried));
    written.and_then(|()| file.flush())
}
