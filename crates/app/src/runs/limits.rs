//! A run's prices and cap as they are typed, and its spending in words.

use engine::fixed;

use super::spending::{Limits, Spending, TokenPrices, Unit};
use crate::{
    shared::{
        FieldProblem, amount,
        text::{
            Named,
            number::{decimal, grouped},
        },
        whole_number,
    },
    t,
};

const LEAST_CAP: Spending = Spending::new(100, 50_000, 50_000);
/// A larger run starts only if the user has seen its size, or has set a cap.
pub const MOST_UNASKED_CALLS: usize = 1000;

/// What the user has said that a run may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    Unasked,
    /// They have seen the estimate, and said yes.
    ToEstimate,
    /// The calls that the run has made so far count.
    MostCalls(u32),
}

impl Permission {
    /// The limits for a run that has `committed` so much, and is `expected` to need so much more. None if it must ask.
    pub fn limits(self, committed: Spending, expected: Spending) -> Option<Limits> {
        let calls = match self {
            Self::MostCalls(calls) => calls as usize,
            Self::Unasked if expected.calls > MOST_UNASKED_CALLS => return None,
            Self::Unasked => committed.calls + with_headroom(expected).calls.min(MOST_UNASKED_CALLS),
            Self::ToEstimate => committed.plus(with_headroom(expected)).calls,
        };
        Some(Limits { cap: Some(calls as f64), ..Limits::default() })
    }
}

/// A usual cap leaves room for retries, and for a few calls to be in flight at their maximum.
fn with_headroom(expected: Spending) -> Spending {
    expected.plus(expected).max(LEAST_CAP)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LimitsForm {
    pub prices: TokenPrices<String>,
    /// None until the user types one in this unit. Empty for no cap.
    pub cap: Option<String>,
    pub unit: Unit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LimitsProblems {
    pub prices: TokenPrices<Option<FieldProblem>>,
    pub cap: Option<FieldProblem>,
}

impl LimitsForm {
    pub fn of(limits: Limits) -> Self {
        let typed = |value: Option<f64>| value.map(plain).unwrap_or_default();
        Self { prices: limits.prices.map(|&price| typed(price)), cap: Some(typed(limits.cap)), unit: limits.unit }
    }

    /// For a form that applies at once, where a hundred calls must not become a hundred dollars.
    pub fn count_in(&mut self, unit: Unit) {
        if unit != self.unit {
            self.cap.take_if(|cap| !cap.trim().is_empty());
        }
        self.unit = unit;
    }

    /// What the cap's field shows: the user's text, or else a cap that a run of the expected size stays under.
    pub fn cap_text(&self, expected: Option<Spending>) -> Option<String> {
        if self.cap.is_some() {
            return self.cap.clone();
        }
        let limits = Limits { prices: self.prices.map(|price| amount(price).ok()), cap: None, unit: self.unit };
        let suggested = limits.measure(with_headroom(expected?))?;
        Some(plain(rounded_up(suggested).min(u32::MAX.into())))
    }

    pub fn parse(&self, expected: Option<Spending>) -> Result<Limits, LimitsProblems> {
        let cap = match self.cap_text(expected) {
            None => Err(FieldProblem::NoCap),
            Some(empty) if empty.trim().is_empty() => Ok(None),
            Some(cap) if self.unit == Unit::Money => amount(&cap).map(Some),
            Some(cap) => whole_number(&cap, 0..=u32::MAX).map(|cap| Some(cap.into())),
        };
        let prices = self.prices.map(|price| match price.trim() {
            "" if self.unit == Unit::Money && cap != Ok(None) => Err(FieldProblem::NoPrice),
            "" => Ok(None),
            price => amount(price).map(Some),
        });
        match (prices, cap) {
            (TokenPrices { input: Ok(input), output: Ok(output) }, Ok(cap)) => {
                Ok(Limits { prices: TokenPrices { input, output }, cap, unit: self.unit })
            }
            (prices, cap) => {
                // With prices there would be a suggestion, so they come first.
                let lacks_price = prices.input.is_err() || prices.output.is_err();
                let cap = cap.err().filter(|problem| !(lacks_price && *problem == FieldProblem::NoCap));
                Err(LimitsProblems { prices: prices.map(|price| price.as_ref().err().cloned()), cap })
            }
        }
    }
}

/// To two figures, and at least a hundredth.
fn rounded_up(value: f64) -> f64 {
    let step = libm::pow(10.0, libm::log10(value.max(0.1)).floor() - 1.0);
    (value / step - 1e-9).ceil().max(1.0) * step
}

fn plain(value: f64) -> String {
    fixed(value, 6).trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn count(number: u64) -> String {
    grouped(usize::try_from(number).unwrap_or(usize::MAX))
}

pub fn money(cost: f64) -> String {
    decimal(cost, if cost < 1.0 { 4 } else { 2 })
}

/// "5 calls, 1,500 tokens in and 100 out, costing 0.0030 at your prices".
pub fn spending_in_words(spending: Spending, limits: &Limits) -> String {
    let tokens_in = count(spending.tokens_in);
    let tokens_out = count(spending.tokens_out);
    let used = t!("run.spending", calls = grouped(spending.calls), tokens_in = tokens_in, tokens_out = tokens_out);
    match limits.cost(spending).map(money) {
        Some(cost) if !limits.has_both_prices() => t!("run.part-cost", spending = used, cost = cost),
        Some(cost) => t!("run.cost", spending = used, cost = cost),
        None => used,
    }
}

/// How much of the cap is used.
pub fn cap_in_words(committed: Spending, limits: &Limits) -> String {
    let figure = |value: f64| if limits.unit == Unit::Money { money(value) } else { count(value as u64) };
    match (limits.cap, limits.measure(committed)) {
        (None, _) => t!("run.no-cap"),
        (Some(_), None) => FieldProblem::NoPrice.to_string(),
        (Some(cap), Some(used)) => {
            t!("run.cap-used", used = figure(used), cap = figure(cap), unit = limits.unit.name())
        }
    }
}
