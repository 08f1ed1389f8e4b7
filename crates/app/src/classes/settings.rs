//! What a teacher may change about a class without costing it a seat or a result.
//!
//! The class's record, the students' link and the live message all carry whatever is here.

use serde::{Deserialize, Serialize};

use crate::shared::links::fragment::Fragment;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassSettings {
    /// Students put their sheets away for the discussion.
    pub hides_facts: bool,
}

impl ClassSettings {
    pub fn of_link(link: &Fragment) -> Self {
        Self { hides_facts: link.get("away") == Some("1") }
    }

    pub fn add_to(&self, link: Fragment) -> Fragment {
        link.with_unless("away", u8::from(self.hides_facts), 0)
    }
}
