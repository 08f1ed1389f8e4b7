//! From messages to claims, so that any policy applies to a live discussion.

use engine::AgentMessage;
use serde::{Deserialize, Serialize};

use crate::{
    call::{Call, Purpose},
    prompts,
    reading::{self, names},
    reply_lookup::{ReplyLookup, Step, together},
    thinking,
};

/// A model that loops would otherwise turn one message into thousands of merge calls.
const MAX_CLAIMS_PER_MESSAGE: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claims {
    /// In the order in which they were made.
    pub made: Vec<MadeClaim>,
    /// The statements past the limit for one message, which no memory can keep.
    pub left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MadeClaim {
    pub agent: usize,
    /// In the words of whoever made the same claim first.
    pub text: String,
}

impl Claims {
    pub fn of(lookup: &mut ReplyLookup, messages: &[AgentMessage], seed: u32) -> Step<Self> {
        let copied = together(messages.iter().map(|message| extract(lookup, &message.text, seed)).collect())?;
        let mut claims = Self::default();
        let mut wordings: Vec<String> = Vec::new();
        for (message, statements) in messages.iter().zip(copied) {
            claims.left_out += statements.len().saturating_sub(MAX_CLAIMS_PER_MESSAGE);
            for statement in statements.into_iter().take(MAX_CLAIMS_PER_MESSAGE) {
                let earlier = same_claim(lookup, &wordings, &statement, seed)?;
                if earlier.is_none() {
                    wordings.push(statement.clone());
                }
                claims.made.push(MadeClaim { agent: message.agent, text: earlier.unwrap_or(statement) });
            }
        }
        Ok(claims)
    }
}

fn extract(lookup: &mut ReplyLookup, message: &str, seed: u32) -> Step<Vec<String>> {
    let reply = lookup.ask(Call::new(Purpose::Claims, prompts::claims(message), seed))?;
    let unlisted = thinking::last_words(&reply.text).lines().map(|line| {
        let line = line.trim().trim_start_matches(['-', '*', '•', ' ']);
        let after_number = line.trim_start_matches(|character: char| character.is_ascii_digit());
        after_number.strip_prefix(". ").or(after_number.strip_prefix(") ")).unwrap_or(line).trim_matches(['"', ' '])
    });
    let is_claim = |line: &&str| !line.ends_with(':') && ![" ", " none "].contains(&names::spaced_words(line).as_str());
    Ok(unlisted.filter(is_claim).map(str::to_owned).collect())
}

/// The earlier wording that gives the same fact as a statement. The model is asked only about those that are alike.
fn same_claim(lookup: &mut ReplyLookup, wordings: &[String], statement: &str, seed: u32) -> Step<Option<String>> {
    let words = names::spaced_words(statement);
    if let Some(same) = wordings.iter().find(|earlier| names::spaced_words(earlier) == words) {
        return Ok(Some(same.clone()));
    }
    for earlier in wordings.iter().filter(|earlier| names::overlaps_much(&names::spaced_words(earlier), &words)) {
        let call = Call::new(Purpose::Merge, prompts::same_fact(earlier, statement), seed);
        if lookup.ask_until_read(call, prompts::YES_OR_NO_REMINDER, &|reply| reading::yes_or_no(&reply.text))? {
            return Ok(Some(earlier.clone()));
        }
    }
    Ok(None)
}
