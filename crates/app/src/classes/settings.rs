//! What a teacher may change about a class without costing it a seat or a result.
//!
//! The class's record, the students' link and the live message all carry whatever is here.

use engine::{Choice, choices};
use serde::{Deserialize, Serialize};

use super::form_link::FormLink;
use crate::shared::links::fragment::Fragment;

choices! {
    /// How the students' answers reach the teacher.
    #[derive(Default, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    Way in "way" {
        Hands = "hands",
        Form = "form",
        /// It is also what a link or a record means if it names no way: its students hand in codes.
        #[default]
        Chat = "chat",
        Live = "live",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassSettings {
    /// Students put their sheets away for the discussion.
    pub hides_facts: bool,
    pub way: Way,
    /// The pre-filled link of the teacher's form. It is kept while another way is tried.
    pub form: String,
}

impl ClassSettings {
    pub fn of_link(link: &Fragment) -> Self {
        Self {
            hides_facts: link.get("away") == Some("1"),
            way: link.get("way").and_then(Way::from_id).unwrap_or_default(),
            form: link.get("form").unwrap_or_default().to_owned(),
        }
    }

    pub fn add_to(&self, link: Fragment) -> Fragment {
        let form = if self.way == Way::Form { &self.form } else { "" };
        link.with_unless("away", u8::from(self.hides_facts), 0)
            .with_unless("way", self.way.id(), Way::default().id())
            .with_unless("form", form, "")
    }

    /// Where students send their codes. Anyone can write a link, so it is checked each time.
    pub fn form_link(&self) -> Option<FormLink> {
        FormLink::read(&self.form).ok().filter(|_| self.way == Way::Form)
    }
}
