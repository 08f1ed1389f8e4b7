//! When a study's results may take the place of an earlier file.

use super::study_csv;
use crate::shared::files::kind;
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
    let start = ascii_of(start);
    start.trim_start().starts_with('{') && [kind::RUN, kind::BACKUP].iter().any(|kind| start.contains(kind))
}

/// A CSV names its decider in each row, and a report above each table.
fn is_of_real_model(results: &str) -> bool {
    // A spreadsheet may have saved it with quotes, and another delimiter.
    let results = ascii_of(results).replace('"', "").replace([';', '\t'], ",");
    let Some(rows) = results.strip_prefix("template,layout,policy,") else {
        return results.contains(t!("report.by-model", model = "").trim());
    };
    !rows.contains(&[",", study_csv::SIMULATED, ","].concat())
}

/// What is the same however an editor has saved a file: with a byte order mark, or as UTF-16.
fn ascii_of(text: &str) -> String {
    text.chars().filter(|&letter| letter.is_ascii() && letter != '\0').collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_saved_again_is_still_known() {
        let run = r#"{"id": "a", "kind": "hidden-profile-run"}"#;
        let utf16: Vec<u8> = format!("\u{feff}{run}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(holds_replies(&format!("\u{feff}{run}")) && holds_replies(&String::from_utf8_lossy(&utf16)));
        let simulated = Footing { is_whole: true, is_real: false };
        assert!(!simulated.may_replace("\u{feff}template;layout;policy;decider;kept\r\na;psp;rarest;gpt;1"));
        assert!(simulated.may_replace("\u{feff}template;layout;policy;decider;kept\r\na;psp;rarest;simulated;1"));
    }
}
