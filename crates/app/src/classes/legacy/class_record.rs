//! A class as the first release stored it.

use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use crate::{
    classes::{results::TeacherEntry, timer::Timer},
    shared::files::{check_version, json},
    t,
};

pub const PREFIX: &str = "class/";

/// Notes are filed under their class's link, so a link to another class never overwrites them.
pub fn key(link: &str) -> String {
    format!("{PREFIX}{:016x}", xxh64(link.as_bytes(), 0))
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

pub fn read(text: &str) -> Result<SavedClass, String> {
    let record = json::parse(text)?;
    check_version(&record["version"])?;
    let mut timer = Timer::at(json::choice(&record["phase"]).unwrap_or_default());
    timer.seconds = record["seconds"].as_f64().unwrap_or(timer.seconds);
    timer.started = record["started"].as_f64();
    Ok(SavedClass {
        link: record["link"].as_str().ok_or_else(|| t!("file.missing", field = "link"))?.to_owned(),
        title: json::string(&record["title"]),
        changed: record["changed"].as_f64().unwrap_or_default(),
        names: json::strings(&record["names"]),
        entries: json::items(&record["tallies"]).iter().map(read_entry).collect(),
        timer,
    })
}

fn read_entry(tally: &Value) -> TeacherEntry {
    let number = |value: &Value| json::count(value).map(|number| number as usize);
    let numbers = |value: &Value| json::items(value).iter().filter_map(number).collect::<Vec<_>>();
    TeacherEntry {
        decision: number(&tally["decision"]),
        votes: [numbers(&tally["before"]), numbers(&tally["after"])],
        mentioned: Some(numbers(&tally["mentioned"])).filter(|facts| !facts.is_empty()),
    }
}
