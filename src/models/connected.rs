//! The connected model, and the replies that it has given outside studies.

use app::{
    models::{
        Connection, legacy,
        reply_cache::{self, ReplyCache},
    },
    play::decider_input_by_rule,
    t,
};
use engine::{Meeting, Settings};
use leptos::prelude::*;
use llm::{CallKey, Client, Endpoint, Reply, ReplyLookup, Step, decider_input::DeciderInput};

use crate::{
    browser::{clock, fetch::Fetch, storage::Storage},
    shared::{Notices, StoredRecords, spawn},
};

/// Backups carry the first and never the second.
const ENDPOINT_SETTING: &str = "endpoint";
const KEY_SETTING: &str = "api-key";
pub const CONNECTION_SETTINGS: [&str; 2] = [ENDPOINT_SETTING, KEY_SETTING];

type MakeMemory = fn(&mut ReplyLookup, &Meeting, &Settings) -> Step<DeciderInput>;

#[derive(Clone, Copy)]
pub struct Models {
    pub connection: RwSignal<Option<Connection>>,
    pub is_configuring: RwSignal<bool>,
    pub replies: RwSignal<ReplyCache>,
    has_read_replies: StoredValue<bool>,
    /// It arrives with the first view that can ask, so that prompts and reply reading stay out of the first load.
    make_memory: StoredValue<Option<MakeMemory>>,
    stored_records: StoredRecords,
    notices: Notices,
}

/// A memory that a model made.
pub struct MadeMemory {
    pub model: String,
    pub decider_input: DeciderInput,
}

pub fn client(connection: &Connection) -> Client {
    Client::new(connection.endpoint.clone(), connection.key.clone(), Box::new(Fetch))
}

impl Models {
    pub fn new(stored_records: StoredRecords, notices: Notices) -> Self {
        Self {
            connection: RwSignal::new(None),
            is_configuring: RwSignal::new(false),
            replies: RwSignal::default(),
            has_read_replies: StoredValue::new(false),
            make_memory: StoredValue::new(None),
            stored_records,
            notices,
        }
    }

    pub fn restore(self) {
        let Some(stored) = Storage::Lasting.get(ENDPOINT_SETTING) else { return };
        match Connection::read(&stored, Storage::Lasting.get(KEY_SETTING).as_deref()) {
            Ok(connection) => self.connection.set(Some(connection)),
            Err(cause) => self.notices.refuse(t!("storage.damaged", count = 1, key = ENDPOINT_SETTING, cause = cause)),
        }
    }

    /// Takes up the connection that another tab has stored. A key that is only in this tab lasts while its endpoint does.
    pub fn follow_other_tab(self) {
        let endpoint = Storage::Lasting.get(ENDPOINT_SETTING);
        let stored =
            endpoint.and_then(|text| Connection::read(&text, Storage::Lasting.get(KEY_SETTING).as_deref()).ok());
        let own = self.connection.get_untracked();
        let keeps_own = own
            .as_ref()
            .zip(stored.as_ref())
            .is_some_and(|(own, stored)| own.endpoint == stored.endpoint && !own.remembers_key && stored.key.is_none());
        if !keeps_own && own != stored {
            self.connection.set(stored);
        }
    }

    /// None disconnects, and forgets the key.
    pub fn connect(self, new: Option<Connection>) {
        let stored = new.as_ref().map(Connection::write);
        self.notices.save_setting(ENDPOINT_SETTING, stored.as_ref().map(|stored| stored.endpoint.as_str()));
        self.notices.save_setting(KEY_SETTING, stored.as_ref().and_then(|stored| stored.key.as_deref()));
        self.connection.set(new);
    }

    /// The connection. If there is none, the settings open.
    pub fn require(self) -> Option<Connection> {
        let connection = self.connection.get_untracked();
        self.is_configuring.set(connection.is_none());
        connection
    }

    /// The model that was asked last.
    pub fn name(self) -> String {
        self.replies.read().model().to_owned()
    }

    /// Whether a question would now go to another model than the one that was asked last.
    pub fn has_changed(self) -> bool {
        self.connection.read().as_ref().is_some_and(|connection| connection.endpoint.model != self.name())
    }

    /// Call from each view that can ask.
    pub fn open_replies(self) {
        if self.make_memory.write_value().replace(DeciderInput::of).is_none() {
            spawn(self.read_replies());
        }
    }

    /// Brings the stored replies into this tab, once.
    pub async fn read_replies(self) {
        if let Some(setting) = Storage::Tab.take(legacy::SETTING) {
            self.stored_records.save(legacy::convert(&setting, clock::stamp().time));
        }
        if self.has_read_replies.get_value() {
            return;
        }
        let stored = self.stored_records.read(reply_cache::PREFIX).await;
        if !std::mem::replace(&mut self.has_read_replies.write_value(), true) {
            self.replies.set(ReplyCache::read(&stored.records));
        }
    }

    pub fn file(self, endpoint: &Endpoint, key: CallKey, reply: Reply) {
        let change = self.replies.write().file(endpoint, key, reply, clock::stamp().time);
        self.stored_records.save(vec![change]);
    }

    /// The memory under any policy. One that a model makes is by the last model to have made it.
    pub fn decider_input(&self, meeting: &Meeting, settings: &Settings) -> Step<DeciderInput> {
        match self.made_memory(meeting, settings) {
            Some(made) => Ok(made.decider_input),
            None => decider_input_by_rule(meeting, settings),
        }
    }

    pub fn made_memory(&self, meeting: &Meeting, settings: &Settings) -> Option<MadeMemory> {
        if !settings.policy.needs_model() {
            return None;
        }
        let replies = self.replies.read();
        let make_memory = self.make_memory.get_value()?;
        let made = |mut lookup: ReplyLookup| {
            let decider_input = make_memory(&mut lookup, meeting, settings).ok()?;
            Some(MadeMemory { model: lookup.method.model.clone(), decider_input })
        };
        replies.lookups().find_map(made)
    }
}
