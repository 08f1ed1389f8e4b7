//! How each provider's API differs: one table, read by one client.

use crate::{t, text::Choice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Provider {
    id: &'static str,
    brand: &'static str,
    pub base_url: &'static str,
    pub api: Api,
    /// The field that caps the reply. Several providers silently ignore the other name.
    pub cap_field: &'static str,
    pub takes_seed: bool,
    pub needs_key: bool,
    /// A path that fails without a good key.
    pub key_check_path: &'static str,
    /// The field, and its JSON value, that turns thinking off.
    pub thinking_off: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    ChatCompletions,
    AnthropicMessages,
}

const NO_EFFORT: Option<(&str, &str)> = Some(("reasoning_effort", r#""none""#));
const DISABLED: Option<(&str, &str)> = Some(("thinking", r#"{"type":"disabled"}"#));
const TEMPLATE_SWITCH: Option<(&str, &str)> = Some(("chat_template_kwargs", r#"{"enable_thinking":false}"#));

impl Provider {
    pub const CUSTOM: Self = Self::local("custom", "", "", None);
    pub const OPENAI: Self = Self {
        cap_field: "max_completion_tokens",
        ..Self::hosted("openai", "OpenAI", "https://api.openai.com/v1", NO_EFFORT)
    };

    const fn local(
        id: &'static str,
        brand: &'static str,
        base_url: &'static str,
        thinking_off: Option<(&'static str, &'static str)>,
    ) -> Self {
        let (api, cap_field, key_check_path) = (Api::ChatCompletions, "max_tokens", "/models");
        Self { id, brand, base_url, api, cap_field, takes_seed: true, needs_key: false, key_check_path, thinking_off }
    }

    const fn hosted(
        id: &'static str,
        brand: &'static str,
        base_url: &'static str,
        thinking_off: Option<(&'static str, &'static str)>,
    ) -> Self {
        Self { needs_key: true, ..Self::local(id, brand, base_url, thinking_off) }
    }
}

impl Choice for Provider {
    const ALL: &'static [Self] = &[
        Self::OPENAI,
        Self {
            api: Api::AnthropicMessages,
            takes_seed: false,
            ..Self::hosted("anthropic", "Anthropic", "https://api.anthropic.com/v1", DISABLED)
        },
        Self {
            takes_seed: false,
            ..Self::hosted("gemini", "Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", NO_EFFORT)
        },
        Self {
            key_check_path: "/key",
            ..Self::hosted(
                "openrouter",
                "OpenRouter",
                "https://openrouter.ai/api/v1",
                Some(("reasoning", r#"{"effort":"none"}"#)),
            )
        },
        Self { takes_seed: false, ..Self::hosted("deepseek", "DeepSeek", "https://api.deepseek.com", DISABLED) },
        Self::local("ollama", "Ollama", "http://localhost:11434/v1", NO_EFFORT),
        Self::local("llama-cpp", "llama.cpp", "http://127.0.0.1:8080/v1", TEMPLATE_SWITCH),
        Self::local("lm-studio", "LM Studio", "http://localhost:1234/v1", None),
        Self::local("vllm", "vLLM", "http://localhost:8000/v1", TEMPLATE_SWITCH),
        Self::CUSTOM,
    ];
    const FAMILY: &'static str = "provider";

    fn id(self) -> &'static str {
        self.id
    }

    fn name(self) -> String {
        if self.brand.is_empty() { t!("provider.custom") } else { self.brand.to_owned() }
    }
}
