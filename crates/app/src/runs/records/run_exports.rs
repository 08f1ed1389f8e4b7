//! The record of a run's calls that have gone out in batch files and not come back.

use std::collections::BTreeMap;

use llm::CallKey;

use crate::runs::spending::Spending;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exports {
    /// The number of exports so far.
    pub rounds: u32,
    /// The most that each can cost.
    pub calls: BTreeMap<CallKey, Spending>,
}

pub fn key(id: &str) -> String {
    ["exported/", id, "/"].concat()
}

/// The rounds, and then a line for each call: its key, and its most tokens in and out.
pub fn write(exports: &Exports) -> String {
    let line = |(key, most): (&CallKey, &Spending)| format!("\n{key:016x} {} {}", most.tokens_in, most.tokens_out);
    exports.rounds.to_string() + &exports.calls.iter().map(line).collect::<String>()
}

pub fn read(text: &str) -> Exports {
    let call = |line: &str| {
        let [key, tokens_in, tokens_out] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
        let most = Spending::new(1, tokens_in.parse().ok()?, tokens_out.parse().ok()?);
        Some((CallKey::from_str_radix(key, 16).ok()?, most))
    };
    let rounds = text.lines().next().and_then(|rounds| rounds.parse().ok()).unwrap_or(0);
    Exports { rounds, calls: text.lines().filter_map(call).collect() }
}
