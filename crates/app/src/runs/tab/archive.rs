//! The stored runs: listing, opening, changing and deleting them.

use std::{collections::HashSet, rc::Rc};

use engine::{Pace, Unhurried};
use llm::Call;
use study::Tally;

use super::{Lock, Runs};
use crate::{
    runs::{
        legacy::{
            self,
            header::{self, RunHeader},
        },
        phase::RunError,
        records::{
            run_entries,
            run_exports::{self, Exports},
            run_file,
            run_turn::{self, Turn},
        },
        run::Run,
        run_state::RunState,
        spending::Limits,
    },
    shared::storage::{Change, Damage, Record, StoreError},
};

#[derive(Clone, Debug)]
pub struct ListedRun {
    pub run: Run,
    /// None until it has had one.
    pub latest: Option<Turn>,
    pub is_running_elsewhere: bool,
}

/// Where a run's replies are most current, with the turn that they are of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunStateSource {
    Session(Option<u32>),
    Stored(Option<Turn>),
}

impl ListedRun {
    /// The state that this tab is driving or last drove, unless the store has a later turn.
    pub fn run_state_source(&self, own_turn: Option<u32>, is_busy: bool) -> RunStateSource {
        let is_latest = own_turn.is_some() && own_turn >= self.latest.map(|turn| turn.number);
        if is_busy || is_latest { RunStateSource::Session(own_turn) } else { RunStateSource::Stored(self.latest) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct RunList {
    /// Newest first.
    pub runs: Vec<ListedRun>,
    /// The headers that cannot be read.
    pub damaged: Vec<Damage>,
    /// If the store cannot be read, the runs are only those that wait in memory.
    pub failure: Option<StoreError>,
}

impl RunList {
    /// A store that fails for a moment must not take the runs off the screen.
    pub fn over(mut self, earlier: Option<Self>) -> Self {
        let earlier = earlier.filter(|_| self.failure.is_some()).map(|earlier| earlier.runs).unwrap_or_default();
        let is_gone = |old: &ListedRun| self.runs.iter().all(|new| new.run.id != old.run.id);
        let kept: Vec<ListedRun> = earlier.into_iter().filter(is_gone).collect();
        self.runs.extend(kept);
        self
    }
}

pub struct Opened {
    pub run_state: RunState,
    /// The key of each record with a line that cannot be read. It stays stored, and its call is pending.
    pub damaged: Vec<String>,
    pub(super) next_turn: u32,
    /// The records of its entries and turns, as they were read.
    pub(super) records: Vec<Record>,
    pub(super) exports: Exports,
}

impl Opened {
    /// The records of a change that is over at once, such as an import.
    pub(super) fn short_turn(&self, id: &str, tally: Tally) -> Vec<Change> {
        let turn = Turn { number: self.next_turn, tally, has_ended: true, ..Turn::default() };
        let mut changes = vec![put_turn(id, &turn)];
        if self.exports.rounds > 0 {
            changes.push(Change::Put(run_exports::key(id), run_exports::write(&self.exports)));
        }
        changes
    }
}

impl Runs {
    /// A run that an earlier release stored is converted on the way.
    pub async fn list(&self, pace: &dyn Pace) -> RunList {
        let headers = self.records.read(run_file::HEADER_PREFIX).await;
        let mut listing = RunList { failure: headers.failure, ..RunList::default() };
        for (key, text) in headers.records {
            match run_file::parse_header(&text).and_then(|header| header::read_header(&header)) {
                Ok(RunHeader { run, earlier }) => {
                    // If it cannot be converted now, as when another tab has it, it still opens.
                    if earlier.is_some()
                        && let Ok(_claim) = self.claim(&run.id).await
                    {
                        _ = self.read_header(&run.id, pace).await;
                    }
                    listing.runs.push(self.listed(run).await);
                }
                Err(cause) => listing.damaged.push(Damage { key, cause }),
            }
        }
        listing.runs.sort_by(|first, second| second.run.created.total_cmp(&first.run.created));
        listing
    }

    async fn listed(&self, run: Run) -> ListedRun {
        let turns = self.records.read(&run_turn::prefix(&run.id)).await.records;
        let latest = turns.last().and_then(|(_, text)| run_turn::read(text));
        let is_open = latest.is_some_and(|turn| !turn.has_ended);
        let is_running_elsewhere = is_open && self.is_locked_elsewhere(&run.id).await;
        ListedRun { run, latest, is_running_elsewhere }
    }

    /// If the store refuses it, the run waits in memory like any other work, and cannot start.
    pub async fn create(&self, run: &Run) {
        _ = self.records.write(vec![put_header(run)]).await;
        self.host.changed();
    }

    /// Its results as they stand.
    pub async fn open(&self, run: &Run, pace: &dyn Pace) -> Result<Opened, RunError> {
        let mut opened = self.read_entries(run, pace).await?;
        let mut needed = HashSet::new();
        let mut note = |call: Call| {
            needed.insert(call.key);
        };
        opened.run_state.settle_all(pace, &mut note).await;
        // A restored backup may have brought the reply to a call that is out in a batch file.
        needed.extend(opened.run_state.missing_calls());
        opened.exports.calls.retain(|key, _| needed.contains(key));
        for &most in opened.exports.calls.values() {
            opened.run_state.doubt(most);
        }
        Ok(opened)
    }

    /// Refused while another tab drives the run, since that tab would go on under the old cap.
    pub async fn set_limits(&self, id: &str, limits: Limits) -> Result<(), RunError> {
        let apply = || {
            if let Some(session) = self.session(id) {
                session.limits.set(limits);
            }
        };
        apply();
        let claim = self.claim(id).await?;
        // The run may have been starting.
        apply();
        let run = Run { limits, ..self.read_header(id, &Unhurried).await? };
        self.cap_changed(id);
        self.write(&claim.lock, vec![put_header(&run)]).await
    }

    pub async fn rename(&self, id: &str, name: &str) -> Result<(), RunError> {
        let claim = self.claim(id).await?;
        let run = Run { name: name.trim().to_owned(), ..self.read_header(id, &Unhurried).await? };
        self.write(&claim.lock, vec![put_header(&run)]).await
    }

    /// Gives the records, for [`restore`](Self::restore).
    pub async fn delete(&self, id: &str) -> Result<Vec<Record>, RunError> {
        let claim = self.claim_at_rest(id).await?;
        let mut removed = Vec::new();
        let prefixes =
            [run_file::header_key(id), run_file::entries_prefix(id), run_turn::prefix(id), run_exports::key(id)];
        for prefix in &prefixes {
            removed.extend(self.read(prefix).await?);
        }
        self.current.borrow_mut().take_if(|current| current.id == id);
        self.write(&claim.lock, prefixes.map(Change::Clear).into()).await?;
        Ok(removed)
    }

    pub async fn restore(&self, removed: Vec<Record>) {
        _ = self.records.write(removed.into_iter().map(|(key, text)| Change::Put(key, text)).collect()).await;
        self.host.changed();
    }

    /// Half of a run's records would show its other replies as unpaid, so a failure to read is an error.
    pub(super) async fn read(&self, prefix: &str) -> Result<Vec<Record>, RunError> {
        let reading = self.records.read(prefix).await;
        reading.failure.map_or(Ok(reading.records), |failure| Err(failure.into()))
    }

    pub(super) async fn write(&self, lock: &Rc<Lock>, changes: Vec<Change>) -> Result<(), RunError> {
        let written = self.records.write(changes).await;
        self.kept_locks.borrow_mut().push(lock.clone());
        self.release_saved();
        self.host.changed();
        Ok(written?)
    }

    /// For whoever has claimed the run. One that an earlier release stored is converted first.
    pub(super) async fn read_header(&self, id: &str, pace: &dyn Pace) -> Result<Run, RunError> {
        let (_, text) = self.read(&run_file::header_key(id)).await?.pop().ok_or(RunError::Unknown)?;
        let header = run_file::parse_header(&text).and_then(|header| header::read_header(&header));
        let RunHeader { run, earlier } = header.map_err(RunError::File)?;
        if let Some(reading) = earlier {
            let mut intake = self.intake(&run, pace).await?;
            for entry in legacy::convert(&run, reading, intake.run_state().replies(), pace).await {
                intake.add(entry);
            }
            // If the store refuses the changes, they wait in memory, and every read has them.
            _ = self.records.write(intake.finish(Some(put_header(&run)), pace).await).await;
        }
        Ok(run)
    }

    /// With no meeting settled yet.
    pub(super) async fn read_entries(&self, run: &Run, pace: &dyn Pace) -> Result<Opened, RunError> {
        let mut run_state = RunState::of(run);
        let mut damaged = Vec::new();
        let mut records = self.read(&run_file::entries_prefix(&run.id)).await?;
        for (position, (key, lines)) in records.iter().enumerate() {
            for line in lines.lines() {
                match run_entries::read(line) {
                    Some(entry) => run_state.enter(entry),
                    None => damaged.push(key.clone()),
                }
            }
            if position % 16 == 0 {
                pace.yield_now(0.0).await;
            }
        }
        let turns = self.read(&run_turn::prefix(&run.id)).await?;
        let mut next_turn = 1;
        for turn in turns.iter().filter_map(|(_, text)| run_turn::read(text)) {
            run_state.doubt(turn.doubtful);
            next_turn = next_turn.max(turn.number.saturating_add(1));
        }
        records.extend(turns);
        let exported = self.read(&run_exports::key(&run.id)).await?.pop();
        let exports = exported.map(|(_, text)| run_exports::read(&text)).unwrap_or_default();
        Ok(Opened { run_state, damaged, next_turn, records, exports })
    }
}

pub(crate) fn put_header(run: &Run) -> Change {
    Change::Put(run_file::header_key(&run.id), run_file::write_header(run))
}

/// One record of some lines, unless there are none.
pub(crate) fn put_lines(id: &str, turn: u32, lines: String) -> Option<Change> {
    (!lines.is_empty()).then(|| Change::Put(run_file::entries_key(id, turn, &lines), lines))
}

pub(crate) fn put_turn(id: &str, turn: &Turn) -> Change {
    Change::Put(run_turn::key(id, turn), run_turn::write(turn))
}
