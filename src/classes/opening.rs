//! Finds the class that a link means.

use app::{
    classes::{
        CASES, Class, ClassHeader, ClassList, Seating,
        header_record::{PREFIX, results_prefix},
        legacy::{class_link, class_record},
    },
    t,
};
use leptos::prelude::*;

use super::cases;
use crate::{
    browser::clock,
    shared::{Notices, StoredRecords, Visit},
    templates::AllTemplates,
};

/// In place of an id, in a link to a class that is not stored yet.
pub const NEW: &str = "new";
const USUAL_STUDENTS: usize = 24;

#[derive(Clone, Copy)]
pub struct ClassOpener {
    stored_records: StoredRecords,
    all_templates: AllTemplates,
    notices: Notices,
}

impl ClassOpener {
    pub fn new() -> Self {
        Self { stored_records: expect_context(), all_templates: expect_context(), notices: expect_context() }
    }

    pub async fn open(self, Visit { fragment, template, .. }: &Visit) -> Result<(Class, ClassList), String> {
        let (mut class_list, _) = self.class_list().await;
        if let Some((key, cause)) = class_list.damaged.first() {
            self.notices.refuse(t!("storage.damaged", count = class_list.damaged.len(), key = key, cause = cause));
        }
        let header = match (template, fragment.get("class")) {
            (Some(template), _) => {
                let (design, problems) = class_link::read(fragment, template.clone());
                self.notices.refuse_all(problems);
                let link = class_link::write(&design, &untrack(|| self.all_templates.source(template))?).to_string();
                if class_list.opened_from(&link).is_none() {
                    let (class, changes) = class_list.open_released(&design, &link, clock::stamp());
                    if class.is_stored {
                        class_list.note(&class.header);
                        self.stored_records.save(changes);
                    }
                    return Ok((class, class_list));
                }
                class_list.opened_from(&link)
            }
            (None, None) => class_list.classes.last(),
            (None, Some(NEW)) => None,
            (None, Some(id)) => u32::from_str_radix(id, 16).ok().and_then(|id| class_list.get(id)).or_else(|| {
                self.notices.refuse(t!("class.not-here"));
                None
            }),
        };
        let class = match header {
            Some(header) => {
                let (class, problem) = self.class(header.clone()).await;
                self.notices.refuse_all(problem.into_iter().collect());
                class
            }
            None => {
                let seating = Seating::new(cases::in_language(CASES[0]).await?, USUAL_STUDENTS, clock::fresh_seed());
                Class::new(seating, &class_list, clock::stamp())
            }
        };
        Ok((class, class_list))
    }

    /// Also says whether the store could be read.
    pub async fn class_list(self) -> (ClassList, bool) {
        let own = self.stored_records.read(PREFIX).await;
        let released = self.stored_records.read(class_record::PREFIX).await;
        (ClassList::read(&[own.records, released.records].concat()), own.failure.is_none())
    }

    /// Also says what, if anything, could not be read.
    pub async fn class(self, header: ClassHeader) -> (Class, Option<String>) {
        let reading = self.stored_records.read(&results_prefix(header.id)).await;
        let (class, damaged) = Class::read(header, &reading.records);
        let damage = damaged
            .first()
            .map(|key| t!("storage.damaged", count = damaged.len(), key = key, cause = t!("class.damaged")));
        (class, reading.failure.map(|failure| failure.to_string()).or(damage))
    }
}
