//! What a learner has finished and answered, as one setting: items with commas after them, such as `alone,owners=2,`.

use super::course::{Course, Page};

pub const SETTING: &str = "lesson";
const LEARNER: &str = "reader";

/// Items that this release does not know are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress(pub String);

impl Progress {
    /// What is stored, unless the tab's copy goes on from it because the store would take no more.
    pub fn latest(stored: Option<String>, copy: String) -> Self {
        Self(stored.filter(|stored| stored.is_empty() || !copy.starts_with(stored)).unwrap_or(copy))
    }

    pub fn is_finished(&self, page: Page) -> bool {
        self.0.split(',').any(|item| item == page.id())
    }

    pub fn finish(&mut self, page: Page) {
        if !self.is_finished(page) {
            self.0.extend([page.id(), ","]);
        }
    }

    pub fn answer(&self, question: &str) -> Option<usize> {
        self.0.split(',').find_map(|item| item.strip_prefix(question)?.strip_prefix('=')?.parse().ok())
    }

    /// The first answer stands, since a later one is no prediction.
    pub fn give(&mut self, question: &str, answer: usize) {
        if self.answer(question).is_none() {
            self.0 += &format!("{question}={answer},");
        }
    }

    /// A random number that tells this learner's receipts from another's.
    pub fn learner(&self) -> Option<usize> {
        self.answer(LEARNER)
    }

    pub fn name_learner(&mut self, random: usize) {
        self.give(LEARNER, random);
    }

    pub fn has_begun(&self) -> bool {
        self.0.split(',').any(|item| !item.is_empty() && item != Page::Ending.id() && !item.starts_with(LEARNER))
    }

    /// Whether homework must ask whose work this is. A computer may be shared, and so may a tab once it has shown a receipt.
    pub fn may_be_anothers(&self, is_new_tab: bool, is_from_start: bool) -> bool {
        self.has_begun() && (is_new_tab || (is_from_start && self.learner().is_some()))
    }

    /// The first page that is still to do, or else the last.
    pub fn next_page(&self, course: &Course) -> Page {
        course.pages().find(|&page| !self.is_finished(page)).unwrap_or(Page::Ending)
    }
}
