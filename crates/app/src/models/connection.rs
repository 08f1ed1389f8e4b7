//! The model that the user has connected, and the form that connects it.

use llm::{ApiKey, Endpoint, Provider, clean_base_url, request};

use super::endpoint_record;
use crate::{
    shared::{files::json, text::Sentence},
    t,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Connection {
    pub endpoint: Endpoint,
    pub key: Option<ApiKey>,
    pub remembers_key: bool,
    /// The fields that the model refused in a connection test. Batch files leave them out.
    pub refused: Vec<&'static str>,
}

/// A connection as two settings, so that a backup can carry one without the other.
pub struct StoredConnection {
    pub endpoint: String,
    /// None unless it is to be remembered.
    pub key: Option<String>,
}

impl Connection {
    /// From this browser's own settings.
    pub fn read(endpoint: &str, key: Option<&str>) -> Result<Self, String> {
        let stored = json::parse(endpoint)?;
        let key = key.and_then(endpoint_record::read_key);
        let refused = json::strings(&stored["refused"]).iter().filter_map(|field| request::droppable(field)).collect();
        Ok(Self { endpoint: endpoint_record::read_unchecked(&stored)?, remembers_key: key.is_some(), key, refused })
    }

    pub fn write(&self) -> StoredConnection {
        let mut stored = endpoint_record::write(&self.endpoint);
        stored["refused"] = self.refused.as_slice().into();
        let key = self.key.as_ref().filter(|_| self.remembers_key);
        let key = key.and_then(|key| endpoint_record::write_key(key, &self.endpoint));
        StoredConnection { endpoint: stored.to_string(), key }
    }

    /// An endpoint setting from outside, with its address cleaned so that it may be stored.
    pub(crate) fn checked_setting(text: &str) -> Result<String, String> {
        let mut stored = json::parse(text)?;
        let endpoint = endpoint_record::read(&stored)?;
        stored["base_url"] = endpoint.base_url.into();
        Ok(stored.to_string())
    }

    /// Whether calls that were begun with the other may go on.
    pub fn sends_as(&self, other: &Self) -> bool {
        self.endpoint == other.endpoint && self.key == other.key
    }

    pub fn outlives_reload(&self) -> bool {
        self.key.is_none() || self.remembers_key
    }
}

/// The form as typed.
#[derive(Clone, Default, PartialEq)]
pub struct ConnectionForm {
    pub endpoint: Endpoint,
    pub remembers_key: bool,
    key: String,
    /// The server that the key was typed for.
    key_host: String,
    /// What the last test of this address and model showed it to refuse.
    tested: Option<Connection>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ConnectionProblems {
    pub address: Option<String>,
    pub model: Option<String>,
    pub key: Option<String>,
}

impl ConnectionForm {
    pub fn of(connection: Connection) -> Self {
        let Connection { endpoint, key, remembers_key, .. } = connection.clone();
        let key = key.as_ref().and_then(|key| key.secret_for(&endpoint.base_url)).unwrap_or_default().to_owned();
        let mut form = Self { endpoint, key, key_host: String::new(), remembers_key, tested: Some(connection) };
        form.bind_key();
        form
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn type_key(&mut self, key: String) {
        self.key = key;
        self.key_host = self.host();
    }

    /// A key never follows the form to another server.
    pub fn type_address(&mut self, base_url: String) {
        self.endpoint.base_url = base_url;
        if !self.key_host.is_empty() && self.key_host != self.host() {
            self.key.clear();
            self.key_host.clear();
        }
    }

    pub fn choose(&mut self, provider: Provider) {
        self.endpoint.provider = provider;
        if !provider.base_url.is_empty() {
            self.type_address(provider.base_url.to_owned());
            self.bind_key();
        }
    }

    /// A key that was typed before any address belongs to the first one that is chosen or used.
    pub fn bind_key(&mut self) {
        if self.key_host.is_empty() && !self.key.is_empty() {
            self.key_host = self.host();
        }
    }

    pub fn note_test(&mut self, tested: Connection) {
        self.tested = Some(tested);
    }

    pub fn parse(&self, needs_model: bool) -> Result<Connection, ConnectionProblems> {
        let address = clean_base_url(&self.endpoint.base_url, self.endpoint.provider);
        let model = self.endpoint.model.trim();
        let key = ApiKey::parse(&self.key, address.as_deref().unwrap_or_default());
        let model_problem = (needs_model && model.is_empty()).then(|| t!("model.no-name"));
        match (address, key, model_problem) {
            (Ok(base_url), Ok(key), None) => {
                let is_same =
                    |tested: &&Connection| tested.endpoint.base_url == base_url && tested.endpoint.model == model;
                let refused =
                    self.tested.as_ref().filter(is_same).map(|tested| tested.refused.clone()).unwrap_or_default();
                let endpoint = Endpoint { base_url, model: model.to_owned(), ..self.endpoint.clone() };
                Ok(Connection { endpoint, key, remembers_key: self.remembers_key, refused })
            }
            (address, key, model) => Err(ConnectionProblems {
                address: address.err().map(|problem| problem.sentence()),
                model,
                key: key.err().map(|problem| problem.sentence()),
            }),
        }
    }

    fn host(&self) -> String {
        let address = clean_base_url(&self.endpoint.base_url, self.endpoint.provider).unwrap_or_default();
        address.split(['/', '?']).take(3).collect()
    }
}
