//! The reader's sitting, kept through a reload, and the meeting's words.

use hidden_profile_core::app::learning::sitting::Sitting;
use leptos::prelude::*;

use crate::{
    lesson::meeting::{Meeting, PLAYER},
    t,
    text::member,
    ui::state::drafts::Drafts,
};

#[derive(Clone, Copy)]
pub struct Seat {
    pub sitting: Memo<Option<Sitting>>,
    pub meeting: Memo<Meeting>,
    draft: RwSignal<String>,
}

/// The drafts of the first meeting, and of the one with a remedy.
pub const SITTINGS: [&str; 2] = ["learn/meeting", "learn/remedy"];

impl Seat {
    /// A link that names a seed has a sitting of its own.
    pub fn new(name: &str, seed: Option<u32>) -> Self {
        let name = seed.map_or_else(|| name.to_owned(), |seed| format!("{name}/{seed}"));
        let draft = RwSignal::from(expect_context::<Drafts>().text(&name));
        let sitting = Memo::new(move |_| Sitting::read(&draft.read()));
        let meeting =
            Memo::new(move |_| sitting.get().map_or_else(|| Meeting::new(0, None), |sitting| sitting.meeting()));
        Self { sitting, meeting, draft }
    }

    pub fn begin(self, sitting: Sitting) {
        self.draft.set(sitting.write());
    }

    pub fn change(self, change: impl FnOnce(&mut Sitting)) {
        if let Some(mut sitting) = self.sitting.get_untracked() {
            change(&mut sitting);
            self.begin(sitting);
        }
    }

    pub fn vote(self) -> Option<usize> {
        self.sitting.read().as_ref()?.vote
    }

    pub fn decision(self) -> Option<usize> {
        self.vote().map(|vote| self.meeting.read().decision(vote))
    }
}

pub fn fact_text(fact: usize) -> String {
    member("lesson.meeting", &format!("fact-{}", fact + 1))
}

pub fn name_of(person: usize) -> String {
    if person == PLAYER { t!("meeting.you") } else { member("lesson.meeting", &format!("name-{person}")) }
}
