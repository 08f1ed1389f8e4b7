//! A real model's decision on Play's board, as far as the replies go.

use super::{outlook::Outlook, reply_cache::ReplyCache};
use crate::{
    llm::{
        call::{Call, CallKey, Purpose, Reply},
        decision,
        recall::Recall,
        script::{Script, Step},
    },
    runner::ledger::Exchange,
};

#[derive(Clone, Debug, PartialEq)]
pub struct ModelAnswer {
    pub model: String,
    /// None if it is invalid.
    pub option: Option<usize>,
    pub exchanges: Vec<Exchange>,
}

pub fn decide(outlook: &Outlook, script: &mut Script) -> Step<Option<usize>> {
    decision::recall_and_decide(script, &outlook.meeting(), &outlook.scenario.settings)
}

/// Asking again is a new decision. The memory that the model made is kept.
pub fn calls_to_repeat(script: &Script) -> Vec<CallKey> {
    let calls = script.exchanges.iter().map(|(call, _)| call);
    calls.filter(|call| call.purpose == Purpose::Decision).map(|call| call.key).collect()
}

impl ModelAnswer {
    /// On the very memory that the board shows: by the `connected` model, or else by the last to have decided on it.
    pub fn of(outlook: &Outlook, cache: &ReplyCache, connected: &str) -> Option<Self> {
        let meeting = outlook.meeting();
        let settings = &outlook.scenario.settings;
        let mut scripts: Vec<Script> = cache.scripts().collect();
        scripts.sort_by_key(|script| script.method.model != connected);
        scripts.into_iter().find_map(|mut script| {
            let recall = Recall::of(&mut script, &meeting, settings);
            let recall = recall.ok().filter(|own| outlook.recall.as_ref() == Ok(own))?;
            let option = decision::decide(&mut script, &recall, &meeting, settings).ok()?;
            let exchanges = script.exchanges.into_iter().map(exchange).collect();
            Some(Self { model: script.method.model.clone(), option, exchanges })
        })
    }
}

fn exchange((call, reply): (Call, &Reply)) -> Exchange {
    Exchange {
        purpose: call.purpose,
        key: call.key,
        prompt: Some(call.prompt),
        replies: vec![reply.clone()],
        failure: None,
    }
}
