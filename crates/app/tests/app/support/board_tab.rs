//! A disk that tabs share, and a tab wired as the page wires it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    sync::Arc,
};

use app::{
    play::Board,
    shared::storage::{Change, Record, Records, Stamp, Store, StoreError},
    templates::{SavedTemplates, TemplatesEvent, builtin, template_record::PREFIX},
};
use engine::{Action, Scenario, Template, TemplateEdit};
use futures::{FutureExt, executor::block_on, future::LocalBoxFuture};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Health {
    #[default]
    Sound,
    /// It refuses any transaction that writes a record.
    Full,
    Blocked,
}

#[derive(Default)]
pub(crate) struct Disk {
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

pub(crate) fn apply(records: &mut BTreeMap<String, String>, changes: &[Change]) {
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

pub(crate) fn connect(disk: &Rc<Disk>) -> Records {
    Records::new(Box::new(Connection { disk: disk.clone(), generation: disk.generation.clone() }))
}

pub(crate) fn original() -> Scenario {
    Scenario::new(Arc::new(builtin::default()))
}

/// An entry of the browser's history.
#[derive(Clone)]
pub(crate) struct Address {
    scenario: Scenario,
    undone: Option<String>,
}

pub(crate) struct Tab {
    pub disk: Rc<Disk>,
    pub records: Records,
    pub saved_templates: SavedTemplates,
    pub board: Board,
}

impl Tab {
    pub(crate) fn open(disk: &Rc<Disk>, scenario: Scenario) -> Self {
        let board = Board::new(scenario, None);
        let mut tab =
            Self { disk: disk.clone(), records: connect(disk), saved_templates: SavedTemplates::default(), board };
        tab.refresh();
        tab
    }

    pub(crate) fn stamp(&self) -> Stamp {
        stamp(&self.disk)
    }

    pub(crate) fn address(&self) -> Address {
        Address { scenario: self.board.scenario().clone(), undone: self.board.undone() }
    }

    pub(crate) fn reload(&mut self) {
        let handed = self.records.hand_over();
        let Address { scenario, undone } = self.address();
        self.records = connect(&self.disk);
        self.saved_templates = SavedTemplates::default();
        self.board = Board::new(scenario, undone);
        self.records.take_over(&handed.unwrap_or_default());
        self.refresh();
    }

    pub(crate) fn refresh(&mut self) {
        block_on(self.records.flush());
        let reading = block_on(self.records.read(PREFIX));
        if reading.failure.is_none() || self.saved_templates.entries().is_empty() {
            let read = SavedTemplates::read(&reading.records);
            assert_eq!(read.damaged, []);
            self.saved_templates = read.saved_templates;
            _ = block_on(self.records.write(read.repairs));
        }
        self.board.recognise(&self.saved_templates);
    }

    pub(crate) fn send(&mut self, event: Option<TemplatesEvent>) {
        let changes = event.map(|event| self.saved_templates.apply(event)).unwrap_or_default();
        _ = block_on(self.records.write(changes));
    }

    pub(crate) fn type_in(&mut self, gesture: Option<&str>, edit: TemplateEdit) {
        let stamp = self.stamp();
        let applied = self.board.act(Action::Edit(edit), gesture.map(str::to_owned), &self.saved_templates, stamp);
        self.send(applied.unwrap().to_save);
    }

    pub(crate) fn write(&mut self, text: &str) {
        self.type_in(None, TemplateEdit::FactText(0, text.to_owned()));
    }

    pub(crate) fn follow(&mut self, scenario: Scenario) {
        let stamp = self.stamp();
        assert_eq!(self.board.open(scenario, None, &self.saved_templates, stamp).to_save, None);
    }

    /// The browser's Back or Forward.
    pub(crate) fn return_to(&mut self, Address { scenario, undone }: Address) {
        let stamp = self.stamp();
        let applied = self.board.open(scenario, undone, &self.saved_templates, stamp);
        self.send(applied.to_save);
    }

    pub(crate) fn travel(&mut self, step: fn(&mut Board, &SavedTemplates, Stamp) -> Option<TemplatesEvent>) {
        let stamp = self.stamp();
        let event = step(&mut self.board, &self.saved_templates, stamp);
        self.send(event);
    }

    pub(crate) fn rename(&mut self, position: usize, title: &str) {
        let old = self.saved_templates.entries()[position].clone();
        let template = Arc::new(Template { title: title.to_owned(), ..Template::clone(&old.template) });
        self.send(Some(TemplatesEvent::Revise { old, template }));
    }

    /// The first fact of each saved template.
    pub(crate) fn texts(&self) -> Vec<String> {
        self.saved_templates.entries().iter().map(|saved| saved.template.facts[0].text.clone()).collect()
    }
}

fn stamp(disk: &Disk) -> Stamp {
    disk.clock.set(disk.clock.get() + 1);
    Stamp { random: disk.clock.get() << 20, time: disk.clock.get() as f64 * 1000.0 }
}
