//! One seat in a class.

use serde::{Deserialize, Serialize};

/// Both count from 0. It is stored as a pair, which is read back in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "(usize, usize)")]
pub struct SeatId {
    pub group: usize,
    pub seat: usize,
}

impl From<SeatId> for (usize, usize) {
    fn from(id: SeatId) -> Self {
        (id.group, id.seat)
    }
}
