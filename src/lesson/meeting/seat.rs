//! The learner's playthrough, kept through a reload, and the meeting's words.

use app::{
    lesson::{
        Playthrough,
        meeting::{PLAYER, PlayedMeeting},
    },
    shared::text::member,
    t,
};
use leptos::prelude::*;

use crate::shared::Drafts;

#[derive(Clone, Copy)]
pub struct Seat {
    pub playthrough: Memo<Option<Playthrough>>,
    pub meeting: Memo<PlayedMeeting>,
    draft: RwSignal<String>,
}

impl Seat {
    /// A link that names a seed has a playthrough of its own.
    pub fn new(name: &str, seed: Option<u32>) -> Self {
        let name = seed.map_or_else(|| name.to_owned(), |seed| format!("{name}/{seed}"));
        let draft = RwSignal::from(expect_context::<Drafts>().text(&name));
        let playthrough = Memo::new(move |_| Playthrough::read(&draft.read()));
        let meeting = Memo::new(move |_| {
            playthrough.get().map_or_else(|| PlayedMeeting::new(0, None), |playthrough| playthrough.meeting())
        });
        Self { playthrough, meeting, draft }
    }

    pub fn begin(self, playthrough: Playthrough) {
        self.draft.set(playthrough.write());
    }

    pub fn change(self, change: impl FnOnce(&mut Playthrough)) {
        if let Some(mut playthrough) = self.playthrough.get_untracked() {
            change(&mut playthrough);
            self.begin(playthrough);
        }
    }

    pub fn vote(self) -> Option<usize> {
        self.playthrough.read().as_ref()?.vote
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
