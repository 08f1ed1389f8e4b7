//! A class as the first release stored and exported it. `cohort_file` and `round_csv` are today's.

use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::{VERSION, check_version, csv::Writer, json};
use crate::{
    classroom::{
        groups::{Class, Seating},
        tally::{Notes, Tally, Timer},
    },
    engine::template::Template,
    text::Choice,
};

pub const PREFIX: &str = "class/";

/// Notes are filed under their class's link, so a link to another class never overwrites them.
pub fn key(link: &str) -> String {
    format!("{PREFIX}{:016x}", xxh64(link.as_bytes(), 0))
}

/// What a list of saved classes shows, with the notes themselves.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedClass {
    pub link: String,
    pub title: String,
    /// Milliseconds since 1970.
    pub changed: f64,
    pub notes: Notes,
}

pub fn write(SavedClass { link, title, changed, notes }: &SavedClass) -> String {
    let tally = |tally: &Tally| {
        json::object(vec![
            ("before", tally.votes[0].as_slice().into()),
            ("after", tally.votes[1].as_slice().into()),
            ("decision", tally.decision.into()),
            ("mentioned", tally.mentioned.as_slice().into()),
        ])
    };
    let record = json::object(vec![
        ("version", VERSION.into()),
        ("link", link.as_str().into()),
        ("title", title.as_str().into()),
        ("changed", (*changed).into()),
        ("names", notes.names.as_slice().into()),
        ("tallies", notes.tallies.iter().map(tally).collect()),
        ("phase", notes.timer.phase.id().into()),
        ("seconds", notes.timer.seconds.into()),
        ("started", notes.timer.started.into()),
        ("revealed", notes.revealed.into()),
    ]);
    record.to_string()
}

pub fn read(text: &str) -> Result<SavedClass, String> {
    let record = json::parse(text)?;
    check_version(&record["version"])?;
    let number = |value: &Value| json::count(value).map(|number| number as usize);
    let numbers = |value: &Value| json::items(value).iter().filter_map(number).collect();
    let tally = |tally: &Value| Tally {
        votes: [numbers(&tally["before"]), numbers(&tally["after"])],
        decision: number(&tally["decision"]),
        mentioned: numbers(&tally["mentioned"]),
    };
    let mut timer = Timer::at(json::choice(&record["phase"]).unwrap_or_default());
    (timer.seconds, timer.started) = (record["seconds"].as_f64().unwrap_or(timer.seconds), record["started"].as_f64());
    Ok(SavedClass {
        link: record["link"].as_str().ok_or_else(|| crate::t!("file.missing", field = "link"))?.to_owned(),
        title: json::string(&record["title"]),
        changed: record["changed"].as_f64().unwrap_or_default(),
        notes: Notes {
            names: json::strings(&record["names"]),
            tallies: json::items(&record["tallies"]).iter().map(tally).collect(),
            revealed: number(&record["revealed"]).unwrap_or(0),
            timer,
        },
    })
}

/// The header's row, not yet ended.
pub(super) fn csv_header(template: &Template) -> Writer {
    let mut csv = Writer::default();
    let fixed = "template,group,condition,students,decision,correct,\
        shared_mentioned,shared_total,private_mentioned,private_total,mentioned";
    fixed.split(',').for_each(|column| _ = csv.text(column));
    for moment in ["before: ", "after: "] {
        template.options.iter().for_each(|option| _ = csv.text(&[moment, option].concat()));
    }
    csv
}

/// One row for each group. Names stay out of it.
pub fn csv(class: &Class, seating: &Seating, notes: &Notes) -> String {
    let template = &class.template;
    let mut csv = csv_header(template);
    csv.end_row();
    for (number, group) in seating.groups.iter().enumerate() {
        let tally = notes.tally(number);
        csv.text(&template.id).number(Some(number + 1)).text(if group.is_control { "control" } else { "split" });
        csv.number(Some(group.students.len()))
            .text(tally.decision.and_then(|option| template.options.get(option)).map_or("", String::as_str));
        csv.number(tally.decision.map(|option| u8::from(option == template.correct)));
        for [mentioned, total] in tally.mentions(&seating.deals[group.deal]) {
            csv.number(Some(mentioned)).number(Some(total));
        }
        csv.number(Some(tally.mentioned.iter().map(|fact| (fact + 1).to_string()).collect::<Vec<_>>().join(" ")));
        for votes in &tally.votes {
            (0..template.options.len()).for_each(|option| _ = csv.number(votes.get(option)));
        }
        csv.end_row();
    }
    ["\u{feff}", &csv.finish()].concat()
}
