//! Which of our own files of JSON lines a file is.

use super::json;

pub const RUN: &str = "hidden-profile-run";
pub const BACKUP: &str = "hidden-profile-backup";

pub fn is_header_of(kind: &str, line: &str) -> bool {
    line.contains(kind) && json::parse(line).is_ok_and(|header| header["kind"] == kind)
}
