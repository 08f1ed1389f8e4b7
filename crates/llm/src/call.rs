//! A call to a model, and the replies that it gets.

use std::collections::HashMap;

use engine::{Choice, choices, tokens};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use xxhash_rust::xxh64::Xxh64;

use crate::{failure::Cause, thinking};

/// A server that counts under this share of a prompt's tokens has trimmed it, since tokenizers differ by less.
const LEAST_SHARE_COUNTED: f64 = 0.8;
/// A smaller shortfall is not taken for trimming. No server's context is so short.
const LEAST_TOKENS_TRIMMED: u32 = 400;
/// No tokenizer packs more letters of another script into a token, on average.
const MOST_LETTERS_IN_A_TOKEN: u32 = 5;

choices! {
    Purpose in "call" {
        Decision = "decision",
        Summary = "summary",
        Filter = "filter",
        Labels = "labels",
        Vote = "vote",
        Message = "message",
        Claims = "claims",
        Merge = "merge",
        Match = "match",
    }
}

/// Identifies a call by its prompt and seed: identical requests share one, and separate seeds never do.
pub type CallKey = u64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub purpose: Purpose,
    pub prompt: String,
    pub seed: u32,
    pub key: CallKey,
}

/// What a run keeps of a call: enough to find its replies and to judge them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SentCall {
    pub purpose: Purpose,
    pub key: CallKey,
    /// A low estimate of the prompt's length.
    pub prompt_tokens: u32,
}

impl Call {
    pub fn new(purpose: Purpose, prompt: String, seed: u32) -> Self {
        Self::sample(purpose, prompt, seed, 0)
    }

    /// One of several samples of the same prompt, as when two agents hold the same facts.
    pub fn sample(purpose: Purpose, prompt: String, seed: u32, sample: usize) -> Self {
        // Frozen: unfinished runs and batch files find their replies by this hash.
        let mut hash = Xxh64::new((sample as u64) << 32 | u64::from(seed));
        hash.update(prompt.as_bytes());
        // Some providers take only seeds below 2^31.
        let seed = seed.wrapping_add(sample as u32 * 1000) & 0x7fff_ffff;
        Self { purpose, prompt, seed, key: hash.digest() }
    }

    pub fn sent(&self) -> SentCall {
        SentCall { purpose: self.purpose, key: self.key, prompt_tokens: fewest_tokens(&self.prompt) }
    }
}

/// Our estimate fits English. For other scripts, tokenizers differ too much to trust it.
fn fewest_tokens(text: &str) -> u32 {
    if text.is_ascii() {
        return tokens::estimate(text);
    }
    let (ascii, other): (String, String) = text.chars().partition(char::is_ascii);
    tokens::estimate(&ascii) + other.chars().count() as u32 / MOST_LETTERS_IN_A_TOKEN
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub text: String,
    /// Thinking that the provider returned apart from the text.
    pub thinking: String,
    pub ending: Ending,
    pub tokens_in: u32,
    /// Thinking included.
    pub tokens_out: u32,
    /// The tokens in that the provider wrote to its cache, which cost more.
    pub cache_writes: u32,
    /// The request's fields other than the prompt, as they were really sent.
    pub sent: String,
}

choices! {
    #[derive(Default)]
    Ending in "ending" {
        #[default]
        Finished = "finished",
        CutOff = "cut-off",
        Refused = "refused",
    }
}

impl Purpose {
    /// For a reply that is whole, and yet will not do.
    pub fn when_unread(self) -> Cause {
        if self == Self::Match { Cause::BadRuling } else { Cause::Unreadable }
    }
}

impl Reply {
    /// Why a call is still needed after this reply to it. One with no flaw could not be read.
    pub fn why_unused(&self, call: &Call) -> Cause {
        self.flaw(call.sent()).unwrap_or(call.purpose.when_unread())
    }

    /// Why it is no result for this call.
    pub fn flaw(&self, call: SentCall) -> Option<Cause> {
        // Where one option or a list is wanted, an empty reply is asked again, like any that cannot be read.
        let is_passed_on = matches!(call.purpose, Purpose::Message | Purpose::Summary | Purpose::Claims);
        if self.saw_only_part_of(call) {
            return Some(Cause::Context);
        }
        match self.ending {
            Ending::CutOff => Some(Cause::CutOff),
            Ending::Refused => Some(Cause::Refused),
            Ending::Finished if is_passed_on && self.is_silent() => Some(Cause::Silent),
            Ending::Finished => None,
        }
    }

    /// Some servers report no usage, and a cap on spending must hold all the same.
    pub fn estimate_missing_usage(&mut self, system: &str, prompt: &str) {
        if self.tokens_in == 0 {
            self.tokens_in = tokens::estimate(system) + tokens::estimate(prompt);
        }
        if self.tokens_out == 0 {
            self.tokens_out = tokens::estimate(&self.thinking) + tokens::estimate(&self.text);
        }
    }

    fn saw_only_part_of(&self, call: SentCall) -> bool {
        let is_reported = self.tokens_in > 0;
        let shortfall = call.prompt_tokens.saturating_sub(self.tokens_in);
        let share = f64::from(self.tokens_in) / f64::from(call.prompt_tokens);
        is_reported && shortfall > LEAST_TOKENS_TRIMMED && share < LEAST_SHARE_COUNTED
    }

    fn is_silent(&self) -> bool {
        thinking::last_words(&self.text).is_empty() || self.text == self.thinking
    }
}

/// Every reply to each call. A call that was asked again has several.
#[derive(Clone, Debug, Default)]
pub struct Replies(HashMap<CallKey, Vec<Reply>>);

impl Replies {
    pub fn add(&mut self, key: CallKey, reply: Reply) {
        self.0.entry(key).or_default().push(reply);
    }

    pub fn remove(&mut self, key: CallKey) {
        self.0.remove(&key);
    }

    pub fn to(&self, key: CallKey) -> &[Reply] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The replies to a call that have no flaw.
    pub fn sound(&self, call: SentCall) -> impl Iterator<Item = &Reply> {
        self.to(call.key).iter().filter(move |reply| reply.flaw(call).is_none())
    }

    pub fn all(&self) -> impl Iterator<Item = &Reply> {
        self.0.values().flatten()
    }
}

/// As one short text, such as `decision 00ab12cd34ef5678 310`.
impl Serialize for SentCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{} {:016x} {}", self.purpose.id(), self.key, self.prompt_tokens))
    }
}

impl<'de> Deserialize<'de> for SentCall {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_sent_call(&String::deserialize(deserializer)?).ok_or_else(|| D::Error::custom("not a call"))
    }
}

fn read_sent_call(text: &str) -> Option<SentCall> {
    let mut parts = text.split(' ');
    Some(SentCall {
        purpose: Choice::from_id(parts.next()?)?,
        key: CallKey::from_str_radix(parts.next()?, 16).ok()?,
        prompt_tokens: parts.next()?.parse().ok()?,
    })
}
