//! A class's records: a header, and one for its clock and for each report, entry and pick.

use std::borrow::Cow;

use serde_json::Value;

use super::{Class, Header, clock::Clock};
use crate::{
    app::store::{Change, Record},
    formats::{
        VERSION,
        broker::{Broker, Login},
        check_version, cohort_file, exercise_file,
        invitation::Channel,
        json,
        returns_file::{read_entry, read_filed, write_entry, write_filed},
    },
    t,
};

pub const PREFIX: &str = "cohort/";

pub fn results_prefix(id: u32) -> String {
    format!("result/{id:08x}/")
}

/// A stored record as a backup has it: a class goes without its broker's login, and all else as it is.
pub fn without_login<'a>(key: &str, text: &'a str) -> Cow<'a, str> {
    let header = key.starts_with(PREFIX).then(|| json::parse(text).ok()).flatten();
    let Some(Value::Object(mut header)) = header else { return text.into() };
    header.remove("login");
    if let Some(Value::String(address)) = header.get_mut("broker") {
        *address = Broker::read(address, Login::default()).address;
        // Some brokers take a token in the query.
        address.truncate(address.find('?').unwrap_or(address.len()));
    }
    Value::Object(header).to_string().into()
}

impl Header {
    pub fn key(&self) -> String {
        format!("{PREFIX}{:08x}", self.id)
    }

    pub(super) fn store(&self) -> Change {
        let broker = self.channel.as_ref().map(|channel| &channel.broker);
        let login = broker.map(|broker| &broker.login).filter(|&login| *login != Login::default());
        let record = json::object(vec![
            ("version", VERSION.into()),
            ("name", self.name.as_str().into()),
            ("created", self.created.into()),
            ("cohort", cohort_file::write(&self.cohort)),
            ("set_aside", self.set_aside.iter().map(|exercise| exercise_file::write(exercise)).collect()),
            ("hides_facts", self.hides_facts.into()),
            ("broker", broker.map(|broker| broker.address.as_str()).into()),
            ("login", login.map(write_login).into()),
            ("secret", self.channel.as_ref().map(|channel| format!("{:032x}", channel.secret)).into()),
            ("live_since", self.live_since.into()),
            ("origin", self.origin.as_deref().into()),
        ]);
        Change::Put(self.key(), record.to_string())
    }

    pub(super) fn read((key, text): &Record) -> Result<Self, String> {
        let record = json::parse(text)?;
        check_version(&record["version"])?;
        let channel = || {
            let secret = u128::from_str_radix(record["secret"].as_str()?, 16).ok()?;
            Some(Channel { broker: Broker::read(record["broker"].as_str()?, read_login(&record["login"])), secret })
        };
        let exercise = |value: &Value| exercise_file::read(value).ok().map(Into::into);
        let header = || {
            Some(Self {
                id: u32::from_str_radix(key.strip_prefix(PREFIX)?, 16).ok()?,
                name: json::string(&record["name"]),
                created: record["created"].as_f64()?,
                cohort: cohort_file::read(&record["cohort"])?.into(),
                set_aside: json::items(&record["set_aside"]).iter().map(exercise).collect::<Option<_>>()?,
                hides_facts: record["hides_facts"] == true,
                channel: channel(),
                live_since: record["live_since"].as_f64(),
                origin: record["origin"].as_str().map(str::to_owned),
            })
        };
        header().ok_or_else(|| t!("class.damaged"))
    }
}

fn write_login(login: &Login) -> Value {
    json::object(vec![("user", login.user.as_str().into()), ("password", login.password.as_str().into())])
}

fn read_login(value: &Value) -> Login {
    Login { user: json::string(&value["user"]), password: json::string(&value["password"]) }
}

impl Class {
    /// `records` are those under its [`results_prefix`]. Also gives the keys of any that cannot be read.
    pub fn read(header: Header, records: &[Record]) -> (Self, Vec<String>) {
        let prefix = results_prefix(header.id);
        let mut class = Self { header, returns: Default::default(), clock: Clock::default(), is_stored: true };
        let is_damaged = |(key, text): &&Record| {
            key.strip_prefix(&prefix).is_some_and(|path| class.take_record(path, text).is_none())
        };
        let damaged = records.iter().filter(is_damaged).map(|(key, _)| key.clone()).collect();
        (class, damaged)
    }

    fn take_record(&mut self, path: &str, text: &str) -> Option<()> {
        let (value, rounds) = (json::parse(text).ok()?, self.header.cohort.rounds.len());
        let number = |text: &str| text.parse::<usize>().ok();
        let round = |text: &str| number(text).filter(|&round| round < rounds);
        match path.split('/').collect::<Vec<_>>()[..] {
            ["clock"] => self.clock = Clock::read(&value).filter(|clock| clock.round < rounds)?,
            [_, "report", source] => {
                let filed = read_filed(&value).filter(|filed| self.admits(&filed.report))?;
                self.returns[filed.report.round].reports.insert(source.to_owned(), filed);
            }
            [own, "entry", group] => _ = self.returns[round(own)?].entries.insert(number(group)?, read_entry(&value)?),
            [own, "pick", group, seat] => {
                self.returns[round(own)?].picks.insert((number(group)?, number(seat)?), value.as_str()?.to_owned());
            }
            _ => return None,
        }
        Some(())
    }

    fn put(&self, path: &str, value: Value) -> Change {
        Change::Put(results_prefix(self.header.id) + path, value.to_string())
    }

    pub(super) fn store_clock(&self) -> Change {
        self.put("clock", self.clock.write())
    }

    pub(super) fn store_report(&self, round: usize, source: &str) -> Change {
        self.put(&format!("{round}/report/{source}"), write_filed(&self.returns[round].reports[source]))
    }

    pub(super) fn store_entry(&self, round: usize, group: usize) -> Change {
        self.put(&format!("{round}/entry/{group}"), write_entry(&self.returns[round].entries[&group]))
    }

    pub(super) fn store_pick(&self, round: usize, (group, seat): (usize, usize)) -> Change {
        self.put(&format!("{round}/pick/{group}/{seat}"), self.returns[round].picks[&(group, seat)].as_str().into())
    }
}
