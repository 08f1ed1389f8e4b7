//! What was said aloud in a log, and what was left out of it.

use engine::{Choice, choices};
use llm::thinking;
use serde_json::Value;

use crate::t;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub speaker: String,
    pub text: String,
}

choices! {
    /// What a log holds that is not speech.
    Aside in "aside" {
        /// They list an agent's facts without anyone saying them.
        Instructions = "instructions",
        Thinking = "thinking",
        Tools = "tools",
        NoText = "no-text",
        /// A console's lines before its first message.
        Preamble = "preamble",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log {
    pub messages: Vec<Message>,
    /// It has several lines and none names a speaker, so it may be in a shape that was not understood.
    pub is_shapeless: bool,
    pub(crate) asides: [usize; Aside::ALL.len()],
}

impl Aside {
    /// What a role, a type or a heading such as "ToolCallRequestEvent" marks its text as.
    pub(crate) fn of(kind: &str) -> Option<Self> {
        let kind = kind.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| kind.contains(word));
        if has(&["system", "developer"]) {
            Some(Self::Instructions)
        } else if has(&["thought", "thinking", "reasoning"]) {
            Some(Self::Thinking)
        } else if has(&["tool", "function", "_call"]) || kind.ends_with("event") {
            Some(Self::Tools)
        } else {
            None
        }
    }

    /// The same for a speaker's name, which must be the word itself: a "Systems engineer" speaks.
    pub(crate) fn of_speaker(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let roles = ["system", "system prompt", "tool", "function", "thought", "thinking"];
        Self::of(&name).filter(|_| roles.contains(&name.as_str()))
    }

    /// An agent may be named Developer, but that role is a system prompt's.
    pub(crate) fn of_role(role: &str) -> Option<Self> {
        Self::of_speaker(role).or(role.eq_ignore_ascii_case("developer").then_some(Self::Instructions))
    }
}

impl Log {
    pub fn count(&self, aside: Aside) -> usize {
        self.asides[aside as usize]
    }

    pub(crate) fn leave_out(&mut self, aside: Aside) {
        self.asides[aside as usize] += 1;
    }

    pub(crate) fn add(&mut self, speaker: Option<&str>, text: &str) {
        if let Some(aside) = speaker.and_then(Aside::of_speaker) {
            return self.leave_out(aside);
        }
        let spoken = spoken_fields(text);
        let speech = thinking::speech(spoken.as_deref().unwrap_or(text));
        if spoken.is_some() || thinking::has_thought(text) {
            self.leave_out(Aside::Thinking);
        }
        if !speech.is_empty() {
            let speaker = speaker.map_or_else(|| t!("transcript.unnamed"), |name| name.trim().to_owned());
            self.messages.push(Message { speaker, text: speech });
        }
    }
}

/// The rest of a structured reply that has a field such as `private_reasoning`. A plain `reasoning` is often said aloud.
fn spoken_fields(text: &str) -> Option<String> {
    let Ok(Value::Object(fields)) = serde_json::from_str(text) else { return None };
    let is_private = |name: &str| ["private", "thought", "thinking", "scratch"].iter().any(|word| name.contains(word));
    let spoken = fields.iter().filter(|(name, _)| !is_private(name));
    let texts = spoken.map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
    fields.keys().any(|name| is_private(name)).then(|| texts.collect::<Vec<_>>().join("\n"))
}
