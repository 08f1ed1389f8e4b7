//! The replies that models have given outside studies. Each is stored, so that none is bought twice.

use llm::{CallKey, Endpoint, Method, Replies, Reply, ReplyLookup};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh64::xxh64;

use super::call_result::{self, CallResult};
use crate::shared::storage::{Change, Record};

pub const PREFIX: &str = "asked/";

pub struct ReplyCache {
    /// The one that was asked last comes first. There is always one.
    models: Vec<ModelReplies>,
}

#[derive(Default)]
struct ModelReplies {
    base_url: String,
    method: Method,
    replies: Replies,
}

/// A reply as it is stored.
#[derive(Serialize, Deserialize)]
struct ReplyRecord {
    #[serde(default)]
    base_url: String,
    #[serde(default)]
    model: String,
    /// The line that a run would store.
    reply: String,
    time: f64,
}

impl Default for ReplyCache {
    fn default() -> Self {
        Self { models: vec![ModelReplies::default()] }
    }
}

impl ReplyCache {
    pub fn read(records: &[Record]) -> Self {
        let mut stored: Vec<ReplyRecord> =
            records.iter().filter_map(|(_, text)| serde_json::from_str(text).ok()).collect();
        stored.sort_by(|first, second| first.time.total_cmp(&second.time));
        let mut cache = Self::default();
        for ReplyRecord { base_url, model, reply, .. } in stored {
            let Some(call) = call_result::read_result(&reply) else { continue };
            cache.turn_to(&Endpoint { base_url, model, ..Endpoint::default() });
            if let Ok(reply) = call.result {
                cache.keep(call.key, reply);
            }
        }
        cache
    }

    /// The model that was asked last.
    pub fn model(&self) -> &str {
        &self.models[0].method.model
    }

    /// Over that model's replies.
    pub fn lookup(&self) -> ReplyLookup<'_> {
        ReplyLookup::new(&self.models[0].method, &self.models[0].replies)
    }

    /// One for each model, from the one that was asked last.
    pub fn lookups(&self) -> impl Iterator<Item = ReplyLookup<'_>> {
        self.models.iter().map(|model| ReplyLookup::new(&model.method, &model.replies))
    }

    /// Makes a model the one that was asked last.
    pub fn turn_to(&mut self, endpoint: &Endpoint) {
        let model = match self.models.iter().position(|model| model.is_for(endpoint)) {
            Some(position) => self.models.remove(position),
            None => ModelReplies {
                base_url: endpoint.base_url.clone(),
                method: Method::new(&endpoint.model),
                replies: Replies::default(),
            },
        };
        self.models.insert(0, model);
    }

    /// It is shown in place of any earlier reply to the call, which stays stored. Gives the change that stores it.
    pub fn file(&mut self, endpoint: &Endpoint, key: CallKey, reply: Reply, time: f64) -> Change {
        self.turn_to(endpoint);
        self.keep(key, reply.clone());
        let record = ReplyRecord {
            base_url: endpoint.base_url.clone(),
            model: endpoint.model.clone(),
            reply: call_result::write_result(&CallResult { key, attempt: 0, result: Ok(reply) }),
            time,
        };
        // A call's key covers the model's name.
        let server = xxh64(endpoint.base_url.as_bytes(), 0);
        Change::Put(
            format!("{PREFIX}{server:016x}/{key:016x}/{time}"),
            serde_json::to_string(&record).unwrap_or_default(),
        )
    }

    fn keep(&mut self, key: CallKey, reply: Reply) {
        self.models[0].replies.remove(key);
        self.models[0].replies.add(key, reply);
    }
}

impl ModelReplies {
    fn is_for(&self, endpoint: &Endpoint) -> bool {
        self.base_url == endpoint.base_url && self.method.model == endpoint.model
    }
}
