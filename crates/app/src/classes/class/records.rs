//! A class's results as records: one for its clock, and one for each report, entry and show of hands.

use engine::Choice;
use serde::{Deserialize, Serialize};

use super::Class;
use crate::{
    classes::{
        clock::Clock,
        groups::{GroupCondition, SeatId},
        header::ClassHeader,
        header_record::results_prefix,
        results::{Ballot, FiledReport, HandQuestion, TeacherEntry, are_plausible},
        stored::to_json,
    },
    shared::{
        files::json,
        storage::{Change, Record},
    },
};

impl Class {
    /// `records` are those under its [`results_prefix`]. Also gives the keys of any that cannot be read.
    pub fn read(header: ClassHeader, records: &[Record]) -> (Self, Vec<String>) {
        let prefix = results_prefix(header.id);
        let mut class = Self { is_stored: true, ..Self::without_results(header) };
        let mut damaged = Vec::new();
        for (key, text) in records {
            let Some(path) = key.strip_prefix(&prefix) else { continue };
            if class.take_record(path, text).is_none() {
                damaged.push(key.clone());
            }
        }
        (class, damaged)
    }

    fn take_record(&mut self, path: &str, text: &str) -> Option<()> {
        let value = json::parse(text).ok()?;
        let rounds = self.header.seating.rounds.len();
        let number = |text: &str| text.parse::<usize>().ok();
        let round = |text: &str| number(text).filter(|&round| round < rounds);
        match path.split('/').collect::<Vec<_>>()[..] {
            ["clock"] => self.clock = Clock::deserialize(&value).ok().filter(|clock| clock.round < rounds)?,
            [_, "report", source] => {
                let filed = FiledReport::deserialize(&value).ok().filter(|filed| self.admits(&filed.report))?;
                self.round_results[filed.report.round].reports.insert(source.to_owned(), filed);
            }
            [own, "entry", group] => {
                let entry = TeacherEntry::deserialize(&value).ok().filter(|entry| entry.votes.are_plausible())?;
                self.round_results[round(own)?].entries.insert(number(group)?, entry);
            }
            [own, "pick", group, seat] => {
                let seat = SeatId { group: number(group)?, seat: number(seat)? };
                self.round_results[round(own)?].picks.insert(seat, value.as_str()?.to_owned());
            }
            [own, "hands", ballot, condition] => {
                let question =
                    HandQuestion { ballot: Ballot::from_id(ballot)?, condition: GroupCondition::from_id(condition)? };
                let counts = json::indexes(&value).filter(|counts| are_plausible(counts))?;
                self.round_results[round(own)?].hands.insert(question, counts);
            }
            _ => return None,
        }
        Some(())
    }

    fn put(&self, path: &str, record: &impl Serialize) -> Change {
        Change::Put(results_prefix(self.header.id) + path, to_json(record).to_string())
    }

    pub(crate) fn store_clock(&self) -> Change {
        self.put("clock", &self.clock)
    }

    pub(crate) fn store_report(&self, round: usize, source: &str) -> Change {
        self.put(&format!("{round}/report/{source}"), &self.round_results[round].reports[source])
    }

    pub(crate) fn store_entry(&self, round: usize, group: usize) -> Change {
        self.put(&format!("{round}/entry/{group}"), &self.round_results[round].entries[&group])
    }

    pub(super) fn store_hands(&self, round: usize, question: HandQuestion) -> Change {
        let path = format!("{round}/hands/{}/{}", question.ballot.id(), question.condition.id());
        match self.round_results[round].hands.get(&question) {
            Some(counts) => self.put(&path, counts),
            None => Change::Delete(results_prefix(self.header.id) + &path),
        }
    }
}
