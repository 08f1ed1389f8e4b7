//! A class's results as records: one for its clock, and one for each report, entry and pick.

use serde_json::Value;

use super::Class;
use crate::{
    classes::{
        clock::Clock,
        header::ClassHeader,
        header_record::results_prefix,
        results::{read_entry, read_filed, write_entry, write_filed},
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
        let mut class = Self { header, round_results: Default::default(), clock: Clock::default(), is_stored: true };
        let is_damaged = |(key, text): &&Record| {
            key.strip_prefix(&prefix).is_some_and(|path| class.take_record(path, text).is_none())
        };
        let damaged = records.iter().filter(is_damaged).map(|(key, _)| key.clone()).collect();
        (class, damaged)
    }

    fn take_record(&mut self, path: &str, text: &str) -> Option<()> {
        let value = json::parse(text).ok()?;
        let rounds = self.header.seating.rounds.len();
        let number = |text: &str| text.parse::<usize>().ok();
        let round = |text: &str| number(text).filter(|&round| round < rounds);
        match path.split('/').collect::<Vec<_>>()[..] {
            ["clock"] => self.clock = Clock::read(&value).filter(|clock| clock.round < rounds)?,
            [_, "report", source] => {
                let filed = read_filed(&value).filter(|filed| self.admits(&filed.report))?;
                self.round_results[filed.report.round].reports.insert(source.to_owned(), filed);
            }
            [own, "entry", group] => {
                _ = self.round_results[round(own)?].entries.insert(number(group)?, read_entry(&value)?)
            }
            [own, "pick", group, seat] => {
                self.round_results[round(own)?]
                    .picks
                    .insert((number(group)?, number(seat)?), value.as_str()?.to_owned());
            }
            _ => return None,
        }
        Some(())
    }

    fn put(&self, path: &str, value: Value) -> Change {
        Change::Put(results_prefix(self.header.id) + path, value.to_string())
    }

    pub(crate) fn store_clock(&self) -> Change {
        self.put("clock", self.clock.write())
    }

    pub(crate) fn store_report(&self, round: usize, source: &str) -> Change {
        self.put(&format!("{round}/report/{source}"), write_filed(&self.round_results[round].reports[source]))
    }

    pub(crate) fn store_entry(&self, round: usize, group: usize) -> Change {
        self.put(&format!("{round}/entry/{group}"), write_entry(&self.round_results[round].entries[&group]))
    }

    pub(crate) fn store_pick(&self, round: usize, (group, seat): (usize, usize)) -> Change {
        self.put(
            &format!("{round}/pick/{group}/{seat}"),
            self.round_results[round].picks[&(group, seat)].as_str().into(),
        )
    }
}
