//! Reports, the teacher's entries and the timer, as they are stored and sent.

use serde_json::Value;

use super::json;
use crate::{
    classroom::{
        returns::{Amendment, Filed, Report, TeacherEntry},
        timer::Timer,
    },
    text::Choice,
};

pub fn write_report(report: &Report) -> Value {
    json::object(vec![
        ("round", report.round.into()),
        ("group", report.group.into()),
        ("seat", report.seat.into()),
        ("choices", report.choices.into_iter().collect()),
        ("mentioned", report.mentioned.as_deref().into()),
        ("amends", report.amends.map(|Amendment { first, number }| vec![first, number]).into()),
    ])
}

pub fn read_report(value: &Value) -> Option<Report> {
    let amends = json::index(&value["amends"][0]).zip(json::index(&value["amends"][1]));
    Some(Report {
        round: json::index(&value["round"])?,
        group: json::index(&value["group"])?,
        seat: json::index(&value["seat"])?,
        choices: [0, 1, 2].map(|moment| json::index(&value["choices"][moment])),
        mentioned: json::indexes(&value["mentioned"]),
        amends: amends.map(|(first, number)| Amendment { first, number }),
    })
}

pub fn write_filed(Filed { report, revision, arrived }: &Filed) -> Value {
    json::object(vec![
        ("report", write_report(report)),
        ("revision", (*revision).into()),
        ("arrived", (*arrived).into()),
    ])
}

pub fn read_filed(value: &Value) -> Option<Filed> {
    let (revision, arrived) = (json::count(&value["revision"]), value["arrived"].as_f64()?);
    Some(Filed { report: read_report(&value["report"])?, revision, arrived })
}

pub fn write_entry(entry: &TeacherEntry) -> Value {
    json::object(vec![
        ("decision", entry.decision.into()),
        ("before", entry.votes[0].as_slice().into()),
        ("after", entry.votes[1].as_slice().into()),
        ("mentioned", entry.mentioned.as_deref().into()),
    ])
}

pub fn read_entry(value: &Value) -> Option<TeacherEntry> {
    let votes = |moment: &str| json::indexes(&value[moment]).filter(|votes| votes.iter().all(|&count| count < 1 << 16));
    Some(TeacherEntry {
        decision: json::index(&value["decision"]),
        votes: [votes("before")?, votes("after")?],
        mentioned: json::indexes(&value["mentioned"]),
    })
}

pub fn write_timer(Timer { phase, seconds, started }: Timer) -> Value {
    json::object(vec![("phase", phase.id().into()), ("seconds", seconds.into()), ("started", started.into())])
}

pub fn read_timer(value: &Value) -> Option<Timer> {
    let (phase, seconds) = (json::choice(&value["phase"])?, value["seconds"].as_f64()?);
    Some(Timer { phase, seconds, started: value["started"].as_f64() })
}
