//! The user's templates.
//!
//! A record's key is `template/ID/VERSION`. The id never changes. An edit writes the new version and deletes the one
//! that it was made to, so when two tabs edit at once both versions survive, and [`SavedTemplates::read`] parts them. A key from
//! the first release has no version, and is its own id.
//!
//! Checks follow a template by its id, so a version that arrives never takes the id from the one that is here.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use engine::Template;
use xxhash_rust::xxh64::xxh64;

use super::template_record::{PREFIX, SavedTemplate, fingerprint};
use crate::shared::storage::{Change, Damage, Record, Stamp};

/// A version that has to take another id lists just after the one that keeps it, and so gets the "#2".
const JUST_AFTER: f64 = 0.001;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedTemplates {
    /// Oldest first.
    entries: Vec<SavedTemplate>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TemplatesEvent {
    Add(Vec<SavedTemplate>),
    /// Only these very versions go: one that has been edited since stays.
    Remove(Vec<SavedTemplate>),
    Replace {
        old: Vec<SavedTemplate>,
        new: Vec<SavedTemplate>,
    },
    /// The same template, edited or renamed.
    Revise {
        old: SavedTemplate,
        template: Arc<Template>,
    },
}

pub struct Placed {
    pub id: String,
    /// None if it was saved already.
    pub change: Option<Change>,
}

pub struct ReadTemplates {
    pub saved_templates: SavedTemplates,
    /// They give each of two versions an id of its own.
    pub repairs: Vec<Change>,
    pub damaged: Vec<Damage>,
}

pub fn id_of(saved: &SavedTemplate) -> &str {
    saved.key.strip_prefix(PREFIX).and_then(|rest| rest.split('/').next()).unwrap_or_default()
}

/// Entries for new templates, which will list in the order given.
pub fn new_entries(templates: Vec<Arc<Template>>, stamp: Stamp) -> Vec<SavedTemplate> {
    let entry = |(template, position): (Arc<Template>, u32)| {
        let id = format!("{:016x}", stamp.random.wrapping_add(position.into()));
        version(&id, template, stamp.time + f64::from(position) / 100.0)
    };
    templates.into_iter().zip(0..).map(entry).collect()
}

fn version(id: &str, template: Arc<Template>, added: f64) -> SavedTemplate {
    SavedTemplate { key: [PREFIX, id, "/", &fingerprint(&template)].concat(), added, revision: 0, template }
}

/// Every tab works out the same id, so that doing this twice makes one entry.
fn under_another_id(saved: SavedTemplate) -> SavedTemplate {
    let id = format!("{:016x}", xxh64(saved.key.as_bytes(), 0));
    version(&id, saved.template, saved.added + JUST_AFTER)
}

impl SavedTemplates {
    /// `records` are in key order.
    pub fn read(records: &[Record]) -> ReadTemplates {
        let mut versions = Vec::new();
        let mut damaged = Vec::new();
        for (key, text) in records {
            match SavedTemplate::read(key, text) {
                Ok(saved) => versions.push(saved),
                Err(cause) => damaged.push(Damage { key: key.clone(), cause }),
            }
        }
        // The later version keeps the id. Where no revision says which that is, the first release's key is the earlier.
        versions.reverse();
        versions.sort_by_key(|saved| Reverse(saved.revision));
        let mut ids = BTreeSet::new();
        let mut entries = Vec::new();
        let mut earlier = Vec::new();
        for saved in versions {
            let is_latest = ids.insert(id_of(&saved).to_owned());
            if is_latest {
                entries.push(saved);
            } else {
                earlier.push(saved);
            }
        }
        entries.sort_by(|left, right| left.added.total_cmp(&right.added).then(left.key.cmp(&right.key)));
        let mut saved_templates = Self { entries };
        let repairs = saved_templates.apply(TemplatesEvent::Replace { old: earlier.clone(), new: earlier });
        ReadTemplates { saved_templates, repairs, damaged }
    }

    pub fn entries(&self) -> &[SavedTemplate] {
        &self.entries
    }

    pub fn get(&self, id: &str) -> Option<&SavedTemplate> {
        self.entries.iter().find(|saved| id_of(saved) == id)
    }

    /// The newest entry that began as this built-in template.
    pub fn latest_copy_of(&self, original: &Arc<Template>) -> Option<&Arc<Template>> {
        let templates = self.entries.iter().map(|saved| &saved.template);
        templates.rev().find(|copy| copy.id == original.id && *copy != original)
    }

    pub fn holding(&self, template: &Arc<Template>) -> Option<&SavedTemplate> {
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
    pub fn apply(&mut self, event: TemplatesEvent) -> Vec<Change> {
        let (old, new) = match event {
            TemplatesEvent::Add(new) => (Vec::new(), new),
            TemplatesEvent::Remove(old) => (old, Vec::new()),
            TemplatesEvent::Replace { old, new } => (old, new),
            TemplatesEvent::Revise { old, template } => {
                let new = SavedTemplate {
                    revision: old.revision.saturating_add(1),
                    ..version(id_of(&old), template, old.added)
                };
                (vec![old], vec![new])
            }
        };
        let removed: BTreeSet<&str> = old.iter().map(|saved| saved.key.as_str()).collect();
        self.entries.retain(|saved| !removed.contains(saved.key.as_str()));
        let mut changes: Vec<Change> = old.into_iter().map(|saved| Change::Delete(saved.key)).collect();
        changes.extend(self.take_in(new).into_iter().filter_map(|placed| placed.change));
        changes
    }

    /// Adds entries, and says where each is now. One whose id is another version's gets an id of its own.
    pub fn take_in(&mut self, arrivals: Vec<SavedTemplate>) -> Vec<Placed> {
        let mut by_id: BTreeMap<String, Arc<Template>> =
            self.entries.iter().map(|saved| (id_of(saved).to_owned(), saved.template.clone())).collect();
        let place = |mut saved: SavedTemplate| {
            while by_id.get(id_of(&saved)).is_some_and(|template| *template != saved.template) {
                saved = under_another_id(saved);
            }
            let id = id_of(&saved).to_owned();
            if by_id.insert(id.clone(), saved.template.clone()).is_some() {
                return Placed { id, change: None };
            }
            let change = Change::Put(saved.key.clone(), saved.write());
            self.insert(saved);
            Placed { id, change: Some(change) }
        };
        arrivals.into_iter().map(place).collect()
    }

    fn insert(&mut self, saved: SavedTemplate) {
        let position = self.entries.partition_point(|other| (other.added, &other.key) <= (saved.added, &saved.key));
        self.entries.insert(position, saved);
    }
}
