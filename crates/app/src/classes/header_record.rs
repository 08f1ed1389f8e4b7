//! A class's header as a record.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value;

use super::{
    exercises::exercise_file,
    groups::seating_record,
    header::ClassHeader,
    live::{Broker, Login},
    settings::ClassSettings,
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

impl ClassHeader {
    pub fn key(&self) -> String {
        format!("{PREFIX}{:08x}", self.id)
    }

    pub(crate) fn store(&self) -> Change {
        let broker = self.channel.as_ref().map(|channel| &channel.broker);
        let login = broker.map(|broker| &broker.login).filter(|&login| *login != Login::default());
        let mut record = json::object(vec![
            ("version", VERSION.into()),
            ("name", self.name.as_str().into()),
            ("created", self.created.into()),
            ("cohort", seating_record::write(&self.seating)),
            ("set_aside", self.set_aside.iter().map(|exercise| exercise_file::write(exercise)).collect()),
            ("broker", broker.map(|broker| broker.address.as_str()).into()),
            ("login", login.map(write_login).into()),
            ("secret", self.channel.as_ref().map(|channel| format!("{:032x}", channel.secret)).into()),
            ("live_since", self.live_since.into()),
            ("origin", self.origin.as_deref().into()),
        ]);
        if let (Value::Object(all), Ok(Value::Object(settings))) = (&mut record, serde_json::to_value(&self.settings)) {
            all.extend(settings);
        }
        Change::Put(self.key(), record.to_string())
    }

    pub(crate) fn read((key, text): &Record) -> Result<Self, String> {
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
                seating: seating_record::read(&record["cohort"])?.into(),
                set_aside: json::items(&record["set_aside"]).iter().map(exercise).collect::<Option<_>>()?,
                settings: ClassSettings::deserialize(&record).ok()?,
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
