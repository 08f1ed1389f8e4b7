//! One group's part in a round.

use engine::{Holders, choices};
use serde::{Deserialize, Serialize};

choices! {
    #[derive(PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    GroupCondition in "condition" {
        Split = "split",
        /// Everyone has every fact.
        Control = "control",
        /// Split, with a rule for the discussion.
        Remedy = "remedy",
    }
}

/// It is stored as a pair, which is read back in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "(GroupCondition, usize)")]
pub struct GroupSetup {
    pub condition: GroupCondition,
    /// How many different sheets it has. Spare seats double up, and in a short group a sheet has several roles.
    pub hands: usize,
}

impl GroupSetup {
    /// The hands that hold a fact of these roles.
    pub fn fold(self, roles: Holders) -> Holders {
        roles.agents().fold(Holders::NOBODY, |hands, role| hands.with(role % self.hands))
    }

    /// `hands` are the fact's holders in this group.
    pub fn gives(self, seat: usize, hands: Holders) -> bool {
        match self.condition {
            GroupCondition::Control => hands != Holders::NOBODY,
            _ => hands.contains(seat % self.hands),
        }
    }
}

impl From<GroupSetup> for (GroupCondition, usize) {
    fn from(setup: GroupSetup) -> Self {
        (setup.condition, setup.hands)
    }
}
