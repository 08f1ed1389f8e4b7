//! What is fixed about a run, and what it may spend.

use std::sync::Arc;

use crate::{
    choices,
    llm::{call::Reply, endpoint::Endpoint, live::Talk},
    study::plan::Plan,
};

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

    /// Calls in flight count against a cap on calls. Their tokens are not known until they return.
    pub fn is_reached(&self, spending: Spending, in_flight: usize) -> bool {
        let spent = match self.unit {
            Unit::Calls => (spending.calls + in_flight) as f64,
            Unit::Tokens => (spending.tokens[0] + spending.tokens[1]) as f64,
            Unit::Money => self.cost(spending).unwrap_or(f64::MAX),
        };
        self.cap.is_some_and(|cap| spent >= cap)
    }
}
