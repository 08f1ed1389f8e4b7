//! What calls cost, and how much a run may spend.

use engine::choices;
use llm::{Call, Endpoint, Method, Reply};

/// Room for what a server's chat template puts round a prompt.
const FRAMING_TOKENS: usize = 256;
/// A token that is written to a provider's cache costs this much of the input price more.
const CACHE_WRITE_SURCHARGE: f64 = 0.25;

choices! {
    #[derive(Default)]
    Unit in "unit" {
        #[default]
        Calls = "calls",
        Tokens = "tokens",
        Money = "money",
    }
}

/// For a million tokens, in the user's currency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TokenPrices<T> {
    pub input: T,
    pub output: T,
}

impl<T> TokenPrices<T> {
    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> TokenPrices<U> {
        TokenPrices { input: convert(&self.input), output: convert(&self.output) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub prices: TokenPrices<Option<f64>>,
    /// The run pauses when it has spent this much.
    pub cap: Option<f64>,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spending {
    pub calls: usize,
    pub tokens_in: u64,
    pub tokens_out: u64,
    /// The tokens in that were written to a cache.
    pub cache_writes: u64,
}

impl Spending {
    pub const fn new(calls: usize, tokens_in: u64, tokens_out: u64) -> Self {
        Self { calls, tokens_in, tokens_out, cache_writes: 0 }
    }

    /// The most that a call can cost. No tokenizer makes more tokens of a text than it has bytes.
    pub fn at_most(call: &Call, method: &Method, endpoint: &Endpoint) -> Self {
        let tokens_in = call.prompt.len() + method.system().len() + FRAMING_TOKENS;
        Self::new(1, tokens_in as u64, endpoint.max_tokens.into())
    }

    pub fn of(reply: &Reply) -> Self {
        Self {
            cache_writes: reply.cache_writes.into(),
            ..Self::new(1, reply.tokens_in.into(), reply.tokens_out.into())
        }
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
            tokens_in: combine(self.tokens_in, other.tokens_in),
            tokens_out: combine(self.tokens_out, other.tokens_out),
            cache_writes: combine(self.cache_writes, other.cache_writes),
        }
    }
}

impl Limits {
    pub fn has_both_prices(&self) -> bool {
        self.prices.input.is_some() && self.prices.output.is_some()
    }

    /// None without any price.
    pub fn cost(&self, spending: Spending) -> Option<f64> {
        let TokenPrices { input, output } = self.prices;
        if input.is_none() && output.is_none() {
            return None;
        }
        let billed_in = spending.tokens_in as f64 + CACHE_WRITE_SURCHARGE * spending.cache_writes as f64;
        Some((input.unwrap_or(0.0) * billed_in + output.unwrap_or(0.0) * spending.tokens_out as f64) / 1e6)
    }

    /// The spending in the cap's unit. A cost needs both prices.
    pub fn measure(&self, spending: Spending) -> Option<f64> {
        match self.unit {
            Unit::Calls => Some(spending.calls as f64),
            Unit::Tokens => Some(spending.tokens_in as f64 + spending.tokens_out as f64),
            Unit::Money if self.has_both_prices() => self.cost(spending),
            Unit::Money => None,
        }
    }

    /// A cap that cannot be measured allows nothing.
    pub fn allows(&self, spending: Spending) -> bool {
        self.cap.is_none_or(|cap| self.measure(spending).is_some_and(|spent| spent <= cap))
    }
}
