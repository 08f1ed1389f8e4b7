//! An imported exercise while its questions are answered.

use leptos::prelude::*;

use crate::{
    formats::import::exercise::{Draft, Question},
    t,
    ui::state::notices::Notices,
};

/// The draft, for as long as there is one.
#[derive(Clone, Copy)]
pub struct Drafting {
    pub draft: RwSignal<Option<Draft>>,
    pub questions: Memo<Vec<Question>>,
    /// Each option as an id and a name, after one that asks for a choice.
    pub options: Memo<Vec<(String, String)>>,
    pub problem: RwSignal<Option<String>>,
    pub notices: Notices,
}

impl Drafting {
    pub fn get<T: Default>(self, read: impl FnOnce(&Draft) -> T) -> T {
        self.draft.read().as_ref().map(read).unwrap_or_default()
    }

    pub fn change(self, change: impl FnOnce(&mut Draft)) {
        self.problem.set(None);
        self.draft.write().as_mut().map(change);
    }

    /// Call before a change that takes something away.
    pub fn offer_undo(self, text: String) {
        let (draft, before) = (self.draft, self.draft.get_untracked());
        self.notices.offer(text, t!("common.undo"), move || _ = draft.try_set(before.clone()));
    }

    pub fn asks(self, question: Question) -> bool {
        self.questions.read().contains(&question)
    }
}

/// An option's name as the list of options spells it, or nothing.
pub fn listed(draft: &Draft, name: &str) -> String {
    draft.option(name).map(|option| draft.options[option].clone()).unwrap_or_default()
}
