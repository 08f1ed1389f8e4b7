//! The list of saved classes, the first release's among them.

use std::sync::Arc;

use xxhash_rust::xxh64::xxh64;

use super::{
    exercises::Exercise,
    header::ClassHeader,
    header_record::{PREFIX, results_prefix},
    legacy::class_record::{self, SavedClass},
    results::report_code::tag,
};
use crate::{shared::storage::Record, t};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassList {
    /// Oldest first.
    pub classes: Vec<ClassHeader>,
    /// The first release's, until they are opened. Their records are never changed.
    pub released: Vec<SavedClass>,
    /// Each a key and a cause.
    pub damaged: Vec<(String, String)>,
}

impl ClassList {
    pub fn read(records: &[Record]) -> Self {
        let mut class_list = Self::default();
        for record @ (key, text) in records {
            let read = if key.starts_with(PREFIX) {
                ClassHeader::read(record).map(|header| class_list.classes.push(header))
            } else if key.starts_with(class_record::PREFIX) {
                class_record::read(text).map(|class| class_list.released.push(class))
            } else {
                Ok(())
            };
            class_list.damaged.extend(read.err().map(|cause| (key.clone(), cause)));
        }
        class_list.classes.sort_by(|left, right| left.created.total_cmp(&right.created));
        class_list.drop_opened();
        class_list
    }

    pub fn get(&self, id: u32) -> Option<&ClassHeader> {
        self.classes.iter().find(|header| header.id == id)
    }

    /// Takes in a class that has just been stored.
    pub fn note(&mut self, header: &ClassHeader) {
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
    pub fn opened_from(&self, link: &str) -> Option<&ClassHeader> {
        let has_origin = |header: &&ClassHeader| header.origin == Some(class_record::key(link));
        let is_waiting = self.released.iter().any(|saved| saved.link == link);
        self.get(released_id(link)).or_else(|| self.classes.iter().find(has_origin).filter(|_| !is_waiting))
    }

    /// The keys and prefixes under which a class has records.
    pub fn places(header: &ClassHeader) -> Vec<String> {
        [header.key(), results_prefix(header.id)].into_iter().chain(header.origin.clone()).collect()
    }

    /// The teacher's own exercises, each once, newest first.
    pub fn own_exercises(&self) -> Vec<Arc<Exercise>> {
        let mut own: Vec<Arc<Exercise>> = Vec::new();
        for exercise in self.classes.iter().flat_map(ClassHeader::own_exercises).rev() {
            if !own.contains(exercise) {
                own.push(exercise.clone());
            }
        }
        own
    }

    /// The teacher's own exercises that would go with a class.
    pub fn only_in<'a>(&'a self, header: &'a ClassHeader) -> impl Iterator<Item = &'a Arc<Exercise>> {
        let others = || self.classes.iter().filter(|other| other.id != header.id).flat_map(ClassHeader::own_exercises);
        header.own_exercises().filter(move |own| others().all(|other| other != *own))
    }

    /// No two classes of one teacher share the tag that their codes carry.
    pub(crate) fn free_id(&self, drawn: u32) -> u32 {
        let is_free = |id: &u32| self.classes.iter().all(|header| tag(header.id) != tag(*id));
        (0..=self.classes.len() as u32).map(|step| drawn.wrapping_add(step)).find(is_free).unwrap_or(drawn)
    }

    pub(crate) fn free_name(&self) -> String {
        let mut names = (self.classes.len() + 1..).map(|number| t!("class.default-name", number = number));
        names.find(|name| self.classes.iter().all(|header| header.name != *name)).unwrap_or_default()
    }

    /// Whether a class other than this one has these very names, and has been handed out.
    pub(crate) fn has_copy(&self, id: u32, names: &[String]) -> bool {
        self.classes.iter().any(|header| header.id != id && header.seating.is_out() && header.seating.names() == names)
    }
}

/// The same in every tab, so that opening it twice makes one class.
pub(crate) fn released_id(link: &str) -> u32 {
    xxh64(link.as_bytes(), 0) as u32
}
