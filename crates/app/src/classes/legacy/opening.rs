//! Opens a class of the first release.

use engine::Choice;

use super::{
    class_record::{self, SavedClass},
    seating::ClassDesign,
};
use crate::{
    classes::{
        class::Class,
        class_list::{ClassList, released_id},
        clock::{Clock, Moment},
    },
    shared::storage::{Change, Stamp},
};

impl ClassList {
    /// The class of such a link, with whatever that release saved for it, and the records that keep it.
    pub fn open_released(&self, design: &ClassDesign, link: &str, stamp: Stamp) -> (Class, Vec<Change>) {
        let saved = self.released.iter().find(|saved| saved.link == link);
        let mut seating = super::seating(design, saved.map_or(&[], |saved| &saved.names));
        seating.rounds[0].is_out = saved.is_some();
        let mut class = Class::new(seating, self, stamp);
        class.header.origin = Some(class_record::key(link));
        let Some(SavedClass { title, changed, entries, timer, .. }) = saved else { return (class, Vec::new()) };

        class.header.id = released_id(link);
        class.header.name = title.clone();
        class.header.created = *changed;
        let moment = Moment::from_id(timer.phase.id()).unwrap_or_default();
        class.clock = Clock { round: 0, moment, timer: *timer };
        class.is_stored = true;
        let mut changes = vec![class.header.store(), class.store_clock()];
        for (group, entry) in entries.iter().enumerate() {
            class.round_results[0].entries.insert(group, entry.clone());
            changes.push(class.store_entry(0, group));
        }
        (class, changes)
    }
}
