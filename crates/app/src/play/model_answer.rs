//! A real model's decision on Play's board, as far as the replies go.

use llm::{Answered, CallKey, Purpose, ReplyLookup, Step, decider_input::DeciderInput, decision};

use super::board_result::BoardResult;
use crate::{models::reply_cache::ReplyCache, runs::Exchange};

#[derive(Clone, Debug, PartialEq)]
pub struct ModelAnswer {
    pub model: String,
    /// None if it is invalid.
    pub option: Option<usize>,
    pub exchanges: Vec<Exchange>,
}

pub fn decide(board_result: &BoardResult, lookup: &mut ReplyLookup) -> Step<Option<usize>> {
    decision::remember_and_decide(lookup, &board_result.meeting(), &board_result.scenario.settings)
}

/// Asking again is a new decision. The memory that the model made is kept.
pub fn calls_to_repeat(lookup: &ReplyLookup) -> Vec<CallKey> {
    let calls = lookup.exchanges.iter().map(|answered| &answered.call);
    calls.filter(|call| call.purpose == Purpose::Decision).map(|call| call.key).collect()
}

impl ModelAnswer {
    /// On the very memory that the board shows: by the `connected` model, or else by the last to have decided on it.
    pub fn of(board_result: &BoardResult, cache: &ReplyCache, connected: &str) -> Option<Self> {
        let meeting = board_result.meeting();
        let settings = &board_result.scenario.settings;
        let mut lookups: Vec<ReplyLookup> = cache.lookups().collect();
        lookups.sort_by_key(|lookup| lookup.method.model != connected);
        lookups.into_iter().find_map(|mut lookup| {
            let decider_input = DeciderInput::of(&mut lookup, &meeting, settings);
            let decider_input = decider_input.ok().filter(|own| board_result.decider_input.as_ref() == Ok(own))?;
            let option = decision::decide(&mut lookup, &decider_input, &meeting, settings).ok()?;
            let exchanges = lookup.exchanges.into_iter().map(exchange).collect();
            Some(Self { model: lookup.method.model.clone(), option, exchanges })
        })
    }
}

fn exchange(Answered { call, reply }: Answered) -> Exchange {
    Exchange {
        purpose: call.purpose,
        key: call.key,
        prompt: Some(call.prompt),
        replies: vec![reply.clone()],
        failure: None,
    }
}
