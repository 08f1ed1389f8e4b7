//! A run's records in memory, with each reply also appended to its file as it arrives.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, bail, ensure};
use futures::{FutureExt, future::LocalBoxFuture};
use hidden_profile_core::{
    app::store::{Change, Record, Store, StoreError},
    formats::run_file::{entries_key, entries_prefix, header_key, read_entry, read_experiment, write_experiment},
    runner::experiment::Experiment,
};

use crate::{
    files::{self, LineFile},
    terminal,
};

/// Locked, so that two programs never buy the same replies.
pub struct RunFile {
    pub path: PathBuf,
    /// The user gave no file, so it goes once the study is finished.
    pub is_spare: bool,
    earlier: Option<Experiment>,
    entries: String,
    _lock: File,
}

pub struct FileStore {
    records: RefCell<BTreeMap<String, String>>,
    entries_prefix: String,
    file: File,
}

impl RunFile {
    /// A file with the replies of another study is refused, and left as it is.
    pub fn open(chosen: Option<&Path>, wanted: &Experiment) -> Result<Self> {
        let path = chosen.map_or_else(|| files::spare("run"), Path::to_owned);
        let lock = File::options().create(true).append(true).open(&path).with_context(|| files::cannot_write(&path))?;
        ensure!(lock.try_lock().is_ok(), "another program is using {}", path.display());
        let lines = LineFile::open(&path)?.lines;
        let mut file = Self { path, is_spare: chosen.is_none(), earlier: None, entries: String::new(), _lock: lock };
        file.read(&lines, wanted).with_context(|| file.path.display().to_string())?;
        Ok(file)
    }

    fn read(&mut self, lines: &[(usize, String)], wanted: &Experiment) -> Result<()> {
        let Some(((_, header), entries)) = lines.split_first() else { return Ok(()) };
        let earlier = read_experiment(header).map_err(Error::msg)?;
        // A run that never had a reply, as with a mistyped model, has nothing to keep.
        if entries.iter().all(|(_, line)| read_entry(line).is_some_and(|entry| entry.result.is_err())) {
            return Ok(());
        }
        let is_same = earlier.repeats(&wanted.run.plan, wanted.run.talk, &wanted.method);
        ensure!(is_same, "it is a run of another design or model. Give --run a new file");
        self.earlier = Some(earlier);
        for (position, (number, line)) in entries.iter().enumerate() {
            match read_entry(line) {
                Some(_) => self.entries.extend([line, "\n"]),
                None if position + 1 == entries.len() => {
                    terminal::remark("The run's last line was cut short, so its call is made again.")
                }
                None => bail!("line {number} is damaged. Mend or delete that line, and its call is made again"),
            }
        }
        Ok(())
    }

    /// Gives the file today's header. Replies are found by their prompts, so a memory that has changed is asked about anew.
    pub fn begin(&self, experiment: &mut Experiment) -> Result<FileStore> {
        if let Some(earlier) = self.earlier.as_ref().filter(|earlier| earlier.method == experiment.method) {
            (experiment.run.id, experiment.run.created) = (earlier.run.id.clone(), earlier.run.created);
        }
        let (id, header) = (&experiment.run.id, write_experiment(experiment));
        let file = self.rewrite(&header).with_context(|| files::cannot_write(&self.path))?;
        let records = [(header_key(id), header), (entries_key(id, &self.entries), self.entries.clone())];
        Ok(FileStore { records: RefCell::new(records.into()), entries_prefix: entries_prefix(id), file })
    }

    /// The old file stays until the new one is whole.
    fn rewrite(&self, header: &str) -> Result<File> {
        let mut name = self.path.clone().into_os_string();
        name.push(".new");
        let mut file = File::create(&name)?;
        file.try_lock()?;
        file.write_all([header, &self.entries].concat().as_bytes())?;
        file.sync_all()?;
        fs::rename(name, &self.path)?;
        Ok(file)
    }
}

impl Drop for RunFile {
    fn drop(&mut self) {
        if fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}

impl FileStore {
    fn change(&self, change: &Change) -> Result<(), StoreError> {
        let mut records = self.records.borrow_mut();
        match change {
            Change::Put(key, text) => {
                if key.starts_with(&self.entries_prefix) {
                    (&self.file)
                        .write_all(text.as_bytes())
                        .map_err(|error| StoreError::Unavailable(error.to_string()))?;
                }
                records.insert(key.clone(), text.clone());
            }
            Change::Delete(key) => _ = records.remove(key),
            Change::Clear(prefix) => records.retain(|key, _| !key.starts_with(prefix)),
        }
        Ok(())
    }
}

impl Store for FileStore {
    fn read<'a>(&'a self, prefix: &'a str) -> LocalBoxFuture<'a, Result<Vec<Record>, StoreError>> {
        let records = self.records.borrow();
        let found =
            records.iter().filter(|(key, _)| key.starts_with(prefix)).map(|(key, text)| (key.clone(), text.clone()));
        std::future::ready(Ok(found.collect())).boxed_local()
    }

    fn write<'a>(&'a self, changes: &'a [Change]) -> LocalBoxFuture<'a, Result<(), StoreError>> {
        std::future::ready(changes.iter().try_for_each(|change| self.change(change))).boxed_local()
    }

    fn reconnect(&self) {}
}
