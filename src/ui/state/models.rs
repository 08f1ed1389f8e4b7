//! The connected model, and the replies that it has given outside studies.

use futures::{StreamExt, stream};

use super::records;
use crate::{
    browser::fetch::Fetch,
    formats::{connection, json},
    llm::{
        call::{Blocked, Call, Replies, Script, Step},
        client::{Client, Patience},
        endpoint::{ApiKey, Endpoint},
    },
    ui::{later, prelude::*},
};

/// Backups carry the first and never the second.
const ENDPOINT_SETTING: &str = "endpoint";
const KEY_SETTING: &str = "api-key";
const CALLS_AT_ONCE: usize = 4;

#[derive(Clone, Default, PartialEq)]
pub struct Connection {
    pub endpoint: Endpoint,
    pub key: Option<ApiKey>,
    pub remembers_key: bool,
}

pub struct Models {
    pub connection: RwSignal<Option<Connection>>,
    pub is_configuring: RwSignal<bool>,
    /// From the present connection only.
    pub replies: RwSignal<Replies>,
}

impl Connection {
    pub fn client(&self) -> Client {
        Client::new(self.endpoint.clone(), self.key.clone(), Box::new(Fetch))
    }
}

impl Models {
    pub fn new() -> Self {
        Self { connection: RwSignal::new(None), is_configuring: RwSignal::new(false), replies: RwSignal::default() }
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

    pub fn settings_button(&'static self) -> AnyView {
        quiet(t!("model.settings"), || self.is_configuring.set(true))
    }
}

/// A question that takes one or more calls. Its answer is not kept here: views read it from the replies.
#[derive(Clone, Copy)]
pub struct Errand {
    pub job: Job,
    pub failure: RwSignal<Option<String>>,
}

pub type Question = Box<dyn Fn(&mut Script) -> Step<()>>;

impl Errand {
    pub fn new() -> Self {
        let errand = Self { job: Job::new(), failure: RwSignal::new(None) };
        // A reply from the old model must not be filed under the new one.
        watch(move || {
            app().models.connection.track();
            errand.drop_it();
        });
        errand
    }

    pub fn drop_it(self) {
        self.job.cancel();
        self.failure.set(None);
    }

    /// Without a model, it opens the settings. Says whether it started.
    pub fn start(self, question: Question) -> bool {
        let models = &app().models;
        let Some(connection) = models.connection.get_untracked() else {
            models.is_configuring.set(true);
            return false;
        };
        self.failure.set(None);
        self.job.start(async move |_| {
            let answered = async { (later::load().await?.answer)(question, connection).await };
            self.failure.set(answered.await.err());
        });
        true
    }

    /// Says that it is waiting, or why it failed.
    pub fn view(self) -> AnyView {
        let waiting = move || {
            group(
                "row working",
                vec![span("note spinner", t!("model.waiting")), button(t!("common.cancel"), move || self.job.cancel())],
            )
        };
        all(vec![when(move || self.job.is_running(), waiting), problem(self.failure)])
    }
}

/// Sends calls until the question needs no more.
pub async fn answer(question: Question, connection: Connection) -> Result<(), String> {
    let client = connection.client();
    while let Some(calls) = needed(&question) {
        let complete = async |call: Call| (call.key, client.complete(&call, Patience::Little).await);
        let mut returning = stream::iter(calls).map(complete).buffer_unordered(CALLS_AT_ONCE);
        while let Some((key, result)) = returning.next().await {
            let reply = result.map_err(|failure| failure.advice(connection.endpoint.provider))?;
            app().models.replies.write().insert(key, reply);
        }
    }
    Ok(())
}

/// The calls that a question still needs, each once.
fn needed(question: &Question) -> Option<Vec<Call>> {
    let Err(Blocked::Calls(mut calls)) = question(&mut Script::new(&app().models.replies.read_untracked())) else {
        return None;
    };
    let mut seen = std::collections::HashSet::new();
    calls.retain(|call| seen.insert(call.key));
    Some(calls)
}
