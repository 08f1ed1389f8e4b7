//! A student's state as their phone stores it, and their reports as it sends them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    invitation::Invitation,
    inviting::TeacherState,
    student_state::{Answers, StudentState},
};
use crate::{
    classes::{
        class::ClassEvent,
        groups::{MAX_ROUNDS, SeatId},
        live::Received,
        results::{IncomingReport, StudentReport},
        stored::to_json,
    },
    shared::files::{VERSION, check_version, json},
};

#[derive(Serialize, Deserialize)]
struct StudentRecord {
    #[serde(skip_deserializing)]
    version: u64,
    phone: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<SeatId>,
    rounds: [Answers; MAX_ROUNDS],
    revision: u32,
    #[serde(rename = "cue", skip_serializing_if = "Option::is_none")]
    teacher_state: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<Value>,
    lead: f64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct PhoneMessage {
    revision: u32,
    reports: Vec<StudentReport>,
}

impl StudentState {
    /// A sheet's own link has a record of its own, so that two students can share a phone.
    pub fn key(link: &Invitation) -> String {
        let seat = link.seat.map(|SeatId { group, seat }| format!("/{group}/{seat}")).unwrap_or_default();
        format!("place/{:08x}{seat}", link.class)
    }

    pub fn write(&self) -> String {
        let record = StudentRecord {
            version: VERSION,
            phone: format!("{:016x}", self.phone),
            seat: self.seat,
            rounds: self.rounds.clone(),
            revision: self.revision,
            teacher_state: self.teacher_state.as_ref().and_then(TeacherState::write),
            unfinished: self.unfinished.as_ref().and_then(TeacherState::write),
            lead: self.lead,
        };
        to_json(&record).to_string()
    }

    pub fn read(text: &str) -> Option<Self> {
        let value = json::parse(text).ok()?;
        check_version(&value["version"]).ok()?;
        let record = StudentRecord::deserialize(&value).ok()?;
        Some(Self {
            phone: u64::from_str_radix(&record.phone, 16).ok()?,
            seat: record.seat,
            rounds: record.rounds,
            revision: record.revision,
            teacher_state: record.teacher_state.as_ref().and_then(TeacherState::read),
            unfinished: record.unfinished.as_ref().and_then(TeacherState::read),
            lead: record.lead,
        })
    }

    /// The phone's standing message: its reports of every round so far. None until it has a seat.
    pub fn message(&self, link: &Invitation) -> Option<Value> {
        let present = self.invitation(link).round;
        let has_part = |&round: &usize| round == present || self.rounds[round] != Answers::default();
        let reports = (0..MAX_ROUNDS).filter(has_part).map(|round| self.report(round)).collect::<Option<_>>()?;
        Some(to_json(&PhoneMessage { revision: self.revision, reports }))
    }
}

impl ClassEvent {
    /// The reports in what the teacher's side has heard.
    pub fn from_phones(heard: &[Received]) -> Self {
        let mut incoming = Vec::new();
        for received in heard {
            let Received::Message(message) = received else { continue };
            let PhoneMessage { revision, reports } = PhoneMessage::deserialize(&message.body).unwrap_or_default();
            for report in reports.into_iter().take(MAX_ROUNDS) {
                incoming.push(IncomingReport { source: message.sender.clone(), report, revision: Some(revision) });
            }
        }
        ClassEvent::Receive(incoming)
    }
}
