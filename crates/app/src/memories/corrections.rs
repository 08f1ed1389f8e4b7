//! The user's word on whether a memory states a fact. It is tied to the two texts, so it holds in every study and run.

use std::{collections::BTreeMap, sync::Arc};

use engine::Template;
use matcher::Reading;
use study::{Outcome, Plan};
use xxhash_rust::xxh64::xxh64;

use super::matched::{Matched, Matches};
use crate::shared::storage::{Change, Record};

/// Each correction is a record of its own, so that those of two tabs, or of a backup, add up.
pub const PREFIX: &str = "correction/";

/// By the record's key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Corrections(BTreeMap<String, bool>);

impl Corrections {
    pub fn read(records: &[Record]) -> Self {
        Self(records.iter().filter_map(|(key, text)| Some((key.clone(), text.parse().ok()?))).collect())
    }

    pub fn get(&self, memory: &str, fact: &str) -> Option<bool> {
        self.0.get(&key(memory, fact)).copied()
    }

    /// None takes a correction back. Gives what to store.
    pub fn set(&mut self, memory: &str, fact: &str, is_stated: Option<bool>) -> Change {
        let key = key(memory, fact);
        let Some(is_stated) = is_stated else {
            self.0.remove(&key);
            return Change::Delete(key);
        };
        self.0.insert(key.clone(), is_stated);
        Change::Put(key, is_stated.to_string())
    }

    /// Scores again the trials that have corrections, or that had some.
    pub(crate) fn apply(&self, plan: &Plan, outcomes: &mut [Outcome], matches: &mut Matches) {
        for (&number, texts) in matches {
            let trial = plan.trial(number);
            let template = &plan.cases[trial.template].template;
            if let Some(talk) = &mut texts.talk {
                talk.corrected = self.corrected(talk, template);
            }
            let Some(matched) = &mut texts.memory else { continue };
            let corrected = self.corrected(matched, template);
            if corrected != matched.corrected {
                matched.corrected = corrected;
                plan.with_meeting(trial, &mut |dealt| {
                    matched.score(dealt, &plan.settings(trial), &mut outcomes[number])
                });
            }
        }
    }

    fn corrected(&self, matched: &Matched, template: &Template) -> Option<Arc<Reading>> {
        let start = key_start(&matched.text);
        self.0.range(start.clone()..).next().filter(|(key, _)| key.starts_with(&start))?;
        let mut reading = Reading::clone(&matched.found);
        for (position, fact) in template.facts.iter().enumerate() {
            if let Some(is_stated) = self.get(&matched.text, &fact.text) {
                reading.correct(position, is_stated);
            }
        }
        Some(Arc::new(reading))
    }
}

/// Frozen: stored corrections find their memory and their fact by these hashes.
fn key(memory: &str, fact: &str) -> String {
    format!("{}{:016x}", key_start(memory), xxh64(fact.as_bytes(), 0))
}

fn key_start(memory: &str) -> String {
    format!("{PREFIX}{:016x}/", xxh64(memory.as_bytes(), 0))
}
