//! An imported exercise while its questions are answered.

use app::{
    classes::drafts::{Draft, ExerciseImport, ImportStep, OpenQuestion},
    t,
};
use leptos::prelude::*;

use crate::shared::{Drafts, Notices};

/// It belongs to the whole view, so that an offer to undo outlasts a change of tab.
#[derive(Clone, Copy)]
pub struct KeptDraft(pub RwSignal<Option<ExerciseImport>>);

impl KeptDraft {
    pub fn restore() -> Self {
        let kept = expect_context::<Drafts>().text("class/exercise");
        let import = RwSignal::new(ExerciseImport::read(&kept.read_untracked()));
        Effect::new(move || kept.set(import.read().as_ref().map(ExerciseImport::write).unwrap_or_default()));
        Self(import)
    }
}

/// The import, for as long as there is one.
#[derive(Clone, Copy)]
pub struct Drafting {
    pub import: RwSignal<Option<ExerciseImport>>,
    pub questions: Memo<Vec<OpenQuestion>>,
    /// Each option as an id and a name, after one that asks for a choice.
    pub options: Memo<Vec<(String, String)>>,
    pub problem: RwSignal<Option<String>>,
    notices: Notices,
}

impl Drafting {
    pub fn new(import: RwSignal<Option<ExerciseImport>>) -> Self {
        let options = move |_: Option<&_>| {
            let names = import.read().as_ref().map(|import| import.draft.options.clone()).unwrap_or_default();
            let named = names.into_iter().map(|name| (name.clone(), name));
            [(String::new(), t!("exercise.choose"))].into_iter().chain(named).collect()
        };
        Self {
            import,
            questions: Memo::new(move |_| {
                import.read().as_ref().map(|import| import.draft.questions()).unwrap_or_default()
            }),
            options: Memo::new(options),
            problem: RwSignal::new(None),
            notices: expect_context(),
        }
    }

    pub fn get<T: Default>(self, read: impl FnOnce(&Draft) -> T) -> T {
        self.import.read().as_ref().map(|import| read(&import.draft)).unwrap_or_default()
    }

    /// It ends any offer to undo, which would take this change back too.
    pub fn change_import(self, change: impl FnOnce(&mut ExerciseImport)) {
        self.problem.set(None);
        self.notices.clear();
        self.import.write().as_mut().map(change);
    }

    pub fn change(self, change: impl FnOnce(&mut Draft)) {
        self.change_import(|import| change(&mut import.draft));
    }

    pub fn go_to(self, step: ImportStep) {
        self.change_import(|import| import.step = step);
    }

    /// For a change that takes something away. `done` is what to say, beside the offer to undo it.
    pub fn replace(self, new: Option<ExerciseImport>, done: String) {
        let import = self.import;
        let before = self.import.get_untracked();
        self.change(|_| {});
        import.set(new);
        self.notices.offer(done, t!("common.undo"), move || _ = import.try_set(before.clone()));
    }

    pub fn take_away(self, change: impl FnOnce(&mut Draft), done: String) {
        let mut new = self.import.get_untracked();
        new.as_mut().map(|import| &mut import.draft).map(change);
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
