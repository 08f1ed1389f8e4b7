//! A file of JSON lines from the user, read a piece at a time: a run, batch results or a backup.

use web_sys::File;

use crate::{
    browser::files,
    formats::{lines::Lines, run_file::MAX_FILE_BYTES},
    t,
};

/// A large file is never in memory whole.
const PIECE_BYTES: f64 = 1_048_576.0;

pub struct Upload {
    file: File,
    offset: f64,
    lines: Lines,
}

impl Upload {
    pub fn open(file: File) -> Result<Self, String> {
        if file.size() > MAX_FILE_BYTES as f64 {
            return Err(t!("import.too-large", limit = MAX_FILE_BYTES >> 20));
        }
        Ok(Self { file, offset: 0.0, lines: Lines::default() })
    }

    /// The next lines that are not blank, with their numbers. None at the end.
    pub async fn more(&mut self) -> Result<Option<Vec<(usize, String)>>, String> {
        if self.offset >= self.file.size() {
            return Ok(None);
        }
        let unreadable = || t!("import.unreadable", name = self.file.name());
        let piece =
            self.file.slice_with_f64_and_f64(self.offset, self.offset + PIECE_BYTES).map_err(|_| unreadable())?;
        let piece = files::bytes(&piece).await.ok_or_else(unreadable)?;
        self.offset += PIECE_BYTES;
        let lines = self.lines.add(&piece, self.offset >= self.file.size());
        lines.map(Some).map_err(|line| self.problem_at(line, t!("import.not-unicode")))
    }

    pub fn problem_at(&self, line: usize, problem: String) -> String {
        t!("batch.at-line", name = self.file.name(), line = line, problem = problem)
    }
}
