//! A run in one file: what the page imports, and where the program keeps its work.

use std::{cell::RefCell, collections::BTreeMap};

use engine::Pace;
use futures::{FutureExt, future::LocalBoxFuture};

use super::{
    entry::Entry,
    legacy::{
        self,
        header::{self, RunHeader},
    },
    records::{
        run_entries, run_file,
        run_turn::{self, Turn},
    },
    run::Run,
    run_state::RunState,
};
use crate::{
    models::call_result::CallResult,
    shared::{
        files::{LineSource, json},
        storage::{Change, Record, Store, StoreError},
    },
    t,
};

#[derive(Clone)]
pub struct RunFile {
    pub run: Run,
    pub entries: Vec<Entry>,
    /// By number. A turn that is written again replaces the line before.
    pub turns: BTreeMap<u32, Turn>,
    /// It stops inside a line or a turn, or has fewer lines than its header says.
    pub is_cut_short: bool,
}

/// Why a file cannot go on as the run that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Model,
    Design,
}

impl RunFile {
    pub fn new(run: Run) -> Self {
        Self { run, entries: Vec::new(), turns: BTreeMap::new(), is_cut_short: false }
    }

    /// None if the file is empty. Only its last line may be damaged. An earlier release's run is converted.
    pub async fn read(source: &mut dyn LineSource, pace: &dyn Pace) -> Result<Option<Self>, String> {
        let mut lines = Vec::new();
        while let Some(more) = source.more().await? {
            // What is not a run is refused at its first line, however long it is.
            if lines.is_empty()
                && let Some((_, first)) = more.first()
            {
                run_file::parse_header(first)?;
            }
            lines.extend(more);
        }
        let Some(last) = lines.last().map(|(number, _)| *number) else { return Ok(None) };
        let header = run_file::parse_header(&lines.remove(0).1)?;
        let RunHeader { run, earlier } = header::read_header(&header)?;

        let mut file = Self::new(run);
        let promised = json::index(&header["lines"]).unwrap_or(lines.len());
        let has_grown = lines.len() > promised;
        file.is_cut_short = lines.len() < promised;
        let mut is_in_turn = false;
        for (number, line) in lines {
            if let Some(entry) = run_entries::read(&line) {
                file.entries.push(entry);
            } else if let Some(turn) = run_turn::read_line(&line) {
                is_in_turn = !turn.has_ended;
                file.turns.insert(turn.number, Turn { has_ended: true, ..turn });
            } else if number == last {
                file.is_cut_short = true;
            } else {
                return Err(source.problem_at(number, t!("run.bad-line")));
            }
            pace.yield_now(0.0).await;
        }
        file.is_cut_short |= has_grown && is_in_turn;
        if let Some(reading) = earlier {
            let replies = legacy::replies_in(&file.entries);
            file.entries.extend(legacy::convert(&file.run, reading, &replies, pace).await);
        }
        Ok(Some(file))
    }

    /// Whether anything in it may have been paid for.
    pub fn has_spent(&self) -> bool {
        let has_reply = self.entries.iter().any(|entry| matches!(entry, Entry::Call(CallResult { result: Ok(_), .. })));
        has_reply || self.turns.values().any(|turn| turn.doubtful.calls > 0)
    }

    /// Whether its work can go on as another run, which may add trials but not drop any.
    pub fn fits(&self, wanted: &Run) -> Result<(), Mismatch> {
        if !self.run.method.asks_as(&wanted.method) {
            return Err(Mismatch::Model);
        }
        if wanted.covers(&self.run.plan, self.run.talk, &self.run.method) { Ok(()) } else { Err(Mismatch::Design) }
    }

    /// Its work under the header of a run that it [`fits`](Self::fits). It keeps its id only if its trials stay the same.
    pub fn continued_as(self, mut wanted: Run) -> Self {
        wanted.method.has_plain_keys = self.run.method.has_plain_keys;
        wanted.name = self.run.name.clone();
        if wanted.plan.trials() == self.run.plan.trials() && wanted.method == self.run.method {
            wanted.id = self.run.id;
            wanted.created = self.run.created;
        }
        Self { run: wanted, ..self }
    }

    /// With no meeting settled yet.
    pub fn run_state(&self) -> RunState {
        let mut run_state = RunState::of(&self.run);
        for entry in &self.entries {
            run_state.enter(entry.clone());
        }
        for turn in self.turns.values() {
            run_state.doubt(turn.doubtful);
        }
        run_state
    }

    /// The whole file, a line at a time.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let header = run_file::write_counted_header(&self.run, self.turns.len() + self.entries.len());
        let turns = self.turns.values().map(|turn| run_turn::line(&run_turn::write(turn)));
        [header].into_iter().chain(turns).chain(self.entries.iter().map(run_entries::write))
    }

    /// A store that has this run, and gives `append` each new line for the end of its file.
    pub fn into_store(self, append: Append) -> FileStore {
        let id = &self.run.id;
        let entries: String = self.entries.iter().map(run_entries::write).collect();
        let mut records: BTreeMap<String, String> =
            self.turns.values().map(|turn| (run_turn::key(id, turn), run_turn::write(turn))).collect();
        records.insert(run_file::header_key(id), run_file::write_header(&self.run));
        records.insert(run_file::entries_key(id, 0, &entries), entries);
        FileStore { records: RefCell::new(records), append }
    }
}

/// Adds all of a text to a file, or none of it.
pub(crate) type Append = Box<dyn Fn(&str) -> Result<(), StoreError>>;

pub struct FileStore {
    records: RefCell<BTreeMap<String, String>>,
    append: Append,
}

impl FileStore {
    /// A run that is being driven only ever adds records, or replaces its turn's.
    fn put(&self, changes: &[Change]) -> Result<(), StoreError> {
        let mut records = self.records.borrow_mut();
        let mut new = Vec::new();
        let mut lines = String::new();
        for change in changes {
            let Change::Put(key, text) = change else { continue };
            if records.get(key) == Some(text) {
                continue;
            } else if key.starts_with(run_file::ENTRIES_PREFIX) {
                lines += text;
            } else if key.starts_with(run_turn::PREFIX) {
                lines += &run_turn::line(text);
            }
            new.push((key.clone(), text.clone()));
        }
        (self.append)(&lines)?;
        records.extend(new);
        Ok(())
    }
}

impl Store for FileStore {
    fn read<'a>(&'a self, prefix: &'a str) -> LocalBoxFuture<'a, Result<Vec<Record>, StoreError>> {
        let records = self.records.borrow();
        let found = records.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
        std::future::ready(Ok(found.map(|(key, text)| (key.clone(), text.clone())).collect())).boxed_local()
    }

    fn write<'a>(&'a self, changes: &'a [Change]) -> LocalBoxFuture<'a, Result<(), StoreError>> {
        std::future::ready(self.put(changes)).boxed_local()
    }

    fn reconnect(&self) {}
}
