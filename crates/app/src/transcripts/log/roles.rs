//! A message's role, and the kinds of thing in a log that are not speech.

use engine::choices;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    System,
    User,
    Assistant,
    Tool,
}

choices! {
    /// What a log holds that is not speech.
    Aside in "aside" {
        /// They list an agent's facts without anyone saying them.
        Instructions = "instructions",
        Thinking = "thinking",
        Tools = "tools",
        NoText = "no-text",
        /// Lines before the first message, or a program's own between messages.
        Outside = "preamble",
        /// Among named agents, `user` is whoever briefs them.
        User = "user",
        /// A field marks it as of a kind that the user did not call speech.
        OtherKind = "other-kind",
    }
}

impl Role {
    /// An agent may be named Developer, but `developer` is a system prompt's role.
    pub(super) fn of(name: &str) -> Option<Self> {
        match name.strip_suffix("Chunk").unwrap_or(name) {
            "system" | "developer" | "SystemMessage" => Some(Self::System),
            "user" | "human" | "Human" | "HumanMessage" => Some(Self::User),
            "assistant" | "ai" | "model" | "gpt" | "AIMessage" => Some(Self::Assistant),
            "tool" | "function" | "function_call" | "observation" | "ToolMessage" => Some(Self::Tool),
            _ => None,
        }
    }

    pub(super) fn aside(self) -> Option<Aside> {
        match self {
            Self::System => Some(Aside::Instructions),
            Self::Tool => Some(Aside::Tools),
            Self::User | Self::Assistant => None,
        }
    }
}

impl Aside {
    /// For a label that names no person. It must be the word itself: a "Systems engineer" speaks.
    pub(super) fn of_label(label: &str) -> Option<Self> {
        match label.trim().to_lowercase().as_str() {
            "system" | "system prompt" | "system message" | "prompt" => Some(Self::Instructions),
            "tool" | "function" | "observation" => Some(Self::Tools),
            "thought" | "thinking" => Some(Self::Thinking),
            // Magentic-One's orchestrator.
            other => other.ends_with("(thought)").then_some(Self::Thinking),
        }
    }

    /// AutoGen passes a message to the whole team, and keeps an event to its agent. None for a class that is neither.
    pub(super) fn of_autogen_class(class: &str) -> Option<Option<Self>> {
        match class.split('[').next()? {
            "ThoughtEvent" => Some(Some(Self::Thinking)),
            "SystemMessage" => Some(Some(Self::Instructions)),
            "TextMessage" | "MultiModalMessage" | "StructuredMessage" | "HandoffMessage" | "StopMessage" => Some(None),
            "ToolCallSummaryMessage" => Some(None),
            other => other.ends_with("Event").then_some(Some(Self::Tools)),
        }
    }
}
