//! The runs of one tab. A run belongs to the tab and not to a view, so it goes on while the user looks around.

mod archive;
mod batches;
mod drive;
mod session;
mod transfer;
mod turn_store;

pub use archive::{ListedRun, RunList, RunStateSource};
pub use batches::{BatchImport, BatchOrder, BatchRound};
pub use drive::Ask;
pub use transfer::Imported;

use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::{Rc, Weak},
};

use futures::{channel::oneshot, future::LocalBoxFuture};
use llm::{Method, Transport, scoring::Scorer};

use super::{phase::RunError, records::run_file};
use crate::{
    local_model::Trouble,
    shared::storage::{Records, Stamp},
};
use session::Current;

/// What runs need of the page, or of a program.
pub trait Host {
    /// A lock that one tab at a time can hold, until the value is dropped or the tab is gone.
    fn lock<'a>(&'a self, name: &'a str) -> LocalBoxFuture<'a, Result<Box<dyn Any>, RunError>>;

    fn transport(&self) -> Box<dyn Transport>;

    /// The model on this machine, started from what is stored, if it has these weights.
    fn scorer<'a>(&'a self, method: &'a Method) -> LocalBoxFuture<'a, Result<Rc<dyn Scorer>, Trouble>>;

    fn stamp(&self) -> Stamp;

    /// The current run's phase has changed, or something stored has.
    fn changed(&self);
}

struct Lock {
    id: String,
    _held: Box<dyn Any>,
}

pub struct Runs {
    records: Rc<Records>,
    host: Box<dyn Host>,
    current: RefCell<Option<Current>>,
    /// None until the user chooses: it is then the provider's.
    concurrency: Cell<Option<usize>>,
    locks: RefCell<Vec<Weak<Lock>>>,
    /// Another tab would not see what this one has failed to store, and would buy it again.
    kept_locks: RefCell<Vec<Rc<Lock>>>,
    last_in_line: RefCell<Option<oneshot::Receiver<()>>>,
}

/// The right to change one run, in this tab and against all others.
struct Claim {
    lock: Rc<Lock>,
    _in_line: oneshot::Sender<()>,
}

impl Runs {
    pub fn new(records: Rc<Records>, host: Box<dyn Host>) -> Self {
        Self {
            records,
            host,
            current: RefCell::default(),
            concurrency: Cell::new(None),
            locks: RefCell::default(),
            kept_locks: RefCell::default(),
            last_in_line: RefCell::default(),
        }
    }

    /// Call when the store has taken what it had refused.
    pub fn release_saved(&self) {
        self.kept_locks.borrow_mut().retain(|lock| self.has_unsaved(&lock.id));
    }

    /// Claims are granted in the order in which they were made, so that a cap typed before Resume applies to it.
    async fn claim(&self, id: &str) -> Result<Claim, RunError> {
        let (in_line, next) = oneshot::channel();
        if let Some(earlier) = self.last_in_line.replace(Some(next)) {
            _ = earlier.await;
        }
        self.locks.borrow_mut().retain(|lock| lock.strong_count() > 0);
        let lock = match self.own_lock(id) {
            Some(lock) => lock,
            None => Rc::new(Lock { id: id.to_owned(), _held: self.host.lock(&run_file::header_key(id)).await? }),
        };
        self.locks.borrow_mut().push(Rc::downgrade(&lock));
        Ok(Claim { lock, _in_line: in_line })
    }

    /// For what must not happen to a run while it is being driven.
    async fn claim_at_rest(&self, id: &str) -> Result<Claim, RunError> {
        let claim = self.claim(id).await?;
        let is_driven = self.current().is_some_and(|current| current.id == id && current.phase.is_busy());
        if is_driven { Err(RunError::Busy) } else { Ok(claim) }
    }

    fn own_lock(&self, id: &str) -> Option<Rc<Lock>> {
        self.locks.borrow().iter().filter_map(Weak::upgrade).find(|lock| lock.id == id)
    }

    async fn is_locked_elsewhere(&self, id: &str) -> bool {
        // This tab may take the lock while it waits for the answer.
        self.own_lock(id).is_none()
            && self.host.lock(&run_file::header_key(id)).await.err() == Some(RunError::Elsewhere)
            && self.own_lock(id).is_none()
    }

    fn has_unsaved(&self, id: &str) -> bool {
        self.records.unsaved().is_some_and(|unsaved| unsaved.keys.iter().any(|key| key.split('/').nth(1) == Some(id)))
    }
}
