//! How each provider's API differs: one table, read by one client.

use engine::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Provider {
    id: &'static str,
    brand: &'static str,
    /// Empty where each user has their own.
    pub base_url: &'static str,
    pub api: Api,
    /// The field that caps the reply. Several providers silently ignore the other name.
    pub cap_field: &'static str,
    pub takes_seed: bool,
    pub needs_key: bool,
    /// The header for the key, where it is not sent as a bearer token.
    pub key_header: Option<&'static str>,
    /// A path that is free, and fails without a good key.
    pub key_check_path: &'static str,
    /// The ways to think less, from the least thinking up. A model that refuses one is sent the next.
    pub least_thinking: &'static [Setting],
    /// How many calls to send at once, unless the user says otherwise.
    pub calls_at_once: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    ChatCompletions,
    AnthropicMessages,
    /// Ollama's compatible route trims a long prompt in silence. Its own can be told not to.
    OllamaChat,
}

/// One value of a request's field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// What it is called in a list of what a model has refused.
    pub name: &'static str,
    pub field: &'static str,
    pub json: &'static str,
}

const EFFORTS: &[Setting] = &[
    Setting { name: "reasoning_effort", field: "reasoning_effort", json: r#""none""# },
    Setting { name: "reasoning_effort=minimal", field: "reasoning_effort", json: r#""minimal""# },
    Setting { name: "reasoning_effort=low", field: "reasoning_effort", json: r#""low""# },
];
const ROUTED_EFFORTS: &[Setting] = &[
    Setting { name: "reasoning", field: "reasoning", json: r#"{"effort":"none"}"# },
    Setting { name: "reasoning=minimal", field: "reasoning", json: r#"{"effort":"minimal"}"# },
];
const DISABLED: Setting = Setting { name: "thinking", field: "thinking", json: r#"{"type":"disabled"}"# };
const BETWEEN_TOOLS: Setting =
    Setting { name: "thinking=between_tools", field: "thinking", json: r#"{"type":"between_tools"}"# };
const TEMPLATE_SWITCH: Setting =
    Setting { name: "chat_template_kwargs", field: "chat_template_kwargs", json: r#"{"enable_thinking":false}"# };
const NO_THINK: Setting = Setting { name: "think", field: "think", json: "false" };

impl Provider {
    pub const CUSTOM: Self = Self::local("custom", "", "", &[]);
    pub const OPENAI: Self = Self {
        cap_field: "max_completion_tokens",
        ..Self::hosted("openai", "OpenAI", "https://api.openai.com/v1", EFFORTS)
    };
    /// It answers one call at a time, so others would only time out in its queue.
    pub const OLLAMA: Self = Self {
        api: Api::OllamaChat,
        calls_at_once: 1,
        ..Self::local("ollama", "Ollama", "http://localhost:11434/v1", &[NO_THINK])
    };

    const fn local(
        id: &'static str,
        brand: &'static str,
        base_url: &'static str,
        least_thinking: &'static [Setting],
    ) -> Self {
        Self {
            id,
            brand,
            base_url,
            api: Api::ChatCompletions,
            cap_field: "max_tokens",
            takes_seed: true,
            needs_key: false,
            key_header: None,
            key_check_path: "/models",
            least_thinking,
            calls_at_once: 4,
        }
    }

    const fn hosted(
        id: &'static str,
        brand: &'static str,
        base_url: &'static str,
        least_thinking: &'static [Setting],
    ) -> Self {
        Self { needs_key: true, ..Self::local(id, brand, base_url, least_thinking) }
    }

    /// Whether its requests can be written as OpenAI's batch files.
    pub fn takes_batches(self) -> bool {
        self.api != Api::AnthropicMessages
    }
}

impl Choice for Provider {
    const ALL: &'static [Self] = &[
        Self::OPENAI,
        Self {
            api: Api::AnthropicMessages,
            takes_seed: false,
            key_header: Some("x-api-key"),
            ..Self::hosted("anthropic", "Anthropic", "https://api.anthropic.com/v1", &[DISABLED, BETWEEN_TOOLS])
        },
        Self {
            takes_seed: false,
            ..Self::hosted("gemini", "Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", EFFORTS)
        },
        Self {
            key_check_path: "/key",
            ..Self::hosted("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", ROUTED_EFFORTS)
        },
        Self { takes_seed: false, ..Self::hosted("deepseek", "DeepSeek", "https://api.deepseek.com", &[DISABLED]) },
        Self { key_header: Some("api-key"), ..Self::hosted("azure", "Azure", "", EFFORTS) },
        Self::OLLAMA,
        Self::local("llama-cpp", "llama.cpp", "http://127.0.0.1:9931/v1", &[TEMPLATE_SWITCH]),
        Self::local("lm-studio", "LM Studio", "http://localhost:1234/v1", &[]),
        Self::local("vllm", "vLLM", "http://localhost:8000/v1", &[TEMPLATE_SWITCH]),
        Self::CUSTOM,
    ];
    const FAMILY: &'static str = "provider";

    fn id(self) -> &'static str {
        self.id
    }

    fn proper_name(self) -> Option<&'static str> {
        Some(self.brand).filter(|brand| !brand.is_empty())
    }
}
