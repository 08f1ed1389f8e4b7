//! Which release wrote a run's header.

use serde_json::Value;

use crate::{
    runs::{records::run_file, run::Run},
    shared::files::json,
    t,
};

/// The rules by which an earlier release read replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyRules {
    First,
    /// It knew every mark of thinking.
    Second,
    /// It had today's matcher.
    Third,
}

/// A run's header, from any release.
pub struct RunHeader {
    pub run: Run,
    /// None unless it needs converting.
    pub earlier: Option<ReplyRules>,
}

pub fn read_header(header: &Value) -> Result<RunHeader, String> {
    let earlier = match json::count(&header["version"]) {
        Some(run_file::VERSION) => None,
        Some(2) if header["reading"] == 2 => Some(ReplyRules::Second),
        Some(2) => Some(ReplyRules::Third),
        Some(1) => Some(ReplyRules::First),
        None if header["version"].is_null() => Some(ReplyRules::First),
        Some(newer @ 1..) => return Err(t!("file.newer", version = newer, known = run_file::VERSION)),
        _ => return Err(t!("file.bad-version")),
    };
    let mut run = run_file::read_header(header)?;
    run.method.has_plain_keys |= earlier == Some(ReplyRules::First) || run.method.is_local();
    Ok(RunHeader { run, earlier })
}
