//! The user's templates.
//!
//! A record's key is `template/ID/VERSION`. The id never changes. An edit writes the new version and deletes the one
//! that it was made to, so when two tabs edit at once both versions survive, and [`Shelf::read`] parts them. A key from
//! the first release has no version, and is its own id.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use xxhash_rust::xxh64::xxh64;

use super::{
    Stamp,
    store::{Change, Record},
};
use crate::{
    engine::template::Template,
    formats::shelf::{PREFIX, Saved},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelf {
    /// Oldest first.
    entries: Vec<Saved>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShelfEvent {
    Add(Vec<Saved>),
    /// Only these very versions go: one that has been edited since stays.
    Remove(Vec<Saved>),
    Replace {
        old: Vec<Saved>,
        new: Vec<Saved>,
    },
    /// The same template, edited or renamed.
    Revise {
        old: Saved,
        template: Arc<Template>,
    },
}

/// A record that could not be read. It stays stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub key: String,
    pub cause: String,
}

pub struct ReadShelf {
    pub shelf: Shelf,
    /// They give each of two versions an id of its own.
    pub repairs: Vec<Change>,
    pub damaged: Vec<Damage>,
}

pub fn id_of(saved: &Saved) -> &str {
    saved.key.strip_prefix(PREFIX).and_then(|rest| rest.split('/').next()).unwrap_or_default()
}

/// Entries for new templates, which will list in the order given.
pub fn new_entries(templates: Vec<Arc<Template>>, stamp: Stamp) -> Vec<Saved> {
    let entry = |(template, position): (Arc<Template>, u32)| {
        let id = format!("{:016x}", stamp.random.wrapping_add(position.into()));
        version(&id, template, stamp.time + f64::from(position) / 100.0)
    };
    templates.into_iter().zip(0..).map(entry).collect()
}

fn version(id: &str, template: Arc<Template>, added: f64) -> Saved {
    let hashed = Saved::new(template, added);
    Saved { key: [PREFIX, id, "/", &hashed.key[PREFIX.len()..]].concat(), ..hashed }
}

impl Shelf {
    /// `records` are in key order.
    pub fn read(records: &[Record]) -> ReadShelf {
        let mut read = ReadShelf { shelf: Self::default(), repairs: Vec::new(), damaged: Vec::new() };
        let (mut last_id, mut parted) = (None, Vec::new());
        // Backwards, so that an edit keeps its id when a backup brings back the first release's record of it.
        for (key, text) in records.iter().rev() {
            match Saved::read(key, text) {
                Ok(saved) if last_id.as_deref() == Some(id_of(&saved)) => parted.push(saved),
                Ok(saved) => {
                    last_id = Some(id_of(&saved).to_owned());
                    read.shelf.insert(saved);
                }
                Err(cause) => read.damaged.insert(0, Damage { key: key.clone(), cause }),
            }
        }
        for old in parted {
            // Every tab works out the same id, so the repair is the same wherever it is made.
            let new = version(&format!("{:016x}", xxh64(old.key.as_bytes(), 0)), old.template.clone(), old.added);
            read.repairs.extend(read.shelf.apply(ShelfEvent::Replace { old: vec![old], new: vec![new] }));
        }
        read
    }

    pub fn entries(&self) -> &[Saved] {
        &self.entries
    }

    pub fn get(&self, id: &str) -> Option<&Saved> {
        self.entries.iter().find(|saved| id_of(saved) == id)
    }

    /// The newest entry that began as this built-in template.
    pub fn latest_copy_of(&self, original: &Arc<Template>) -> Option<&Arc<Template>> {
        let templates = self.entries.iter().map(|saved| &saved.template);
        templates.rev().find(|copy| copy.id == original.id && *copy != original)
    }

    pub fn holding(&self, template: &Arc<Template>) -> Option<&Saved> {
        self.entries.iter().find(|saved| saved.template == *template)
    }

    /// Each entry's title, numbered where an older entry has the same one.
    pub fn names(&self) -> Vec<String> {
        let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
        let mut names = Vec::new();
        for title in self.entries.iter().map(|saved| &saved.template.title) {
            let count = uses.entry(title).or_default();
            *count += 1;
            names.push(if *count == 1 { title.clone() } else { format!("{title} #{count}") });
        }
        names
    }

    /// Returns what must be stored, as one change.
    pub fn apply(&mut self, event: ShelfEvent) -> Vec<Change> {
        let (old, new) = match event {
            ShelfEvent::Add(new) => (Vec::new(), new),
            ShelfEvent::Remove(old) => (old, Vec::new()),
            ShelfEvent::Replace { old, new } => (old, new),
            ShelfEvent::Revise { old, template } => {
                let new = version(id_of(&old), template, old.added);
                (vec![old], vec![new])
            }
        };
        let mut touched = BTreeSet::new();
        old.iter().chain(&new).for_each(|saved| _ = touched.insert(saved.key.as_str()));
        self.entries.retain(|saved| !touched.contains(saved.key.as_str()));
        new.iter().for_each(|saved| self.insert(saved.clone()));
        let deletions = old.into_iter().map(|saved| Change::Delete(saved.key));
        deletions.chain(new.iter().map(|saved| Change::Put(saved.key.clone(), saved.write()))).collect()
    }

    fn insert(&mut self, saved: Saved) {
        let position = self.entries.partition_point(|other| (other.added, &other.key) <= (saved.added, &saved.key));
        self.entries.insert(position, saved);
    }
}
