//! When a study's results may take the place of an earlier file.

use super::study_csv;
use crate::t;

/// What a file of results rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footing {
    /// Whether every trial that can have a result has one.
    pub is_whole: bool,
    /// Whether a real model decided.
    pub is_real: bool,
}

impl Footing {
    /// Otherwise both files are kept. `earlier` is the start of the file that is there, which is empty if there is none.
    pub fn may_replace(self, earlier: &str) -> bool {
        earlier.is_empty() || (self.is_whole && (self.is_real || !is_of_real_model(earlier)))
    }
}

/// Whether a file that starts so is a run or a backup, which no results may replace.
pub fn holds_replies(start: &str) -> bool {
    start.starts_with('{') && start.contains(r#""kind":"hidden-profile-"#)
}

/// A CSV names its decider in each row, and a report above each table.
fn is_of_real_model(results: &str) -> bool {
    let Some(rows) = results.strip_prefix("template,layout,policy,") else {
        return results.contains(t!("report.by-model", model = "").trim());
    };
    !rows.contains(&[",", study_csv::SIMULATED, ","].concat())
}
