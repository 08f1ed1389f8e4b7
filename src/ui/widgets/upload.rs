//! A file of JSON lines from the user, read a piece at a time: a run, batch results or a backup.

use web_sys::File;

use crate::{browser::files::Lines, formats::run_file::MAX_FILE_BYTES, t};

pub struct Upload {
    name: String,
    lines: Lines,
    lines_read: usize,
}

impl Upload {
    pub fn open(file: File) -> Result<Self, String> {
        if file.size() > MAX_FILE_BYTES as f64 {
            return Err(t!("import.too-large", limit = MAX_FILE_BYTES >> 20));
        }
        Ok(Self { name: file.name(), lines: Lines::of(file), lines_read: 0 })
    }

    /// The next lines that are not blank, with their numbers. None at the end.
    pub async fn more(&mut self) -> Result<Option<Vec<(usize, String)>>, String> {
        let Some(piece) = self.lines.more().await else { return Ok(None) };
        let mut lines = Vec::new();
        for line in piece.map_err(|()| t!("import.unreadable", name = self.name))?.lines() {
            self.lines_read += 1;
            let line = line.trim_start_matches('\u{feff}').trim();
            lines.extend((!line.is_empty()).then(|| (self.lines_read, line.to_owned())));
        }
        Ok(Some(lines))
    }

    pub fn problem_at(&self, line: usize, problem: String) -> String {
        t!("batch.at-line", name = self.name, line = line, problem = problem)
    }
}
