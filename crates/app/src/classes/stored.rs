//! Turns a record or a live message into JSON.

use serde::Serialize;
use serde_json::Value;

/// Its keys come out in alphabetical order, as they always have. Backups compare records as text.
pub(super) fn to_json(record: &impl Serialize) -> Value {
    serde_json::to_value(record).expect("a record has only text for keys")
}
