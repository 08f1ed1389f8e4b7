//! An imported exercise while its questions are answered.

use app::{
    classes::drafts::{Draft, OpenQuestion},
    shared::files::json,
    t,
};
use leptos::prelude::*;

use crate::shared::{Drafts, Notices};

/// It belongs to the whole view, so that an offer to undo outlasts a change of tab.
#[derive(Clone, Copy)]
pub struct KeptDraft(pub RwSignal<Option<Draft>>);

impl KeptDraft {
    pub fn restore() -> Self {
        let kept = expect_context::<Drafts>().text("class/exercise");
        let draft = RwSignal::new(json::parse(&kept.read_untracked()).ok().map(|value| Draft::read(&value)));
        Effect::new(move || kept.set(draft.read().as_ref().map(|draft| draft.write().to_string()).unwrap_or_default()));
        Self(draft)
    }
}

/// The draft, for as long as there is one.
#[derive(Clone, Copy)]
pub struct Drafting {
    pub draft: RwSignal<Option<Draft>>,
    pub questions: Memo<Vec<OpenQuestion>>,
    /// Each option as an id and a name, after one that asks for a choice.
    pub options: Memo<Vec<(String, String)>>,
    pub problem: RwSignal<Option<String>>,
    pub notices: Notices,
}

impl Drafting {
    pub fn get<T: Default>(self, read: impl FnOnce(&Draft) -> T) -> T {
        self.draft.read().as_ref().map(read).unwrap_or_default()
    }

    /// It ends any offer to undo, which would take this change back too.
    pub fn change(self, change: impl FnOnce(&mut Draft)) {
        self.problem.set(None);
        self.notices.clear();
        self.draft.write().as_mut().map(change);
    }

    /// For a change that takes something away. `done` is what to say, beside the offer to undo it.
    pub fn replace(self, new: Option<Draft>, done: String) {
        let draft = self.draft;
        let before = self.draft.get_untracked();
        self.change(|_| {});
        draft.set(new);
        self.notices.offer(done, t!("common.undo"), move || _ = draft.try_set(before.clone()));
    }

    pub fn take_away(self, change: impl FnOnce(&mut Draft), done: String) {
        let mut new = self.draft.get_untracked();
        new.as_mut().map(change);
        self.replace(new, done);
    }

    pub fn asks(self, question: OpenQuestion) -> bool {
        self.questions.read().contains(&question)
    }
}

/// An option's name as the list of options spells it, or nothing.
pub fn listed(draft: &Draft, name: &str) -> String {
    draft.option(name).map(|option| draft.options[option].clone()).unwrap_or_default()
}
