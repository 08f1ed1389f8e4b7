//! One class as a file, to carry to the lectern's computer and back. Opening one never costs a name or a result.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    class::Class,
    class_list::ClassList,
    header::ClassHeader,
    header_record::{results_prefix, without_login},
};
use crate::{
    shared::{
        files::{VERSION, check_version, json},
        storage::{Change, Record, Stamp},
    },
    t,
};

const KIND: &str = "hidden-profile-class";

#[derive(Serialize, Deserialize)]
struct FileRecord {
    kind: String,
    version: u64,
    header: Record,
    results: Vec<Record>,
}

pub struct ClassFile {
    pub header: ClassHeader,
    results: Vec<Record>,
}

/// What opening a file comes to.
pub struct ClassArrival {
    pub changes: Vec<Change>,
    /// What to tell the teacher, if the class that opens is not simply the file's.
    pub remark: Option<String>,
}

impl ClassFile {
    /// `results` are the records under the class's prefix. Like a backup, the file has no broker's login.
    pub fn write(header: &ClassHeader, results: Vec<Record>) -> String {
        let text = without_login(&header.key(), &header.text()).into_owned();
        json::write(&FileRecord { kind: KIND.to_owned(), version: VERSION, header: (header.key(), text), results })
    }

    pub fn read(text: &str) -> Result<Self, String> {
        let value =
            json::parse(text).ok().filter(|value| value["kind"] == KIND).ok_or_else(|| t!("class-file.not-one"))?;
        check_version(&value["version"])?;
        let FileRecord { header, results, .. } = FileRecord::deserialize(&value).map_err(|_| t!("class.damaged"))?;
        let header = ClassHeader::read(&header)?;
        let is_own = results.iter().all(|(key, _)| key.starts_with(&results_prefix(header.id)));
        let (_, damaged) = Class::read(header.clone(), &results);
        if is_own && damaged.is_empty() { Ok(Self { header, results }) } else { Err(t!("class.damaged")) }
    }

    /// `here` are this browser's records under the prefix of the file's class.
    pub fn arrive(mut self, class_list: &ClassList, here: &[Record], stamp: Stamp) -> ClassArrival {
        let Some(own) = class_list.get(self.header.id) else {
            return ClassArrival { changes: self.store(), remark: None };
        };
        let has_same_seats = own.seating.handed_out() == self.header.seating.handed_out();
        if has_same_seats && is_within(here, &self.results) {
            self.keep_what_a_file_lacks(own);
            return ClassArrival { changes: self.store(), remark: None };
        } else if has_same_seats && is_within(&self.results, here) {
            return ClassArrival { changes: Vec::new(), remark: Some(t!("class-file.nothing-new")) };
        }
        // The file's class keeps the id, since that is the one which students' codes will carry.
        let name = t!("class-file.earlier", name = own.name);
        let id = class_list.free_id(stamp.random as u32);
        let moved =
            |(key, text): &Record| (key.replacen(&results_prefix(own.id), &results_prefix(id), 1), text.clone());
        let header = ClassHeader { id, name: name.clone(), channel: None, origin: None, ..own.clone() };
        let mut changes = Self { header, results: here.iter().map(moved).collect() }.store();
        changes.extend(here.iter().map(|(key, _)| Change::Delete(key.clone())));
        changes.extend(self.store());
        ClassArrival { changes, remark: Some(t!("class-file.both-kept", name = name)) }
    }

    fn keep_what_a_file_lacks(&mut self, own: &ClassHeader) {
        for (round, known) in Arc::make_mut(&mut self.header.seating).rounds.iter_mut().zip(&own.seating.rounds) {
            round.is_out |= known.is_out;
        }
        let address = |header: &ClassHeader| header.channel.as_ref().map(|channel| channel.broker.address.clone());
        if self.header.channel.is_none() || address(&self.header) == address(own) {
            self.header.channel.clone_from(&own.channel);
        }
    }

    fn store(self) -> Vec<Change> {
        let results = self.results.into_iter().map(|(key, text)| Change::Put(key, text));
        results.chain([self.header.store()]).collect()
    }
}

/// Whether every result among `records` is among `others` too. The clock is no result.
fn is_within(records: &[Record], others: &[Record]) -> bool {
    let others: BTreeMap<_, _> = others.iter().map(|(key, text)| (key, text)).collect();
    records.iter().all(|(key, text)| key.ends_with("/clock") || others.get(key) == Some(&text))
}
