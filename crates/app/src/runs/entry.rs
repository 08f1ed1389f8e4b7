//! What a run keeps: each call's result, and what was sent for each trial that is finished.
//!
//! Nothing here is a measurement. Reading a decision and matching facts are done anew each time, so a fix to either
//! corrects old results too, and a new prompt leaves them as they are.

use engine::{AgentMessage, choices};
use llm::{Claims, Purpose, SentCall};
use serde::{Deserialize, Serialize};

use crate::models::call_result::CallResult;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Call(CallResult),
    Discussion(SentDiscussion),
    Trial(SentTrial),
    Reopened(Reopened),
}

/// A live discussion that is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentDiscussion {
    /// Its meeting's.
    pub id: String,
    #[serde(with = "as_pairs")]
    pub messages: Vec<AgentMessage>,
    pub claims: Claims,
    /// The calls for each agent's final vote.
    pub final_votes: Vec<Vec<SentCall>>,
    /// Every call, in order.
    pub calls: Vec<SentCall>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentTrial {
    pub id: String,
    pub memory: SentMemory,
    pub used_tokens: u32,
    pub budget_tokens: Option<u32>,
    /// Those that made the memory, and then the decision's.
    pub calls: Vec<SentCall>,
}

/// What the decider read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SentMemory {
    /// The template's facts, by position.
    Facts(Vec<usize>),
    /// Claims from a live discussion.
    Claims(Vec<String>),
    Text(String),
}

/// A trial that an earlier release had built on a fault, and that is to be asked again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reopened {
    pub id: String,
    pub fault: EarlierFault,
}

choices! {
    #[derive(PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    EarlierFault in "reopened" {
        Unclear = "unclear",
        MisreadVote = "misread-vote",
        ShortSummary = "short-summary",
        EditedTask = "edited-task",
        MisreadSpeech = "misread-speech",
    }
}

impl SentTrial {
    pub fn decision_calls(&self) -> Vec<SentCall> {
        self.calls.iter().copied().filter(|call| call.purpose == Purpose::Decision).collect()
    }
}

/// Frozen: a message is stored as `[agent, text]`, and entries are compared as text.
mod as_pairs {
    use engine::AgentMessage;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(messages: &[AgentMessage], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(messages.iter().map(|message| (message.agent, &message.text)))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<AgentMessage>, D::Error> {
        let pairs = Vec::<(usize, String)>::deserialize(deserializer)?;
        Ok(pairs.into_iter().map(|(agent, text)| AgentMessage { agent, text }).collect())
    }
}
