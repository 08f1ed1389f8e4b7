//! The record of one turn of a run: a stretch of live calls, or an import.

use serde::{Deserialize, Serialize};
use study::Tally;

use crate::runs::spending::Spending;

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

#[derive(Serialize, Deserialize)]
struct TurnRecord {
    /// Calls, tokens in and tokens out.
    doubtful: [u64; 3],
    #[serde(default)]
    ended: bool,
    number: u32,
    /// Answered, missing and pending.
    trials: [u64; 3],
}

#[derive(Deserialize)]
struct TurnLine {
    turn: TurnRecord,
}

pub fn prefix(id: &str) -> String {
    [PREFIX, id, "/"].concat()
}

/// Keys sort as the numbers do.
pub fn key(id: &str, turn: &Turn) -> String {
    format!("{}{:08}", prefix(id), turn.number)
}

pub fn write(&Turn { number, doubtful, tally, has_ended }: &Turn) -> String {
    let record = TurnRecord {
        doubtful: [doubtful.calls as u64, doubtful.tokens_in, doubtful.tokens_out],
        ended: has_ended,
        number,
        trials: [tally.answered as u64, tally.missing as u64, tally.pending as u64],
    };
    serde_json::to_string(&record).unwrap_or_default()
}

/// As a line of a run's file, given its record's text.
pub fn line(text: &str) -> String {
    ["{\"turn\":", text, "}\n"].concat()
}

pub fn read_line(line: &str) -> Option<Turn> {
    let line: TurnLine = serde_json::from_str(line).ok()?;
    Some(turn_of(line.turn))
}

pub fn read(text: &str) -> Option<Turn> {
    serde_json::from_str(text).ok().map(turn_of)
}

fn turn_of(record: TurnRecord) -> Turn {
    let [calls, tokens_in, tokens_out] = record.doubtful;
    // An imported count can be anything, and the three are added up.
    let [answered, missing, pending] = record.trials.map(|count| count.min(1 << 28) as usize);
    Turn {
        number: record.number,
        doubtful: Spending::new(calls as usize, tokens_in, tokens_out),
        tally: Tally { answered, missing, pending },
        has_ended: record.ended,
    }
}

/// Importing a run's file adds a turn, whose number a backup of that run may have used too. This gives one record for
/// both: the most that either may have spent, and the further progress. None if either text is no turn.
pub fn merge(own: &str, other: &str) -> Option<String> {
    let own = read(own)?;
    let other = read(other)?;
    let tally = if other.tally.answered > own.tally.answered { other.tally } else { own.tally };
    Some(write(&Turn { doubtful: own.doubtful.max(other.doubtful), tally, ..own }))
}
