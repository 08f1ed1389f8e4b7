//! Finds the class that a link means.

use hidden_profile_core::{
    app::classes::{Class, Header, PREFIX, register::Register, results_prefix},
    classroom::{cohort::Cohort, exercise::CASES},
    legacy::classes::{class_link, class_record},
    t,
};
use leptos::prelude::*;

use super::cases;
use crate::{
    browser::clock,
    ui::state::{library::Library, navigation::Visit, notices::Notices, vault::Vault},
};

/// In place of an id, in a link to a class that is not stored yet.
pub const NEW: &str = "new";
const USUAL_STUDENTS: usize = 24;

#[derive(Clone, Copy)]
pub struct Opener {
    vault: Vault,
    library: Library,
    notices: Notices,
}

impl Opener {
    pub fn new() -> Self {
        Self { vault: expect_context(), library: expect_context(), notices: expect_context() }
    }

    pub async fn open(self, Visit { fragment, template, .. }: &Visit) -> Result<(Class, Register), String> {
        let (mut register, _) = self.register().await;
        if let Some((key, cause)) = register.damaged.first() {
            self.notices.refuse(t!("storage.damaged", count = register.damaged.len(), key = key, cause = cause));
        }
        let header = match (template, fragment.get("class")) {
            (Some(template), _) => {
                let (design, problems) = class_link::read(fragment, template.clone());
                self.notices.refuse_all(problems);
                let link = class_link::write(&design, &untrack(|| self.library.source(template))?).to_string();
                if register.opened_from(&link).is_none() {
                    let (class, changes) = register.open_released(&design, &link, clock::stamp());
                    if class.is_stored {
                        register.note(&class.header);
                        self.vault.save(changes);
                    }
                    return Ok((class, register));
                }
                register.opened_from(&link)
            }
            (None, None) => register.classes.last(),
            (None, Some(NEW)) => None,
            (None, Some(id)) => u32::from_str_radix(id, 16).ok().and_then(|id| register.get(id)).or_else(|| {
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
                let cohort = Cohort::new(cases::in_language(CASES[0]).await?, USUAL_STUDENTS, clock::fresh_seed());
                Class::new(cohort, &register, clock::stamp())
            }
        };
        Ok((class, register))
    }

    /// Also says whether the store could be read.
    pub async fn register(self) -> (Register, bool) {
        let (own, released) = (self.vault.read(PREFIX).await, self.vault.read(class_record::PREFIX).await);
        (Register::read(&[own.records, released.records].concat()), own.failure.is_none())
    }

    /// Also says what, if anything, could not be read.
    pub async fn class(self, header: Header) -> (Class, Option<String>) {
        let reading = self.vault.read(&results_prefix(header.id)).await;
        let (class, damaged) = Class::read(header, &reading.records);
        let damage = damaged
            .first()
            .map(|key| t!("storage.damaged", count = damaged.len(), key = key, cause = t!("class.damaged")));
        (class, reading.failure.map(|failure| failure.to_string()).or(damage))
    }
}
