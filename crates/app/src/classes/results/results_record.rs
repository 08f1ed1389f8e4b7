//! Reports, the teacher's entries and the timer, as they are stored and sent.

use engine::Choice;
use serde_json::Value;

use super::round_results::{Amendment, Filed, StudentReport, TeacherEntry};
use crate::{classes::timer::Timer, shared::files::json};

pub(crate) fn write_report(report: &StudentReport) -> Value {
    json::object(vec![
        ("round", report.round.into()),
        ("group", report.group.into()),
        ("seat", report.seat.into()),
        ("choices", report.choices.into_iter().collect()),
        ("mentioned", report.mentioned.as_deref().into()),
        ("amends", report.amends.map(|Amendment { first, number }| vec![first, number]).into()),
    ])
}

pub(crate) fn read_report(value: &Value) -> Option<StudentReport> {
    let amends = json::index(&value["amends"][0]).zip(json::index(&value["amends"][1]));
    Some(StudentReport {
        round: json::index(&value["round"])?,
        group: json::index(&value["group"])?,
        seat: json::index(&value["seat"])?,
        choices: [0, 1, 2].map(|moment| json::index(&value["choices"][moment])),
        mentioned: json::indexes(&value["mentioned"]),
        amends: amends.map(|(first, number)| Amendment { first, number }),
    })
}

pub(crate) fn write_filed(Filed { report, revision, arrived }: &Filed) -> Value {
    json::object(vec![
        ("report", write_report(report)),
        ("revision", (*revision).into()),
        ("arrived", (*arrived).into()),
    ])
}

pub(crate) fn read_filed(value: &Value) -> Option<Filed> {
    let revision = json::count(&value["revision"]);
    let arrived = value["arrived"].as_f64()?;
    Some(Filed { report: read_report(&value["report"])?, revision, arrived })
}

pub(crate) fn write_entry(entry: &TeacherEntry) -> Value {
    json::object(vec![
        ("decision", entry.decision.into()),
        ("before", entry.votes[0].as_slice().into()),
        ("after", entry.votes[1].as_slice().into()),
        ("mentioned", entry.mentioned.as_deref().into()),
    ])
}

pub(crate) fn read_entry(value: &Value) -> Option<TeacherEntry> {
    let votes = |moment: &str| json::indexes(&value[moment]).filter(|votes| votes.iter().all(|&count| count < 1 << 16));
    Some(TeacherEntry {
        decision: json::index(&value["decision"]),
        votes: [votes("before")?, votes("after")?],
        mentioned: json::indexes(&value["mentioned"]),
    })
}

pub(crate) fn write_timer(Timer { phase, seconds, started }: Timer) -> Value {
    json::object(vec![("phase", phase.id().into()), ("seconds", seconds.into()), ("started", started.into())])
}

pub(crate) fn read_timer(value: &Value) -> Option<Timer> {
    let phase = json::choice(&value["phase"])?;
    let seconds = value["seconds"].as_f64()?;
    Some(Timer { phase, seconds, started: value["started"].as_f64() })
}
