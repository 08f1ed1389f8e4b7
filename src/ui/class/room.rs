//! The open class: its design, which is its link, and the teacher's notes, which stay in this browser.

use crate::{
    browser::clock,
    classroom::{
        groups::{Class, Seating},
        tally::Notes,
    },
    formats::{
        class_file::{self, SavedClass},
        class_link,
        fragment::Fragment,
    },
    ui::{
        prelude::*,
        state::records::{self, Change},
    },
};

#[derive(Clone, Copy)]
pub struct Room {
    pub class: RwSignal<Class>,
    pub seating: Memo<Seating>,
    pub link: Memo<Result<Fragment, String>>,
    pub notes: Memo<Notes>,
    /// None until it has been read.
    pub saved: RwSignal<Option<Vec<SavedClass>>>,
    /// Counts changes, so that a slow read never undoes one.
    changes: StoredValue<usize>,
}

impl Room {
    pub fn new(class: Class) -> Self {
        let (class, saved, changes) =
            (RwSignal::new(class), RwSignal::new(None::<Vec<SavedClass>>), StoredValue::new(0));
        let link =
            Memo::new(move |_| Ok(class_link::write(&class.get(), &app().library.source(&class.get().template)?)));
        let notes = Memo::new(move |_| {
            let own = written(&link.get());
            saved
                .read()
                .iter()
                .flatten()
                .find(|saved| saved.link == own)
                .map(|saved| saved.notes.clone())
                .unwrap_or_default()
        });
        let job = Job::new();
        // The teacher may have the same class open in a second window, for the projector.
        watch(move || {
            app().vault.changed_elsewhere.track();
            job.start(async move |_| {
                let (before, mut classes) = (changes.get_value(), Vec::new());
                let read = records::read_each(class_file::PREFIX, &mut |_, text| {
                    class_file::read(text).map(|class| classes.push(class))
                })
                .await;
                if (read.is_ok() && changes.get_value() == before) || saved.read_untracked().is_none() {
                    saved.set(Some(classes));
                }
            });
        });
        Self { class, seating: Memo::new(move |_| class.read().seating()), link, notes, saved, changes }
    }

    pub fn is_ready(self) -> bool {
        self.saved.read().is_some()
    }

    pub fn note(self, change: &dyn Fn(&mut Notes)) {
        let mut notes = self.notes.get_untracked();
        change(&mut notes);
        let (link, title) = (written(&self.link.get_untracked()), self.class.read_untracked().template.title.clone());
        self.file(&link.clone(), Some(SavedClass { link, title, changed: clock::date(), notes }));
    }

    pub fn redesign(self, change: &dyn Fn(&mut Class)) {
        self.move_to(change, self.notes.get_untracked().names);
    }

    /// Changes the design and takes these names along. No other class's names or results are ever written over.
    pub fn move_to(self, change: &dyn Fn(&mut Class), names: Vec<String>) {
        let link = || written(&self.link.get_untracked());
        let (before, old_link) = (self.notes.get_untracked(), link());
        let seed = self.class.read_untracked().seed;
        change(&mut self.class.write());
        let is_reshuffled = self.class.read_untracked().seed != seed;
        let there = self.notes.get_untracked();
        let is_another_class = match link() == old_link {
            true => {
                !there.tallies.is_empty()
                    && !there.names.is_empty()
                    && names.iter().all(|name| !there.names.contains(name))
            }
            false => there != Notes::default() && there.names != names,
        };
        if is_another_class && !names.is_empty() {
            self.class.write().seed = clock::fresh_seed();
        }
        if self.notes.get_untracked().names != names && (!names.is_empty() || link() == old_link) {
            self.note(&|notes| notes.names = names.clone());
        }
        // A class that has only been prepared is moved. One that is shuffled again may already be printed, so it stays.
        if link() != old_link && !is_reshuffled && !before.names.is_empty() && before.tallies.is_empty() {
            self.file(&old_link, None);
        }
    }

    /// Stores the record for a link, or removes it.
    pub fn file(self, link: &str, record: Option<SavedClass>) {
        let key = class_file::key(link);
        app().vault.save(vec![record.as_ref().map_or_else(
            || Change::Delete(key.clone()),
            |record| Change::Put(key.clone(), class_file::write(record)),
        )]);
        // An offer to undo may outlive the view.
        if let (Some(mut saved), Some(mut changes)) = (self.saved.try_write(), self.changes.try_write_value()) {
            *changes += 1;
            saved.get_or_insert_default().retain(|saved| saved.link != link);
            saved.get_or_insert_default().extend(record);
        }
    }
}

fn written(link: &Result<Fragment, String>) -> String {
    link.as_ref().map(Fragment::to_string).unwrap_or_default()
}
