//! The connected model, and the replies that it has given outside studies.

use hidden_profile_core::app::outlook::recall_by_rule;
use leptos::prelude::*;

use super::{app, records};
use crate::{
    browser::fetch::Fetch,
    engine::trial::{Meeting, Settings},
    formats::{connection, json},
    llm::{
        call::{CallKey, Replies, Reply, Script, Step},
        client::Client,
        endpoint::{ApiKey, Endpoint},
        recall::Recall,
    },
    t,
};

/// Backups carry the first and never the second.
const ENDPOINT_SETTING: &str = "endpoint";
const KEY_SETTING: &str = "api-key";

#[derive(Clone, Default, PartialEq)]
pub struct Connection {
    pub endpoint: Endpoint,
    pub key: Option<ApiKey>,
    pub remembers_key: bool,
}

type Recaller = fn(&mut Script, &Meeting, &Settings) -> Step<Recall>;

#[derive(Clone, Copy)]
pub struct Models {
    pub connection: RwSignal<Option<Connection>>,
    pub is_configuring: RwSignal<bool>,
    /// From the present connection only.
    pub replies: RwSignal<Replies>,
    /// It arrives with the first reply, so that prompts and reply reading stay out of the first load.
    recaller: StoredValue<Option<Recaller>>,
}

impl Connection {
    pub fn client(&self) -> Client {
        Client::new(self.endpoint.clone(), self.key.clone(), Box::new(Fetch))
    }
}

impl Models {
    pub fn new() -> Self {
        Self {
            connection: RwSignal::new(None),
            is_configuring: RwSignal::new(false),
            replies: RwSignal::default(),
            recaller: StoredValue::new(None),
        }
    }

    pub fn restore(&self) {
        let Some(stored) = records::setting(ENDPOINT_SETTING) else { return };
        match json::parse(&stored).and_then(|value| connection::read(&value)) {
            Ok(endpoint) => {
                let key = records::setting(KEY_SETTING).and_then(|stored| connection::read_key(&stored));
                self.connection.set(Some(Connection { endpoint, remembers_key: key.is_some(), key }));
            }
            Err(cause) => app().notices.refuse(t!("storage.damaged", count = 1, key = ENDPOINT_SETTING, cause = cause)),
        }
    }

    /// None disconnects, and forgets the key.
    pub fn connect(&self, new: Option<Connection>) {
        let endpoint = new.as_ref().map(|new| connection::write(&new.endpoint).to_string());
        let key = new
            .as_ref()
            .filter(|new| new.remembers_key)
            .and_then(|new| connection::write_key(new.key.as_ref()?, &new.endpoint));
        records::save_setting(ENDPOINT_SETTING, endpoint.as_deref());
        records::save_setting(KEY_SETTING, key.as_deref());
        let secret = |connection: &Connection| connection.key.clone();
        // A run has its own copy of the key, and must not go on spending with one that the user has withdrawn.
        if untrack(|| app().runs.is_busy())
            && self.connection.get_untracked().as_ref().map(secret) != new.as_ref().map(secret)
        {
            app().runs.pause();
        }
        if self.connection.get_untracked() != new {
            self.replies.set(Replies::new());
            self.connection.set(new);
        }
    }

    pub fn name(&self) -> String {
        self.connection.get().map(|connection| connection.endpoint.model).unwrap_or_default()
    }

    pub fn file_reply(&self, key: CallKey, reply: Reply) {
        self.recaller.set_value(Some(Recall::of));
        self.replies.write().insert(key, reply);
    }

    /// The memory under any policy, as far as the replies so far allow.
    pub fn recall(&self, meeting: &Meeting, settings: &Settings) -> Step<Recall> {
        let replies = settings.policy.needs_model().then(|| self.replies.read());
        match (replies, self.recaller.get_value()) {
            (Some(replies), Some(recall)) => recall(&mut Script::new(&replies), meeting, settings),
            _ => recall_by_rule(meeting, settings),
        }
    }
}
