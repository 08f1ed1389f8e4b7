//! One idea a step. The reader predicts or acts first, and gets the explanation after.

use crate::{
    engine::{layout::Pattern, memory::TagMode, policy::Policy, trial::Settings},
    formats::fragment::Part,
};

pub struct Step {
    pub id: &'static str,
    pub start: (Pattern, Policy),
    /// The only parts of the Play view that it shows.
    pub parts: &'static [Part],
    pub task: Task,
}

pub enum Task {
    /// Choose an option from one agent's facts.
    Choose,
    /// Pick one of three predictions. The board then changes to show what happens.
    Predict { right: usize, then: (Pattern, Policy) },
    /// Change the board until the test holds for its settings and margin. The control stands beside the question.
    Act(Option<Part>, fn(&Settings, i32) -> bool),
}

pub const QUIET_DISCLOSURE: u8 = 30;
const CLASSIC: (Pattern, Policy) = (Pattern::Psp, Policy::RAREST);

pub const STEPS: [Step; 8] = [
    Step { id: "alone", start: (Pattern::Psp, Policy::EVERYTHING), parts: &[], task: Task::Choose },
    Step {
        id: "short",
        start: (Pattern::Psp, Policy::FIRST),
        parts: &[Part::Memory, Part::Decision],
        task: Task::Act(Some(Part::Policy), |settings, _| settings.policy == Policy::RAREST),
    },
    Step {
        id: "owners",
        start: CLASSIC,
        parts: &[Part::Memory, Part::Decision, Part::Switches],
        task: Task::Predict { right: 2, then: (Pattern::Spp, Policy::RAREST) },
    },
    Step {
        id: "relevance",
        start: CLASSIC,
        parts: &[Part::Memory, Part::Decision, Part::Policy],
        task: Task::Predict { right: 2, then: (Pattern::Psp, Policy::RELEVANT) },
    },
    Step {
        id: "margin",
        start: CLASSIC,
        parts: &[Part::Memory, Part::Decision, Part::Switches],
        task: Task::Act(None, |_, margin| margin <= 2),
    },
    Step {
        id: "tags",
        start: (Pattern::Psp, Policy::EVERYTHING),
        parts: &[Part::Memory, Part::Decision, Part::Switches],
        task: Task::Act(Some(Part::Tags), |settings, _| settings.tags == TagMode::Hidden),
    },
    Step {
        id: "silence",
        start: CLASSIC,
        parts: &[Part::Memory, Part::Decision, Part::Discussion],
        task: Task::Act(Some(Part::Disclosure), |settings, _| settings.disclosure <= QUIET_DISCLOSURE),
    },
    Step {
        id: "balance",
        start: (Pattern::Spp, Policy::RAREST),
        parts: &[Part::Memory, Part::Decision, Part::Policy, Part::Tags, Part::Switches, Part::Matrix],
        task: Task::Predict { right: 2, then: (Pattern::Spp, Policy::BALANCED) },
    },
];
