//! A run out as a file, and back in.

use std::collections::HashSet;

use engine::Pace;

use super::{
    Runs,
    archive::{Opened, put_header, put_lines, put_turn},
};
use crate::{
    runs::{
        entry::Entry,
        file::RunFile,
        phase::RunError,
        records::{run_entries, run_file, run_turn},
        run::Run,
        run_state::RunState,
    },
    shared::{
        files::LineSource,
        storage::{Change, StoreError},
    },
    t,
};

/// New entries are stored in records of about this size.
const RECORD_BYTES: usize = 1 << 20;

pub struct Imported {
    pub run: Run,
    /// The file lacked its end. What it had was imported.
    pub is_cut_short: bool,
}

/// Entries on their way into a run. Those that it has already are left out.
pub(crate) struct Intake {
    opened: Opened,
    known: HashSet<String>,
    changes: Vec<Change>,
    lines: String,
}

impl Intake {
    pub(crate) fn run_state(&self) -> &RunState {
        &self.opened.run_state
    }

    /// Says whether the entry is new.
    pub(crate) fn add(&mut self, entry: Entry) -> bool {
        let is_new = self.add_line(run_entries::write(&entry));
        if is_new {
            if let Entry::Call(result) = &entry {
                self.opened.exports.calls.remove(&result.key);
            }
            self.opened.run_state.enter(entry);
        }
        is_new
    }

    fn add_line(&mut self, line: String) -> bool {
        let is_new = self.known.insert(line.trim_end().to_owned());
        if is_new {
            self.lines += &line;
        }
        if self.lines.len() > RECORD_BYTES {
            self.end_record();
        }
        is_new
    }

    fn end_record(&mut self) {
        let lines = std::mem::take(&mut self.lines);
        self.changes.extend(put_lines(&self.opened.run_state.run.id, self.opened.next_turn, lines));
    }

    /// The records to write, with a turn of their own if there are any.
    pub(crate) async fn finish(mut self, header: Option<Change>, pace: &dyn Pace) -> Vec<Change> {
        self.changes.extend(header);
        if self.changes.is_empty() && self.lines.is_empty() {
            return Vec::new();
        }
        self.opened.run_state.settle_all(pace, &mut drop).await;
        for finished in self.opened.run_state.take_unsaved() {
            self.add_line(run_entries::write(&finished));
        }
        self.end_record();
        let run_state = &self.opened.run_state;
        self.changes.extend(self.opened.short_turn(&run_state.run.id, run_state.results().tally()));
        self.changes
    }
}

impl Runs {
    /// Gives `write` each piece with its file's number. A run that is too large to import whole goes into several files.
    /// Unsaved replies are included. If the store cannot be read, there are only those, and this says why.
    pub async fn export(&self, run: &Run, most_bytes: usize, write: &mut dyn FnMut(usize, &str)) -> Option<StoreError> {
        let entries = self.records.read(&run_file::entries_prefix(&run.id)).await;
        let turns = self.records.read(&run_turn::prefix(&run.id)).await.records;
        let mut pieces: Vec<String> = turns.iter().map(|(_, text)| run_turn::line(text)).collect();
        pieces.extend(entries.records.into_iter().map(|(_, lines)| lines));

        let room = most_bytes.saturating_sub(run_file::write_counted_header(run, usize::MAX).len());
        let mut files = vec![Vec::new()];
        let mut bytes = 0;
        for piece in &pieces {
            bytes += piece.len();
            match files.last_mut() {
                Some(file) if bytes <= room => file.push(piece),
                _ => {
                    files.push(vec![piece]);
                    bytes = piece.len();
                }
            }
        }
        for (number, file) in files.iter().enumerate() {
            let lines = file.iter().map(|piece| piece.lines().count()).sum();
            write(number, &run_file::write_counted_header(run, lines));
            for piece in file {
                write(number, piece);
            }
        }
        entries.failure
    }

    /// A run that is already here gains the entries that it lacked.
    pub async fn import(&self, source: &mut dyn LineSource, pace: &dyn Pace) -> Result<Imported, RunError> {
        let file = RunFile::read(source, pace).await.map_err(RunError::File)?;
        let RunFile { run, entries, turns, is_cut_short } = file.ok_or_else(|| RunError::File(t!("run.not-one")))?;
        let claim = self.claim_at_rest(&run.id).await?;
        let is_new = match self.read_header(&run.id, pace).await {
            Ok(known) if known.method == run.method => false,
            Ok(_) => return Err(RunError::File(t!("run.id-taken"))),
            Err(RunError::Unknown) => true,
            Err(other) => return Err(other),
        };
        let mut intake = self.intake(&run, pace).await?;
        if is_new {
            for turn in turns.values() {
                intake.changes.push(put_turn(&run.id, turn));
                intake.opened.next_turn = turn.number.saturating_add(1);
            }
        }
        for entry in entries {
            intake.add(entry);
            pace.yield_now(0.0).await;
        }
        let changes = intake.finish(is_new.then(|| put_header(&run)), pace).await;
        self.write(&claim.lock, changes).await?;
        Ok(Imported { run, is_cut_short })
    }

    pub(super) async fn intake(&self, run: &Run, pace: &dyn Pace) -> Result<Intake, RunError> {
        let mut opened = self.read_entries(run, pace).await?;
        let records = std::mem::take(&mut opened.records);
        let known = records.iter().flat_map(|(_, lines)| lines.lines()).map(str::to_owned).collect();
        Ok(Intake { opened, known, changes: Vec::new(), lines: String::new() })
    }
}
