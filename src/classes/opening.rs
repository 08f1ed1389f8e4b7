//! Reads the class that a link means from the store.

use app::{
    classes::{
        CASES, Class, ClassHeader, ClassList, LinkedClass, Seating,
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

/// What was read, and what to tell the teacher if some of it could not be.
pub struct Loaded<T> {
    pub value: T,
    pub problem: Option<String>,
}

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
        let mut class_list = self.class_list().await.value;
        if let Some(damage) = class_list.damage() {
            self.notices.refuse(damage);
        }
        let linked = match template {
            // Only the first release's links name a template.
            Some(template) => {
                let (design, problems) = class_link::read(fragment, template.clone());
                self.notices.refuse_all(problems);
                let source = untrack(|| self.all_templates.source(template))?;
                class_list.follow_released_link(&design, &source, clock::stamp())
            }
            None => class_list.follow_link(fragment),
        };
        let class = match linked {
            LinkedClass::Stored(header) => {
                let loaded = self.class(*header).await;
                self.notices.refuse_all(loaded.problem.into_iter().collect());
                loaded.value
            }
            LinkedClass::Converted { class, changes } => {
                if class.is_stored {
                    self.stored_records.save(changes);
                }
                *class
            }
            LinkedClass::New => new_class(&class_list).await?,
            LinkedClass::Missing => {
                self.notices.refuse(t!("class.not-here"));
                new_class(&class_list).await?
            }
        };
        Ok((class, class_list))
    }

    /// It has a problem if the store could not be read.
    pub async fn class_list(self) -> Loaded<ClassList> {
        let own = self.stored_records.read(PREFIX).await;
        let released = self.stored_records.read(class_record::PREFIX).await;
        let problem = own.failure.map(|failure| failure.to_string());
        Loaded { value: ClassList::read(&[own.records, released.records].concat()), problem }
    }

    pub async fn class(self, mut header: ClassHeader) -> Loaded<Class> {
        add_twists(&mut header).await;
        let reading = self.stored_records.read(&results_prefix(header.id)).await;
        let (class, damaged) = Class::read(header, &reading.records);
        let damage = damaged
            .first()
            .map(|key| t!("storage.damaged", count = damaged.len(), key = key, cause = t!("class.damaged")));
        Loaded { value: class, problem: reading.failure.map(|failure| failure.to_string()).or(damage) }
    }
}

async fn new_class(class_list: &ClassList) -> Result<Class, String> {
    let exercise = cases::in_language(CASES[0]).await?;
    Ok(Class::new(Seating::usual(exercise, clock::fresh_seed()), class_list, clock::stamp()))
}

/// A built-in case that was stored without its twists gets them from the site, if that can be reached.
async fn add_twists(header: &mut ClassHeader) {
    for (number, round) in header.seating.clone().rounds.iter().enumerate() {
        if let Some(name) = round.exercise.case.as_ref().filter(|_| round.exercise.twists.is_empty())
            && let Ok(case) = cases::named(name).await
        {
            header.set_twists(number, case.twists.clone());
        }
    }
}
