//! The lesson's pages in order, in chapters that a homework link can choose from.

use engine::{Choice, choices};

use super::{puzzles::PUZZLES, steps::STEPS};
use crate::shared::{
    files::Problems,
    links::fragment::{Fragment, Values, View, ids},
};

/// The teacher's page, which is in no chapter.
pub const HOMEWORK_STEP: &str = "homework";

choices! {
    Chapter in "chapter" {
        Meeting = "meeting",
        Agents = "agents",
        Puzzles = "puzzles",
        Ending = "ending",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Meeting,
    Remedies,
    /// A place in [`STEPS`].
    Step(usize),
    Puzzle(usize),
    Quiz,
    Ending,
}

impl Page {
    pub fn all() -> impl Iterator<Item = Self> {
        let steps = (0..STEPS.len()).map(Page::Step);
        let puzzles = (0..PUZZLES.len()).map(Page::Puzzle);
        [Page::Meeting, Page::Remedies].into_iter().chain(steps).chain(puzzles).chain([Page::Quiz, Page::Ending])
    }

    pub fn id(self) -> &'static str {
        match self {
            Page::Meeting => "meeting",
            Page::Remedies => "remedies",
            Page::Step(step) => STEPS[step].id,
            Page::Puzzle(puzzle) => PUZZLES[puzzle].id,
            Page::Quiz => "quiz",
            Page::Ending => "ending",
        }
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|page| page.id() == id)
    }

    pub fn chapter(self) -> Chapter {
        match self {
            Page::Meeting | Page::Remedies => Chapter::Meeting,
            Page::Step(_) => Chapter::Agents,
            Page::Puzzle(_) => Chapter::Puzzles,
            Page::Quiz | Page::Ending => Chapter::Ending,
        }
    }
}

/// The whole lesson, or the chapters that were set as homework. It always has the ending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Course {
    pub homework: Option<Vec<Chapter>>,
}

impl Course {
    pub const OPTIONAL: [Chapter; 3] = [Chapter::Meeting, Chapter::Agents, Chapter::Puzzles];

    pub fn read(link: &Fragment) -> (Self, Problems) {
        let mut values = Values::of(link);
        let homework = link.get("homework").map(|_| values.choices("homework").unwrap_or(Chapter::ALL.to_vec()));
        (Self { homework }, values.problems)
    }

    pub fn has(&self, chapter: Chapter) -> bool {
        chapter == Chapter::Ending || self.homework.as_ref().is_none_or(|chapters| chapters.contains(&chapter))
    }

    pub fn pages(&self) -> impl Iterator<Item = Page> {
        Page::all().filter(|page| self.has(page.chapter()))
    }

    pub fn after(&self, page: Page) -> Option<Page> {
        Page::all().skip_while(|other| *other != page).skip(1).find(|page| self.has(page.chapter()))
    }

    /// With no page, the link opens wherever its learner has got to.
    pub fn link(&self, page: Option<Page>) -> Fragment {
        let link = Fragment::new(View::Learn).with_unless(
            "homework",
            ids(self.homework.as_deref().unwrap_or_default()),
            String::new(),
        );
        link.with_unless("step", page.map_or("", Page::id), "")
    }
}
