//! The list of saved classes, the first release's among them.

use std::sync::Arc;

use xxhash_rust::xxh64::xxh64;

use super::{
    Class, Header,
    clock::{Clock, Moment},
    stored::{PREFIX, results_prefix},
};
use crate::{
    app::{
        Stamp,
        store::{Change, Record},
    },
    classroom::exercise::Exercise,
    formats::report_code::tag,
    legacy::{
        self,
        classes::{
            class_record::{self, SavedClass},
            seating::ClassDesign,
        },
    },
    t,
    text::Choice,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Register {
    /// Oldest first.
    pub classes: Vec<Header>,
    /// The first release's, until they are opened. Their records are never changed.
    pub released: Vec<SavedClass>,
    /// Each a key and a cause.
    pub damaged: Vec<(String, String)>,
}

impl Register {
    pub fn read(records: &[Record]) -> Self {
        let mut register = Self::default();
        for record @ (key, text) in records {
            let read = match () {
                () if key.starts_with(PREFIX) => Header::read(record).map(|header| register.classes.push(header)),
                () if key.starts_with(class_record::PREFIX) => {
                    class_record::read(text).map(|class| register.released.push(class))
                }
                () => Ok(()),
            };
            register.damaged.extend(read.err().map(|cause| (key.clone(), cause)));
        }
        register.classes.sort_by(|left, right| left.created.total_cmp(&right.created));
        register.drop_opened();
        register
    }

    pub fn get(&self, id: u32) -> Option<&Header> {
        self.classes.iter().find(|header| header.id == id)
    }

    /// Takes in a class that has just been stored.
    pub fn note(&mut self, header: &Header) {
        match self.classes.iter_mut().find(|other| other.id == header.id) {
            Some(known) => *known = header.clone(),
            None => self.classes.push(header.clone()),
        }
        self.drop_opened();
    }

    fn drop_opened(&mut self) {
        let is_opened = |saved: &SavedClass| self.classes.iter().any(|header| header.id == released_id(&saved.link));
        self.released.retain(|saved| !is_opened(saved));
    }

    /// The class that a link of the first release has led to before.
    pub fn opened_from(&self, link: &str) -> Option<&Header> {
        let has_origin = |header: &&Header| header.origin == Some(class_record::key(link));
        let is_waiting = self.released.iter().any(|saved| saved.link == link);
        self.get(released_id(link)).or_else(|| self.classes.iter().find(has_origin).filter(|_| !is_waiting))
    }

    /// The class of such a link, with whatever that release saved for it, and the records that keep it.
    pub fn open_released(&self, design: &ClassDesign, link: &str, stamp: Stamp) -> (Class, Vec<Change>) {
        let saved = self.released.iter().find(|saved| saved.link == link);
        let mut cohort = legacy::classes::cohort(design, saved.map_or(&[], |saved| &saved.names));
        cohort.rounds[0].is_out = saved.is_some();
        let mut class = Class::new(cohort, self, stamp);
        class.header.origin = Some(class_record::key(link));
        let Some(SavedClass { title, changed, entries, timer, .. }) = saved else { return (class, Vec::new()) };

        (class.header.id, class.header.name, class.header.created) = (released_id(link), title.clone(), *changed);
        let moment = Moment::from_id(timer.phase.id()).unwrap_or_default();
        (class.clock, class.is_stored) = (Clock { round: 0, moment, timer: *timer }, true);
        let mut changes = vec![class.header.store(), class.store_clock()];
        for (group, entry) in entries.iter().enumerate() {
            class.returns[0].entries.insert(group, entry.clone());
            changes.push(class.store_entry(0, group));
        }
        (class, changes)
    }

    /// The keys and prefixes under which a class has records.
    pub fn places(header: &Header) -> Vec<String> {
        [header.key(), results_prefix(header.id)].into_iter().chain(header.origin.clone()).collect()
    }

    /// The teacher's own exercises, each once, newest first.
    pub fn own_exercises(&self) -> Vec<Arc<Exercise>> {
        let mut own: Vec<Arc<Exercise>> = Vec::new();
        for exercise in self.classes.iter().flat_map(Header::own_exercises).rev() {
            if !own.contains(exercise) {
                own.push(exercise.clone());
            }
        }
        own
    }

    /// The teacher's own exercises that would go with a class.
    pub fn only_in<'a>(&'a self, header: &'a Header) -> impl Iterator<Item = &'a Arc<Exercise>> {
        let others = || self.classes.iter().filter(|other| other.id != header.id).flat_map(Header::own_exercises);
        header.own_exercises().filter(move |own| others().all(|other| other != *own))
    }

    /// No two classes of one teacher share the tag that their codes carry.
    pub(super) fn free_id(&self, drawn: u32) -> u32 {
        let is_free = |id: &u32| self.classes.iter().all(|header| tag(header.id) != tag(*id));
        (0..=self.classes.len() as u32).map(|step| drawn.wrapping_add(step)).find(is_free).unwrap_or(drawn)
    }

    pub(super) fn free_name(&self) -> String {
        let mut names = (self.classes.len() + 1..).map(|number| t!("class.default-name", number = number));
        names.find(|name| self.classes.iter().all(|header| header.name != *name)).unwrap_or_default()
    }

    /// Whether a class other than this one has these very names, and has been handed out.
    pub(super) fn has_copy(&self, id: u32, names: &[String]) -> bool {
        self.classes.iter().any(|header| header.id != id && header.cohort.is_out() && header.cohort.names() == names)
    }
}

/// The same in every tab, so that opening it twice makes one class.
fn released_id(link: &str) -> u32 {
    xxh64(link.as_bytes(), 0) as u32
}
