//! The list of saved classes, the first release's among them.

use std::sync::Arc;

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
    damaged: Vec<DamagedClass>,
}

#[derive(Clone, Debug, PartialEq)]
struct DamagedClass {
    key: String,
    cause: String,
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
            if let Err(cause) = read {
                class_list.damaged.push(DamagedClass { key: key.clone(), cause });
            }
        }
        class_list.classes.sort_by(|left, right| left.created.total_cmp(&right.created));
        class_list.drop_opened();
        class_list
    }

    pub fn get(&self, id: u32) -> Option<&ClassHeader> {
        self.classes.iter().find(|header| header.id == id)
    }

    /// What is stored of an open class. Another window may have stored the same first-release class under another id.
    pub fn stored_version(&self, open: &ClassHeader) -> Option<&ClassHeader> {
        let has_same_origin = |other: &&ClassHeader| open.origin.is_some() && other.origin == open.origin;
        self.get(open.id).or_else(|| self.classes.iter().find(has_same_origin))
    }

    /// What to tell the teacher, if some records could not be read.
    pub fn damage(&self) -> Option<String> {
        let DamagedClass { key, cause } = self.damaged.first()?;
        Some(t!("storage.damaged", count = self.damaged.len(), key = key, cause = cause))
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
        let is_opened =
            |saved: &SavedClass| self.classes.iter().any(|header| header.id == class_record::id(&saved.link));
        self.released.retain(|saved| !is_opened(saved));
    }

    /// The keys and prefixes under which a class has records.
    pub fn record_keys(header: &ClassHeader) -> Vec<String> {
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

    pub(crate) fn is_default_name(&self, name: &str) -> bool {
        (1..=2 * self.classes.len() + 1).any(|number| name == t!("class.default-name", number = number))
    }

    /// Whether a class other than this one has these very names, and has been handed out.
    pub(crate) fn has_copy(&self, id: u32, names: &[String]) -> bool {
        self.classes.iter().any(|header| header.id != id && header.seating.is_out() && header.seating.names() == names)
    }
}
