//! A disk that tabs share, and a tab wired as the page wires it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    sync::Arc,
};

use futures::{FutureExt, executor::block_on, future::LocalBoxFuture};
use hidden_profile_core::{
    app::{
        Stamp,
        board::Board,
        records::Records,
        shelf::{Shelf, ShelfEvent},
        store::{Change, Record, Store, StoreError},
    },
    engine::{
        scenario::{Action, Edit, Scenario},
        template::Template,
    },
    formats::{builtin, shelf::PREFIX},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Health {
    #[default]
    Sound,
    /// It refuses any transaction that writes a record.
    Full,
    Blocked,
}

#[derive(Default)]
pub struct Disk {
    pub records: RefCell<BTreeMap<String, String>>,
    pub health: Cell<Health>,
    /// Raising it closes every connection.
    pub generation: Cell<u32>,
    clock: Cell<u64>,
}

struct Connection {
    disk: Rc<Disk>,
    generation: Cell<u32>,
}

impl Connection {
    fn check(&self) -> Result<(), StoreError> {
        let is_open = self.generation == self.disk.generation && self.disk.health.get() != Health::Blocked;
        is_open.then_some(()).ok_or(StoreError::Unavailable("InvalidStateError".into()))
    }

    fn commit(&self, changes: &[Change]) -> Result<(), StoreError> {
        self.check()?;
        if self.disk.health.get() == Health::Full && changes.iter().any(|change| matches!(change, Change::Put(..))) {
            return Err(StoreError::Full);
        }
        apply(&mut self.disk.records.borrow_mut(), changes);
        Ok(())
    }
}

pub fn apply(records: &mut BTreeMap<String, String>, changes: &[Change]) {
    for change in changes.iter().cloned() {
        match change {
            Change::Put(key, text) => drop(records.insert(key, text)),
            Change::Delete(key) => drop(records.remove(&key)),
            Change::Clear(prefix) => records.retain(|key, _| !key.starts_with(&prefix)),
        }
    }
}

impl Store for Connection {
    fn read<'a>(&'a self, prefix: &'a str) -> LocalBoxFuture<'a, Result<Vec<Record>, StoreError>> {
        let under =
            || self.disk.records.borrow().clone().into_iter().filter(|(key, _)| key.starts_with(prefix)).collect();
        std::future::ready(self.check().map(|()| under())).boxed_local()
    }

    /// Like a browser's, it commits a moment after it is called.
    fn write<'a>(&'a self, changes: &'a [Change]) -> LocalBoxFuture<'a, Result<(), StoreError>> {
        let mut has_waited = false;
        let pause = std::future::poll_fn(move |context| {
            context.waker().wake_by_ref();
            if std::mem::replace(&mut has_waited, true) { ().into() } else { std::task::Poll::Pending }
        });
        pause.map(|()| self.commit(changes)).boxed_local()
    }

    fn reconnect(&self) {
        self.generation.set(self.disk.generation.get());
    }
}

pub fn connect(disk: &Rc<Disk>) -> Records {
    Records::new(Box::new(Connection { disk: disk.clone(), generation: disk.generation.clone() }))
}

pub fn original() -> Scenario {
    Scenario::new(Arc::new(builtin::opening()))
}

/// An entry of the browser's history.
#[derive(Clone)]
pub struct Address {
    scenario: Scenario,
    undone: Option<String>,
}

pub struct Tab {
    pub disk: Rc<Disk>,
    pub records: Records,
    pub shelf: Shelf,
    pub board: Board,
}

impl Tab {
    pub fn open(disk: &Rc<Disk>, scenario: Scenario) -> Self {
        let board = Board::new(scenario, None);
        let mut tab = Self { disk: disk.clone(), records: connect(disk), shelf: Shelf::default(), board };
        tab.refresh();
        tab
    }

    pub fn stamp(&self) -> Stamp {
        stamp(&self.disk)
    }

    pub fn address(&self) -> Address {
        Address { scenario: self.board.scenario().clone(), undone: self.board.undone() }
    }

    pub fn reload(&mut self) {
        let handed = self.records.hand_over();
        let Address { scenario, undone } = self.address();
        self.records = connect(&self.disk);
        self.shelf = Shelf::default();
        self.board = Board::new(scenario, undone);
        self.records.take_over(&handed.unwrap_or_default());
        self.refresh();
    }

    pub fn refresh(&mut self) {
        block_on(self.records.flush());
        let reading = block_on(self.records.read(PREFIX));
        if reading.failure.is_none() || self.shelf.entries().is_empty() {
            let read = Shelf::read(&reading.records);
            assert_eq!(read.damaged, []);
            self.shelf = read.shelf;
            _ = block_on(self.records.write(read.repairs));
        }
        self.board.recognise(&self.shelf);
    }

    pub fn send(&mut self, event: Option<ShelfEvent>) {
        let changes = event.map(|event| self.shelf.apply(event)).unwrap_or_default();
        _ = block_on(self.records.write(changes));
    }

    pub fn type_in(&mut self, gesture: Option<&str>, edit: Edit) {
        let stamp = self.stamp();
        let applied = self.board.act(Action::Edit(edit), gesture.map(str::to_owned), &self.shelf, stamp);
        self.send(applied.unwrap().to_shelf);
    }

    pub fn write(&mut self, text: &str) {
        self.type_in(None, Edit::FactText(0, text.to_owned()));
    }

    pub fn follow(&mut self, scenario: Scenario) {
        let stamp = self.stamp();
        assert_eq!(self.board.open(scenario, None, &self.shelf, stamp).to_shelf, None);
    }

    /// The browser's Back or Forward.
    pub fn return_to(&mut self, Address { scenario, undone }: Address) {
        let stamp = self.stamp();
        let applied = self.board.open(scenario, undone, &self.shelf, stamp);
        self.send(applied.to_shelf);
    }

    pub fn travel(&mut self, step: fn(&mut Board, &Shelf, Stamp) -> Option<ShelfEvent>) {
        let stamp = self.stamp();
        let event = step(&mut self.board, &self.shelf, stamp);
        self.send(event);
    }

    pub fn rename(&mut self, position: usize, title: &str) {
        let old = self.shelf.entries()[position].clone();
        let template = Arc::new(Template { title: title.to_owned(), ..Template::clone(&old.template) });
        self.send(Some(ShelfEvent::Revise { old, template }));
    }

    /// The first fact of each template on the shelf.
    pub fn texts(&self) -> Vec<String> {
        self.shelf.entries().iter().map(|saved| saved.template.facts[0].text.clone()).collect()
    }
}

fn stamp(disk: &Disk) -> Stamp {
    disk.clock.set(disk.clock.get() + 1);
    Stamp { random: disk.clock.get() << 20, time: disk.clock.get() as f64 * 1000.0 }
}
