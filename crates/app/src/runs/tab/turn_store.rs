//! Where one turn of a run puts its work.

use std::{cell::RefCell, collections::BTreeMap};

use futures::{FutureExt, future::LocalBoxFuture};

use super::{
    archive::{put_header, put_lines, put_turn},
    session::Session,
};
use crate::{
    models::call_result::{self, CallResult},
    runs::{
        entry::Entry,
        records::{
            run_entries, run_file,
            run_turn::{self, Turn},
        },
        result_store::ResultStore,
        run::Run,
        spending::Spending,
    },
    shared::storage::{Change, Record, Records},
};

pub(crate) struct TurnStore<'a> {
    records: &'a Records,
    session: &'a Session,
    id: String,
    /// A copy of the run's records, since the user may clear the browser's data while it spends.
    copy: RefCell<BTreeMap<String, String>>,
    unstored: RefCell<Vec<Change>>,
}

impl<'a> TurnStore<'a> {
    /// `earlier` are the records of the run's entries and turns so far.
    pub(crate) fn new(records: &'a Records, session: &'a Session, earlier: Vec<Record>) -> Self {
        let id = session.run_state.borrow().run.id.clone();
        Self { records, session, id, copy: RefCell::new(earlier.into_iter().collect()), unstored: RefCell::default() }
    }

    /// The changes that end the turn. Its stake is lowered only together with the replies that it stood for.
    pub(crate) async fn close(self, turn: &Turn) -> Vec<Change> {
        let mut changes = self.restored_if_gone(&run_file::header_key(&self.id)).await;
        changes.extend(self.unstored.take());
        let finished = self.session.run_state.borrow_mut().take_unsaved();
        changes.extend(put_lines(&self.id, turn.number, finished.iter().map(run_entries::write).collect()));
        changes.push(put_turn(&self.id, turn));
        changes
    }

    async fn put(&self, change: Change) -> Result<(), String> {
        if let Change::Put(key, text) = &change {
            self.copy.borrow_mut().insert(key.clone(), text.clone());
        }
        self.records.write(vec![change]).await.map_err(|error| error.to_string())
    }

    /// The changes that bring the whole run back, if one of its records has gone from the store.
    async fn restored_if_gone(&self, key: &str) -> Vec<Change> {
        let found = self.records.read(key).await;
        if found.failure.is_some() || !found.records.is_empty() {
            return Vec::new();
        }
        let run = Run { limits: self.session.limits.get(), ..self.session.run_state.borrow().run.clone() };
        let copy = self.copy.borrow();
        let records = copy.iter().map(|(key, text)| Change::Put(key.clone(), text.clone()));
        records.chain([put_header(&run)]).collect()
    }
}

impl ResultStore for TurnStore<'_> {
    fn save<'a>(&'a self, result: &'a CallResult, others: Vec<Entry>) -> LocalBoxFuture<'a, Result<(), String>> {
        let turn = &self.session.turn;
        // A reply that is bought twice is paid for twice, so each attempt has its own record.
        let key =
            format!("{}{:016x}-{}-{}", run_file::entries_prefix(&self.id), result.key, turn.number, result.attempt);
        let lines = call_result::write_result(result) + &others.iter().map(run_entries::write).collect::<String>();
        let save = async move {
            let change = Change::Put(key, lines);
            self.put(change.clone()).await.inspect_err(|_| self.unstored.borrow_mut().push(change))?;
            let restored = self.restored_if_gone(&run_turn::key(&self.id, turn)).await;
            self.records.write(restored).await.map_err(|error| error.to_string())
        };
        save.boxed_local()
    }

    fn hold(&self, doubtful: Spending) -> LocalBoxFuture<'_, Result<(), String>> {
        self.put(put_turn(&self.id, &Turn { doubtful, ..self.session.turn })).boxed_local()
    }
}
