//! One idea a step. The reader predicts or acts first, and gets the explanation after.

use engine::{Pattern, Policy, Settings, memory::TagMode};

use crate::shared::links::fragment::PagePart;

pub struct LessonStep {
    pub id: &'static str,
    pub start: (Pattern, Policy),
    /// The only parts of the Play view that it shows.
    pub parts: &'static [PagePart],
    pub task: Task,
}

pub enum Task {
    /// Choose an option from one agent's facts.
    Choose,
    /// Pick one of three predictions. The board then changes to show what happens.
    Predict { right: usize, then: (Pattern, Policy) },
    /// Change the board until the test holds for its settings and margin. The control stands beside the question.
    Act(Option<PagePart>, fn(&Settings, i32) -> bool),
}

pub const QUIET_DISCLOSURE: u8 = 30;
const CLASSIC: (Pattern, Policy) = (Pattern::Psp, Policy::RAREST);

pub const STEPS: [LessonStep; 8] = [
    LessonStep { id: "alone", start: (Pattern::Psp, Policy::EVERYTHING), parts: &[], task: Task::Choose },
    LessonStep {
        id: "short",
        start: (Pattern::Psp, Policy::FIRST),
        parts: &[PagePart::Memory, PagePart::Decision],
        task: Task::Act(Some(PagePart::Policy), |settings, _| settings.policy == Policy::RAREST),
    },
    LessonStep {
        id: "owners",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Switches],
        task: Task::Predict { right: 2, then: (Pattern::Spp, Policy::RAREST) },
    },
    LessonStep {
        id: "relevance",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Policy],
        task: Task::Predict { right: 2, then: (Pattern::Psp, Policy::RELEVANT) },
    },
    LessonStep {
        id: "margin",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Switches],
        task: Task::Act(None, |_, margin| margin <= 2),
    },
    LessonStep {
        id: "tags",
        start: (Pattern::Psp, Policy::EVERYTHING),
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Switches],
        task: Task::Act(Some(PagePart::Tags), |settings, _| settings.tags == TagMode::Hidden),
    },
    LessonStep {
        id: "silence",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Discussion],
        task: Task::Act(Some(PagePart::Disclosure), |settings, _| settings.disclosure <= QUIET_DISCLOSURE),
    },
    LessonStep {
        id: "balance",
        start: (Pattern::Spp, Policy::RAREST),
        parts: &[
            PagePart::Memory,
            PagePart::Decision,
            PagePart::Policy,
            PagePart::Tags,
            PagePart::Switches,
            PagePart::Matrix,
        ],
        task: Task::Predict { right: 2, then: (Pattern::Spp, Policy::BALANCED) },
    },
];
