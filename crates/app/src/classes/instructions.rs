//! What the projector tells a class to do. It follows the way in which answers come back.

use super::{clock::Moment, header::ClassHeader, settings::Way};
use crate::{
    shared::text::{Named, member},
    t,
};
use engine::Choice;

impl ClassHeader {
    pub fn instruction(&self, moment: Moment) -> String {
        let way = self.settings.way;
        match moment {
            Moment::Join if way == Way::Chat => t!("projector.join-by-chat"),
            Moment::Discuss if self.settings.hides_facts => t!("sheet.put-away"),
            Moment::Vote if way == Way::Hands => t!("projector.vote-for-hands"),
            Moment::Collect if way == Way::Form && self.settings.form_link().is_none() => moment.hint(),
            Moment::Collect => member("hand-in", &[way.id(), ".hint"].concat()),
            moment => moment.hint(),
        }
    }

    /// How a student learns which group is theirs.
    pub fn how_to_find_group(&self, round: usize) -> String {
        let groups = self.seating.groups.len();
        if round > 0 {
            t!("projector.same-group")
        } else if groups == 1 {
            t!("projector.one-group")
        } else if !self.seating.names().is_empty() {
            t!("projector.group-by-name")
        } else if self.settings.way == Way::Chat {
            t!("projector.group-by-room", groups = groups)
        } else {
            t!("projector.group-by-count", groups = groups)
        }
    }
}
