//! One idea a step. The learner predicts or acts first, and gets the explanation after.

use engine::{Pattern, Policy, Settings, memory::TagMode};

use super::scene::LessonScene;
use crate::shared::links::fragment::PagePart;

pub struct LessonStep {
    pub id: &'static str,
    pub start: LessonScene,
    /// The only parts of the Play view that it shows.
    pub parts: &'static [PagePart],
    pub task: Task,
}

pub enum Task {
    /// Choose an option from one agent's facts.
    Choose,
    /// Pick one of three predictions. The board then changes to show what happens.
    Predict { right: usize, then: LessonScene },
    /// Change the board until the test holds for its settings and margin. The control stands beside the question.
    Act { control: Option<PagePart>, is_done: fn(&Settings, i32) -> bool },
}

pub const QUIET_DISCLOSURE: u8 = 30;
const CLASSIC: LessonScene = LessonScene::new(Pattern::Psp, Policy::RAREST);

pub const STEPS: [LessonStep; 8] = [
    LessonStep {
        id: "alone",
        start: LessonScene::new(Pattern::Psp, Policy::EVERYTHING),
        parts: &[],
        task: Task::Choose,
    },
    LessonStep {
        id: "short",
        start: LessonScene::new(Pattern::Psp, Policy::FIRST),
        parts: &[PagePart::Memory, PagePart::Decision],
        task: Task::Act { control: Some(PagePart::Policy), is_done: |settings, _| settings.policy == Policy::RAREST },
    },
    LessonStep {
        id: "owners",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Switches],
        task: Task::Predict { right: 2, then: LessonScene::new(Pattern::Spp, Policy::RAREST) },
    },
    LessonStep {
        id: "relevance",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Policy],
        task: Task::Predict { right: 2, then: LessonScene::new(Pattern::Psp, Policy::RELEVANT) },
    },
    LessonStep {
        id: "margin",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Switches],
        task: Task::Act { control: None, is_done: |_, margin| margin <= 2 },
    },
    LessonStep {
        id: "tags",
        start: LessonScene::new(Pattern::Psp, Policy::EVERYTHING),
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Switches],
        task: Task::Act { control: Some(PagePart::Tags), is_done: |settings, _| settings.tags == TagMode::Hidden },
    },
    LessonStep {
        id: "silence",
        start: CLASSIC,
        parts: &[PagePart::Memory, PagePart::Decision, PagePart::Discussion],
        task: Task::Act {
            control: Some(PagePart::Disclosure),
            is_done: |settings, _| settings.disclosure <= QUIET_DISCLOSURE,
        },
    },
    LessonStep {
        id: "balance",
        start: LessonScene::new(Pattern::Spp, Policy::RAREST),
        parts: &[
            PagePart::Memory,
            PagePart::Decision,
            PagePart::Policy,
            PagePart::Tags,
            PagePart::Switches,
            PagePart::Matrix,
        ],
        task: Task::Predict { right: 2, then: LessonScene::new(Pattern::Spp, Policy::BALANCED) },
    },
];
