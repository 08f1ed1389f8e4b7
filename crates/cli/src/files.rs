//! The user's files, with their names in every error.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::{Context, Result, ensure};
use app::{
    shared::{
        files::{Content, LineSource, Lines, NumberedLines},
        storage::Stamp,
    },
    t,
    templates::import::outcome::MAX_FILE_BYTES,
};
use futures::{FutureExt, future::LocalBoxFuture};
use tempfile::NamedTempFile;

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

/// Whether two paths lead to one file, which need not be there yet.
pub fn is_same(first: &Path, second: &Path) -> bool {
    same_file::is_same_file(first, second).unwrap_or_else(|_| resolved(first) == resolved(second))
}

/// Where a path really leads, through any links.
fn resolved(path: &Path) -> PathBuf {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let name = fs::read_link(path).unwrap_or_else(|_| path.file_name().unwrap_or_default().into());
    path.canonicalize().or_else(|_| folder.canonicalize().map(|folder| folder.join(name))).unwrap_or(path.to_owned())
}

/// A file's next content. The old one stays as it is until the new one is whole.
pub struct Replacement {
    path: PathBuf,
    draft: NamedTempFile,
}

impl Replacement {
    /// The file keeps its permissions, and a link to it stays a link.
    pub fn of(path: &Path) -> io::Result<Self> {
        let path = resolved(path);
        let mut builder = tempfile::Builder::new();
        // These are narrowed by the user's umask, like any new file's.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft = builder.append(true).tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        if path.exists() {
            let old = File::options().append(true).open(&path)?;
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        Ok(Self { path, draft })
    }

    pub fn file(&self) -> &File {
        self.draft.as_file()
    }

    /// Gives the new file, open for appending.
    pub fn finish(self) -> io::Result<File> {
        self.draft.as_file().sync_all()?;
        Ok(self.draft.persist(&self.path)?)
    }
}

/// Adds all of a text to a file or, as when the disk is full, none of it.
pub fn append(mut file: &File, text: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    let written = file.write_all(text.as_bytes());
    if written.is_err() {
        file.set_len(length).ok();
    }
    written
}

pub fn stamp() -> Stamp {
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as f64;
    Stamp { random: std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0), time }
}

/// A file of JSON lines. It has no limit, since the program may have written it.
pub struct LineFile {
    name: String,
    pub lines: NumberedLines,
}

impl LineFile {
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = Self { name: path.display().to_string(), lines: Vec::new() };
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let lines = Lines::default().add(&bytes, true);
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

/// A user's file, as text or as a workbook.
pub fn content(path: &Path) -> Result<Content> {
    let bytes = read(path, MAX_FILE_BYTES)?;
    Ok(Content::of(&hidden_profile_import::read(&bytes)))
}
