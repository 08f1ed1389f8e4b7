//! The record of one turn of a run: a stretch of live calls, or an import.

use serde_json::Value;
use study::Tally;

use crate::{runs::spending::Spending, shared::files::json};

pub const PREFIX: &str = "turn/";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Turn {
    /// From 1 up.
    pub number: u32,
    /// The most that it can have spent beyond its stored replies.
    pub doubtful: Spending,
    /// How far the run was when the turn ended, or else when it began.
    pub tally: Tally,
    pub has_ended: bool,
}

pub fn prefix(id: &str) -> String {
    [PREFIX, id, "/"].concat()
}

/// Keys sort as the numbers do.
pub fn key(id: &str, turn: &Turn) -> String {
    format!("{}{:08}", prefix(id), turn.number)
}

pub fn write(&Turn { number, doubtful, tally, has_ended }: &Turn) -> String {
    let fields = vec![
        ("number", number.into()),
        ("ended", has_ended.into()),
        ("doubtful", [doubtful.calls as u64, doubtful.tokens_in, doubtful.tokens_out].as_slice().into()),
        ("trials", [tally.answered, tally.missing, tally.pending].as_slice().into()),
    ];
    json::object(fields).to_string()
}

/// As a line of a run's file, given its record's text.
pub fn line(text: &str) -> String {
    ["{\"turn\":", text, "}\n"].concat()
}

pub fn read_line(line: &str) -> Option<Turn> {
    read(&json::parse(line).ok()?["turn"].to_string())
}

pub fn read(text: &str) -> Option<Turn> {
    let turn: Value = json::parse(text).ok()?;
    let three = |name: &str| -> Option<[u64; 3]> {
        json::items(&turn[name]).iter().map(Value::as_u64).collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let [calls, tokens_in, tokens_out] = three("doubtful")?;
    let trials = three("trials")?;
    let [answered, missing, pending] = trials.map(|count| count.min(1 << 28) as usize);
    Some(Turn {
        number: json::count(&turn["number"])?,
        doubtful: Spending::new(calls as usize, tokens_in, tokens_out),
        tally: Tally { answered, missing, pending },
        has_ended: turn["ended"] == true,
    })
}
