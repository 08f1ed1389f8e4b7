//! A run's file on disk, which gains each reply as it arrives.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, bail, ensure};
use app::{
    runs::{FileStore, Mismatch, Run, RunFile, RunState},
    shared::storage::StoreError,
};
use engine::Unhurried;
use futures::executor::block_on;

use crate::{
    files::{self, LineFile, Replacement},
    terminal,
};

/// Locked, so that two programs never buy the same replies.
pub struct OpenFile {
    pub path: PathBuf,
    /// The user chose the path, so the same command finds it again.
    pub is_chosen: bool,
    pub earlier: Option<RunFile>,
    _lock: File,
}

impl OpenFile {
    /// A file with the work of another study is refused, and left as it is.
    pub fn open(chosen: Option<&Path>, wanted: &Run) -> Result<Self> {
        let path = chosen.map_or_else(|| format!("hidden-profile-run-{}.jsonl", wanted.id).into(), Path::to_owned);
        let is_new = !path.exists();
        let lock = File::options().create(true).append(true).open(&path).with_context(|| files::cannot_write(&path))?;
        ensure!(lock.try_lock().is_ok(), "another program is using {}", path.display());
        let mut file = Self { path, is_chosen: chosen.is_some(), earlier: None, _lock: lock };
        if !is_new {
            file.earlier = read(&file.path, wanted).with_context(|| file.path.display().to_string())?;
        }
        Ok(file)
    }

    /// The work so far, as that of a run.
    pub fn run_state_as(&self, run: Run) -> RunState {
        continued(self.earlier.clone(), run).run_state()
    }

    /// Gives the file this run's header. Gives the run as the file has it, and the store that writes to the file.
    pub fn begin(&mut self, run: Run) -> Result<(Run, FileStore)> {
        let content = continued(self.earlier.take(), run);
        let file = rewrite(&self.path, &content).with_context(|| files::cannot_write(&self.path))?;
        let append =
            move |lines: &str| files::append(&file, lines).map_err(|error| StoreError::Unavailable(error.to_string()));
        Ok((content.run.clone(), content.into_store(Box::new(append))))
    }
}

impl Drop for OpenFile {
    fn drop(&mut self) {
        if fs::symlink_metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}

fn read(path: &Path, wanted: &Run) -> Result<Option<RunFile>> {
    let read = block_on(RunFile::read(&mut LineFile::open(path)?, &Unhurried)).map_err(Error::msg)?;
    let Some(earlier) = read else { return Ok(None) };
    match earlier.fits(wanted) {
        // A run that never had a reply, as with a mistyped model, gives way.
        Err(_) if !earlier.has_spent() => {}
        Err(Mismatch::Model) => bail!("it is a run of another model or other prompts. Give --run a new file"),
        Err(Mismatch::Design) => {
            bail!(
                "it is a run of another design. A run can gain trials, but not lose or change any. Give --run a new file"
            )
        }
        Ok(()) => {}
    }
    if earlier.is_cut_short {
        terminal::remark("The run's file stops short. The calls that it lacks are made again.");
    }
    Ok(Some(earlier))
}

fn continued(earlier: Option<RunFile>, run: Run) -> RunFile {
    match earlier.filter(RunFile::has_spent) {
        Some(earlier) => earlier.continued_as(run),
        None => RunFile::new(run),
    }
}

fn rewrite(path: &Path, content: &RunFile) -> io::Result<File> {
    let replacement = Replacement::of(path)?;
    replacement.file().try_lock()?;
    let mut writer = BufWriter::new(replacement.file());
    content.lines().try_for_each(|line| writer.write_all(line.as_bytes()))?;
    writer.flush()?;
    drop(writer);
    replacement.finish()
}
