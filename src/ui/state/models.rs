//! The connected model, and the replies that it has given outside studies.

use hidden_profile_core::app::{connection::Connection, model_request::Notebook, outlook::recall_by_rule};
use leptos::prelude::*;

use super::notices::Notices;
use crate::{
    browser::{fetch::Fetch, page, storage::Storage},
    engine::{
        scenario::Scenario,
        trial::{Meeting, Settings},
    },
    llm::{
        call::{Script, Step},
        client::Client,
        recall::Recall,
    },
    t,
};

/// Backups carry the first and never the second.
const ENDPOINT_SETTING: &str = "endpoint";
const KEY_SETTING: &str = "api-key";
const NOTEBOOK_SETTING: &str = "notebook";

type Recaller = fn(&mut Script, &Meeting, &Settings) -> Step<Recall>;

#[derive(Clone, Copy)]
pub struct Models {
    pub connection: RwSignal<Option<Connection>>,
    pub is_configuring: RwSignal<bool>,
    pub notebook: RwSignal<Notebook>,
    /// The board that Play last put to the model. Its answer shows against no other.
    pub asked: RwSignal<Option<Scenario>>,
    /// It arrives with the first view that can ask, so that prompts and reply reading stay out of the first load.
    recaller: StoredValue<Option<Recaller>>,
    notices: Notices,
}

pub fn client(connection: &Connection) -> Client {
    Client::new(connection.endpoint.clone(), connection.key.clone(), Box::new(Fetch))
}

impl Models {
    pub fn new(notices: Notices) -> Self {
        Self {
            connection: RwSignal::new(None),
            is_configuring: RwSignal::new(false),
            notebook: RwSignal::default(),
            asked: RwSignal::new(None),
            recaller: StoredValue::new(None),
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

    /// None disconnects, and forgets the key.
    pub fn connect(self, new: Option<Connection>) {
        let (endpoint, key) = new.as_ref().map(Connection::write).unzip();
        self.notices.save_setting(ENDPOINT_SETTING, endpoint.as_deref());
        self.notices.save_setting(KEY_SETTING, key.flatten().as_deref());
        self.connection.set(new);
    }

    /// The connection. If there is none, the settings open.
    pub fn require(self) -> Option<Connection> {
        let connection = self.connection.get_untracked();
        self.is_configuring.set(connection.is_none());
        connection
    }

    /// The model whose replies are in the notebook.
    pub fn name(self) -> String {
        self.notebook.read().model().to_owned()
    }

    /// Whether a question would now go to another model than the one that has answered so far.
    pub fn has_changed(self) -> bool {
        self.connection.read().as_ref().is_some_and(|connection| !self.notebook.read().is_for(&connection.endpoint))
    }

    /// Brings back the replies from before a reload, and keeps them for the next.
    pub fn open_notebook(self) {
        if self.recaller.write_value().replace(Recall::of).is_some() {
            return;
        }
        Storage::Tab
            .get(NOTEBOOK_SETTING)
            .and_then(|text| Notebook::read(&text))
            .into_iter()
            .for_each(|kept| self.notebook.set(kept));
        let put_away = move |_| _ = Storage::Tab.set(NOTEBOOK_SETTING, Some(&self.notebook.read_untracked().write()));
        page::intercept("visibilitychange", put_away);
        page::listen("pagehide", put_away);
    }

    /// The memory under any policy, as far as the replies so far allow.
    pub fn recall(&self, meeting: &Meeting, settings: &Settings) -> Step<Recall> {
        let notebook = settings.policy.needs_model().then(|| self.notebook.read());
        match (notebook, self.recaller.get_value()) {
            (Some(notebook), Some(recall)) => recall(&mut notebook.script(), meeting, settings),
            _ => recall_by_rule(meeting, settings),
        }
    }
}
