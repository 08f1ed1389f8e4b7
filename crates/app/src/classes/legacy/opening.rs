//! Opens a class of the first release.

use engine::Choice;

use super::{
    class_link,
    class_record::{self, SavedClass},
    seating::ClassDesign,
};
use crate::{
    classes::{
        class::Class,
        class_list::ClassList,
        clock::{Clock, Moment},
        header::ClassHeader,
        opening::LinkedClass,
    },
    play::play_link::TemplateSource,
    shared::storage::{Change, Stamp},
};

impl ClassList {
    /// The class that a link of the first release means. It is converted the first time, and found after that.
    pub fn follow_released_link(&mut self, design: &ClassDesign, source: &TemplateSource, stamp: Stamp) -> LinkedClass {
        let link = class_link::write(design, source).to_string();
        if let Some(header) = self.opened_from(&link) {
            return LinkedClass::Stored(Box::new(header.clone()));
        }
        let (class, changes) = self.convert(design, &link, stamp);
        if class.is_stored {
            self.note(&class.header);
        }
        LinkedClass::Converted { class: Box::new(class), changes }
    }

    /// The class that such a link has led to before.
    fn opened_from(&self, link: &str) -> Option<&ClassHeader> {
        let has_origin = |header: &&ClassHeader| header.origin == Some(class_record::key(link));
        let is_waiting = self.released.iter().any(|saved| saved.link == link);
        self.get(class_record::id(link)).or_else(|| self.classes.iter().find(has_origin).filter(|_| !is_waiting))
    }

    /// The class of such a link, with whatever that release saved for it, and the records that keep it.
    fn convert(&self, design: &ClassDesign, link: &str, stamp: Stamp) -> (Class, Vec<Change>) {
        let saved = self.released.iter().find(|saved| saved.link == link);
        let mut seating = super::seating(design, saved.map_or(&[], |saved| &saved.names));
        seating.rounds[0].is_out = saved.is_some();
        let mut class = Class::new(seating, self, stamp);
        class.header.origin = Some(class_record::key(link));
        let Some(SavedClass { title, changed, entries, timer, .. }) = saved else { return (class, Vec::new()) };

        class.header.id = class_record::id(link);
        class.header.name = title.clone();
        class.header.created = *changed;
        let moment = Moment::from_id(timer.phase.id()).unwrap_or_default();
        class.clock = Clock { moment, timer: *timer, ..Clock::default() };
        class.is_stored = true;
        let mut changes = vec![class.header.store(), class.store_clock()];
        for (group, entry) in entries.iter().enumerate() {
            class.round_results[0].entries.insert(group, entry.clone());
            changes.push(class.store_entry(0, group));
        }
        (class, changes)
    }
}
