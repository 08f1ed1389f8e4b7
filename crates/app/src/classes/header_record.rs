//! A class's header as a record.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    exercises::exercise_file,
    groups::seating_record::SeatingRecord,
    header::ClassHeader,
    live::{Broker, Login},
    settings::{ClassSettings, Way},
    stored::to_json,
    students::invitation::Channel,
};
use crate::{
    shared::{
        files::{VERSION, check_version, json},
        storage::{Change, Record},
    },
    t,
};

pub const PREFIX: &str = "cohort/";

#[derive(Serialize, Deserialize)]
struct HeaderRecord {
    #[serde(skip_deserializing)]
    version: u64,
    #[serde(default)]
    name: String,
    created: f64,
    #[serde(rename = "cohort")]
    seating: SeatingRecord,
    /// Exercise files.
    #[serde(default)]
    set_aside: Vec<Value>,
    #[serde(flatten)]
    settings: ClassSettings,
    #[serde(skip_serializing_if = "Option::is_none")]
    broker: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    login: Option<Login>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    live_since: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<String>,
}

pub fn results_prefix(id: u32) -> String {
    format!("result/{id:08x}/")
}

/// A stored record as a backup has it: a class goes without its broker's login, and all else as it is.
pub fn without_login<'a>(key: &str, text: &'a str) -> Cow<'a, str> {
    if !key.starts_with(PREFIX) {
        return text.into();
    }
    let Ok(Value::Object(mut header)) = json::parse(text) else { return text.into() };
    header.remove("login");
    if let Some(Value::String(address)) = header.get_mut("broker") {
        *address = Broker::read(address, Login::default()).address;
        // Some brokers take a token in the query.
        address.truncate(address.find('?').unwrap_or(address.len()));
    }
    Value::Object(header).to_string().into()
}

impl ClassHeader {
    pub fn key(&self) -> String {
        format!("{PREFIX}{:08x}", self.id)
    }

    pub(crate) fn store(&self) -> Change {
        Change::Put(self.key(), self.text())
    }

    pub(crate) fn text(&self) -> String {
        let broker = self.channel.as_ref().map(|channel| &channel.broker);
        let record = HeaderRecord {
            version: VERSION,
            name: self.name.clone(),
            created: self.created,
            seating: SeatingRecord::of(&self.seating),
            set_aside: self.set_aside.iter().map(|exercise| exercise_file::write(exercise)).collect(),
            settings: self.settings.clone(),
            broker: broker.map(|broker| broker.address.clone()),
            login: broker.map(|broker| broker.login.clone()).filter(|login| *login != Login::default()),
            secret: self.channel.as_ref().map(|channel| format!("{:032x}", channel.secret)),
            live_since: self.live_since,
            origin: self.origin.clone(),
        };
        to_json(&record).to_string()
    }

    pub(crate) fn read((key, text): &Record) -> Result<Self, String> {
        let value = json::parse(text)?;
        check_version(&value["version"])?;
        let record = HeaderRecord::deserialize(&value).ok();
        let mut header = record.and_then(|record| record.into_header(key)).ok_or_else(|| t!("class.damaged"))?;
        if value["way"].is_null() && header.channel.is_some() {
            header.settings.way = Way::Live;
        }
        Ok(header)
    }
}

impl HeaderRecord {
    fn into_header(self, key: &str) -> Option<ClassHeader> {
        let exercise = |file: &Value| exercise_file::read(file).ok().map(Into::into);
        Some(ClassHeader {
            id: u32::from_str_radix(key.strip_prefix(PREFIX)?, 16).ok()?,
            channel: self.channel(),
            name: self.name,
            created: self.created,
            seating: self.seating.into_seating()?.into(),
            set_aside: self.set_aside.iter().map(exercise).collect::<Option<_>>()?,
            settings: self.settings,
            live_since: self.live_since,
            origin: self.origin,
        })
    }

    fn channel(&self) -> Option<Channel> {
        let broker = Broker::read(self.broker.as_ref()?, self.login.clone().unwrap_or_default());
        let secret = u128::from_str_radix(self.secret.as_ref()?, 16).ok()?;
        Some(Channel { broker, secret })
    }
}
