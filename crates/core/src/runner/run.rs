//! What is fixed about a run, and what it may spend.

use std::sync::Arc;

use crate::{
    choices,
    llm::{
        call::{Call, Reply},
        endpoint::Endpoint,
        live::Talk,
        method::Method,
    },
    study::plan::Plan,
};

/// Room for what a server's chat template puts round a prompt.
const FRAMING_TOKENS: usize = 256;

#[derive(Clone, Debug)]
pub struct Run {
    pub id: String,
    /// Milliseconds since 1970.
    pub created: f64,
    /// It holds the templates as they were when the run was made.
    pub plan: Arc<Plan>,
    pub talk: Talk,
    pub endpoint: Endpoint,
    pub limits: Limits,
    /// The fields that batch results showed the model to refuse.
    pub refused: Vec<&'static str>,
}

choices! {
    #[derive(Default)]
    Unit in "unit" {
        #[default]
        Calls = "calls",
        Tokens = "tokens",
        Money = "money",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    /// For a million tokens in, and a million out, in the user's currency.
    pub prices: [Option<f64>; 2],
    /// The run pauses when it has spent this much.
    pub cap: Option<f64>,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spending {
    pub calls: usize,
    /// In and out.
    pub tokens: [u64; 2],
}

impl Spending {
    /// The most that a call can cost. No tokenizer makes more tokens of a text than it has bytes.
    pub fn at_most(call: &Call, method: &Method, endpoint: &Endpoint) -> Self {
        let tokens_in = call.prompt.len() + method.system().len() + FRAMING_TOKENS;
        Self { calls: 1, tokens: [tokens_in as u64, endpoint.max_tokens.into()] }
    }

    /// Saturates, since stored and imported counts can be anything.
    pub fn plus(self, other: Self) -> Self {
        self.combined(other, u64::saturating_add)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.combined(other, u64::saturating_sub)
    }

    /// The greater of the two in each unit.
    pub(crate) fn max(self, other: Self) -> Self {
        self.combined(other, u64::max)
    }

    fn combined(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self {
            calls: usize::try_from(combine(self.calls as u64, other.calls as u64)).unwrap_or(usize::MAX),
            tokens: [0, 1].map(|side| combine(self.tokens[side], other.tokens[side])),
        }
    }

    pub fn add(&mut self, reply: &Reply) {
        self.calls += 1;
        self.tokens[0] += u64::from(reply.tokens_in);
        self.tokens[1] += u64::from(reply.tokens_out);
    }
}

impl Limits {
    pub fn cost(&self, spending: Spending) -> Option<f64> {
        let part = |side: usize| self.prices[side].unwrap_or_default() * spending.tokens[side] as f64 / 1e6;
        self.prices.iter().any(Option::is_some).then(|| part(0) + part(1))
    }

    /// The spending in the cap's unit. A cost needs both prices.
    pub fn measure(&self, spending: Spending) -> Option<f64> {
        match self.unit {
            Unit::Calls => Some(spending.calls as f64),
            Unit::Tokens => Some(spending.tokens[0] as f64 + spending.tokens[1] as f64),
            Unit::Money => self.cost(spending).filter(|_| self.prices.iter().all(Option::is_some)),
        }
    }

    /// A cap that cannot be measured allows nothing.
    pub fn allows(&self, spending: Spending) -> bool {
        self.cap.is_none_or(|cap| self.measure(spending).is_some_and(|spent| spent <= cap))
    }

    /// Whether the cap is used up. To know whether a call may be sent, add its maximum and ask [`allows`](Self::allows).
    pub fn is_reached(&self, spending: Spending, in_flight: usize) -> bool {
        let spent = self.measure(spending.plus(Spending { calls: in_flight, tokens: [0, 0] }));
        self.cap.is_some_and(|cap| spent.is_none_or(|spent| spent >= cap))
    }
}
