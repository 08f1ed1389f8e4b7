//! A class as the first release stored it.

use engine::Choice;
use serde::Deserialize;
use xxhash_rust::xxh64::xxh64;

use crate::{
    classes::{
        results::{TeacherEntry, VoteCounts},
        timer::{TimedPhase, Timer},
    },
    shared::files::{check_version, json},
    t,
};

pub const PREFIX: &str = "class/";

/// Notes are filed under their class's link, so a link to another class never overwrites them.
pub fn key(link: &str) -> String {
    format!("{PREFIX}{:016x}", xxh64(link.as_bytes(), 0))
}

/// The id that the class gets when it is opened. It is the same in every tab, so opening it twice makes one class.
pub(crate) fn id(link: &str) -> u32 {
    xxh64(link.as_bytes(), 0) as u32
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedClass {
    pub link: String,
    pub title: String,
    /// Milliseconds since 1970.
    pub changed: f64,
    pub names: Vec<String>,
    /// By group. It may be shorter than the list of groups.
    pub entries: Vec<TeacherEntry>,
    pub timer: Timer,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClassRecord {
    link: Option<String>,
    title: String,
    changed: f64,
    names: Vec<String>,
    tallies: Vec<Tally>,
    phase: String,
    seconds: Option<f64>,
    started: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tally {
    decision: Option<usize>,
    before: Vec<usize>,
    after: Vec<usize>,
    mentioned: Vec<usize>,
}

pub fn read(text: &str) -> Result<SavedClass, String> {
    let value = json::parse(text)?;
    check_version(&value["version"])?;
    let record = ClassRecord::deserialize(&value).map_err(|_| t!("class.damaged"))?;
    let mut timer = Timer::at(TimedPhase::from_id(&record.phase).unwrap_or_default());
    timer.seconds = record.seconds.unwrap_or(timer.seconds);
    timer.started = record.started;
    Ok(SavedClass {
        link: record.link.ok_or_else(|| t!("file.missing", field = "link"))?,
        title: record.title,
        changed: record.changed,
        names: record.names,
        entries: record.tallies.into_iter().map(entry).collect(),
        timer,
    })
}

fn entry(Tally { decision, before, after, mentioned }: Tally) -> TeacherEntry {
    let mentioned = Some(mentioned).filter(|facts| !facts.is_empty());
    TeacherEntry { decision, votes: VoteCounts { before, after }, mentioned }
}
