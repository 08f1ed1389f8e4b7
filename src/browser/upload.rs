//! A file of JSON lines from the user, read a piece at a time: a run, batch results or a backup.

use app::{
    runs::run_file::MAX_FILE_BYTES,
    shared::files::{LineSource, Lines, NumberedLines},
    t,
};
use futures::{FutureExt, future::LocalBoxFuture};
use web_sys::File;

use super::files;

/// A large file is never in memory whole.
const PIECE_BYTES: f64 = 1_048_576.0;

pub struct Upload {
    file: File,
    offset: f64,
    lines: Lines,
}

impl Upload {
    pub fn open(file: File) -> Result<Self, String> {
        Self::open_up_to(file, MAX_FILE_BYTES)
    }

    pub fn open_up_to(file: File, most_bytes: usize) -> Result<Self, String> {
        if file.size() > most_bytes as f64 {
            return Err(t!("import.too-large", limit = most_bytes >> 20));
        }
        Ok(Self { file, offset: 0.0, lines: Lines::default() })
    }

    async fn read_piece(&mut self) -> Result<Option<NumberedLines>, String> {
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
}

impl LineSource for Upload {
    fn more(&mut self) -> LocalBoxFuture<'_, Result<Option<NumberedLines>, String>> {
        self.read_piece().boxed_local()
    }

    fn problem_at(&self, line: usize, problem: String) -> String {
        t!("batch.at-line", name = self.file.name(), line = line, problem = problem)
    }
}
