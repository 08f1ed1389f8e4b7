//! The second release kept Play's replies in the tab: the address, the model, and a line for each reply.

use llm::Endpoint;

use super::{call_result, reply_cache::ReplyCache};
use crate::shared::storage::Change;

/// The name of the tab's setting.
pub const SETTING: &str = "notebook";

/// The records that store those replies.
pub fn convert(setting: &str, time: f64) -> Vec<Change> {
    let mut lines = setting.lines().map(str::to_owned);
    let base_url = lines.next().unwrap_or_default();
    let model = lines.next().unwrap_or_default();
    let endpoint = Endpoint { base_url, model, ..Endpoint::default() };
    let mut cache = ReplyCache::default();
    let results = lines.filter_map(|line| call_result::read_result(&line));
    results.filter_map(|call| Some(cache.file(&endpoint, call.key, call.result.ok()?, time))).collect()
}
