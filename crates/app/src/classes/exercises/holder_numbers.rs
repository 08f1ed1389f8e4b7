//! A fact's holders in JSON: a list of numbers from 1, as in a template file.

use engine::{AGENTS, Holders};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::shared::files::json;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "Value", try_from = "Value")]
pub(crate) struct HolderNumbers(pub(crate) Holders);

pub(super) fn write_holders(holders: Holders) -> Value {
    holders.agents().map(|agent| agent + 1).collect()
}

pub(super) fn read_holders(value: &Value) -> Option<Holders> {
    let mut holders = Holders::NOBODY;
    for number in json::indexes(value)? {
        if !(1..=*AGENTS.end()).contains(&number) {
            return None;
        }
        holders = holders.with(number - 1);
    }
    Some(holders)
}

impl From<HolderNumbers> for Value {
    fn from(numbers: HolderNumbers) -> Self {
        write_holders(numbers.0)
    }
}

impl TryFrom<Value> for HolderNumbers {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        read_holders(&value).map(Self).ok_or("not a list of roles")
    }
}
