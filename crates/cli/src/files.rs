//! The user's files, with their names in every error.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::{Context, Result, ensure};
use futures::{FutureExt, future::LocalBoxFuture};
use hidden_profile_core::{
    app::{
        Stamp,
        runs::{LineSource, NumberedLines},
    },
    formats::{lines::Lines, run_file::MAX_FILE_BYTES},
    t,
};

pub fn read(path: &Path, most_bytes: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let reading = File::open(path).and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes));
    reading.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() <= most_bytes, "{}: {}", path.display(), t!("import.too-large", limit = most_bytes >> 20));
    Ok(bytes)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Fails now if writing would fail later, and leaves the file as it is.
pub fn check_writable(path: &Path) -> Result<()> {
    let is_new = !path.exists();
    File::options().create(true).append(true).open(path).with_context(|| cannot_write(path))?;
    Ok(if is_new { fs::remove_file(path) } else { Ok(()) }?)
}

/// For paid work that the user gave no file for.
pub fn spare(kind: &str) -> PathBuf {
    std::env::temp_dir().join(format!("hidden-profile-{kind}-{:016x}.jsonl", stamp().random))
}

pub fn stamp() -> Stamp {
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as f64;
    Stamp { random: std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0), time }
}

/// A file of JSON lines.
pub struct LineFile {
    name: String,
    pub lines: NumberedLines,
}

impl LineFile {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = Self { name: path.display().to_string(), lines: Vec::new() };
        let lines = Lines::default().add(&read(path, MAX_FILE_BYTES)?, true);
        file.lines = lines.map_err(|line| anyhow::Error::msg(file.problem_at(line, t!("import.not-unicode"))))?;
        Ok(file)
    }
}

impl LineSource for LineFile {
    fn more(&mut self) -> LocalBoxFuture<'_, Result<Option<NumberedLines>, String>> {
        let lines = std::mem::take(&mut self.lines);
        std::future::ready(Ok((!lines.is_empty()).then_some(lines))).boxed_local()
    }

    fn problem_at(&self, line: usize, problem: String) -> String {
        format!("{}, line {line}: {problem}", self.name)
    }
}
