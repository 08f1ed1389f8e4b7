//! A run out as a file, and back in.

use std::collections::HashSet;

use super::{LineSource, Opened, Runs, archive::put_header, phase::RunError};
use crate::{
    app::store::{Change, StoreError},
    engine::pace::Pace,
    formats::run_file,
    runner::{experiment::Experiment, ledger::Entry},
    t,
};

/// Entries on their way into a run. Those that it has already are left out.
pub(super) struct Intake {
    id: String,
    opened: Opened,
    known: HashSet<String>,
    changes: Vec<Change>,
    lines: String,
}

impl Intake {
    /// Says whether the entry is new.
    pub fn add(&mut self, entry: Entry) -> bool {
        let line = run_file::write_entry(&entry);
        let is_paid_for =
            entry.result.as_ref().is_ok_and(|reply| self.opened.ledger.method().reading.flaw(None, reply).is_some());
        let is_new = !self.known.contains(line.trim_end()) && (is_paid_for || !self.opened.ledger.has_reply(entry.key));
        // An old failure that is imported again says nothing of the call that has been exported since.
        if is_new {
            self.opened.exports.calls.remove(&entry.key);
            self.lines += &line;
            self.opened.ledger.enter(entry);
        }
        is_new
    }

    /// The entries since the last call become one record.
    pub fn end_piece(&mut self) {
        let lines = std::mem::take(&mut self.lines);
        self.changes.extend((!lines.is_empty()).then(|| Change::Put(run_file::entries_key(&self.id, &lines), lines)));
    }

    /// The records to write, with a turn of their own if there are any.
    pub async fn finish(mut self, header: Option<Change>, pace: &dyn Pace) -> Vec<Change> {
        self.changes.extend(header);
        if !self.changes.is_empty() {
            self.opened.ledger.settle_all(pace, &mut drop).await;
            self.changes.extend(self.opened.short_turn(&self.id, self.opened.ledger.results().tally()));
        }
        self.changes
    }
}

impl Runs {
    /// Writes the file's pieces, unsaved replies included. If the store cannot be read, it has only those, and this says why.
    pub async fn export(&self, experiment: &Experiment, write: &mut dyn FnMut(&str)) -> Option<StoreError> {
        let reading = self.records.read(&run_file::entries_prefix(&experiment.run.id)).await;
        write(&run_file::write_experiment(experiment));
        reading.records.iter().for_each(|(_, lines)| write(lines));
        reading.failure
    }

    /// Nothing is stored unless every line can be read. A run that is already here gains the replies that it lacked.
    pub async fn import(&self, file: &mut dyn LineSource, pace: &dyn Pace) -> Result<Experiment, RunError> {
        let mut lines = Vec::new();
        while lines.is_empty() {
            lines =
                file.more().await.and_then(|lines| lines.ok_or_else(|| t!("run.not-one"))).map_err(RunError::File)?;
        }
        let experiment = run_file::read_experiment(&lines.remove(0).1).map_err(RunError::File)?;
        let claim = self.claim_at_rest(&experiment.run.id).await?;
        let header = match self.read_header(&experiment.run.id).await {
            Ok(known) if known.method == experiment.method => None,
            Ok(_) => return Err(RunError::File(t!("run.id-taken"))),
            Err(RunError::Unknown) => Some(put_header(&experiment)),
            Err(other) => return Err(other),
        };
        let (mut intake, mut piece) = (self.intake(&experiment, pace).await?, Some(lines));
        while let Some(lines) = piece {
            for (number, line) in lines {
                let damaged = || RunError::File(file.problem_at(number, t!("run.bad-line")));
                intake.add(run_file::read_entry(&line).ok_or_else(damaged)?);
            }
            intake.end_piece();
            piece = file.more().await.map_err(RunError::File)?;
        }
        self.write(&claim.lock, intake.finish(header, pace).await).await.map(|()| experiment)
    }

    pub(super) async fn intake(&self, experiment: &Experiment, pace: &dyn Pace) -> Result<Intake, RunError> {
        let (id, opened) = (experiment.run.id.clone(), self.read_entries(experiment, pace).await?);
        let stored = self.read(&run_file::entries_prefix(&id)).await?;
        let known = stored.iter().flat_map(|(_, lines)| lines.lines()).map(str::to_owned).collect();
        Ok(Intake { id, opened, known, changes: Vec::new(), lines: String::new() })
    }
}
