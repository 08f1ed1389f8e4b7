//! What went wrong with a model, its address or a prompt, in words.

use llm::{
    EndpointProblem, Provider,
    failure::{Cause, Failure},
    scoring::Unscored,
    wording::{self, Slot, WordingProblem},
};

use crate::{
    shared::text::{Named, Sentence, number::grouped},
    t,
};

pub trait Advice {
    /// What went wrong and what to do next.
    fn advice(&self, provider: Provider) -> String;
}

impl Advice for Failure {
    fn advice(&self, provider: Provider) -> String {
        let advice = match self.cause {
            Cause::Unreachable if provider.needs_key => [self.cause.name(), provider.hint()].join(" "),
            Cause::Unreachable => [self.cause.name(), provider.hint(), t!("failure.local-permission")].join(" "),
            cause => cause.name(),
        };
        if self.detail.is_empty() { advice } else { t!("failure.with-detail", advice = advice, detail = self.detail) }
    }
}

impl Sentence for EndpointProblem {
    fn sentence(&self) -> String {
        match self {
            Self::BadUrl => t!("endpoint.bad-url"),
            Self::PasswordInUrl => t!("endpoint.password-in-url"),
            Self::BadKey => t!("endpoint.bad-key"),
        }
    }
}

impl Sentence for Unscored {
    fn sentence(&self) -> String {
        match *self {
            Self::TooLong(tokens) => [self.cause().name(), t!("local.length", tokens = grouped(tokens))].join(" "),
            _ => self.cause().name(),
        }
    }
}

impl Sentence for WordingProblem {
    fn sentence(&self) -> String {
        match self {
            Self::Unknown(Slot::System, name) => t!("prompt.no-placeholders", name = braced(&[name])),
            Self::Unknown(slot, name) => {
                t!("prompt.unknown", name = braced(&[name]), known = braced(slot.placeholders()))
            }
            Self::Lacks(name) => t!("prompt.lacks", name = braced(&[name])),
            Self::TooLong => t!("prompt.too-long", limit = grouped(wording::MAX_CHARACTERS)),
        }
    }
}

/// Placeholders as a prompt has them.
pub fn braced(names: &[&str]) -> String {
    names.iter().map(|name| ["{", name, "}"].concat()).collect::<Vec<_>>().join(", ")
}
