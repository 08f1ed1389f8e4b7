//! What is wrong with a template, in words.

use engine::{AGENTS, FACTS, OPTIONS, TemplateProblem, TemplateText};
use llm::shorten::excerpt;

use crate::{
    shared::text::{Sentence, number::grouped},
    t,
};

/// Why a title may not be typed.
pub fn title_problem(title: &str) -> Option<String> {
    TemplateText::Title.problem(title).map(|problem| problem.sentence())
}

impl Sentence for TemplateProblem {
    fn sentence(&self) -> String {
        match self {
            Self::AgentCount(count) => {
                t!("template.agents", count = count, least = AGENTS.start(), most = AGENTS.end())
            }
            Self::OptionCount(count) => {
                t!("template.options", count = count, least = OPTIONS.start(), most = OPTIONS.end())
            }
            Self::FactCount(count) => t!("template.facts", count = count, least = FACTS.start(), most = FACTS.end()),
            Self::SameOption(name) => t!("template.same-option", name = excerpt(name, 60)),
            Self::DecoyIsCorrect => t!("template.decoy-is-correct"),
            Self::Empty(text) => t!("template.empty", what = name_of(*text)),
            Self::TooLong { text, characters } => {
                let limit = grouped(text.most_characters());
                t!("template.too-long", what = name_of(*text), count = grouped(*characters), limit = limit)
            }
        }
    }
}

fn name_of(text: TemplateText) -> String {
    match text {
        TemplateText::Title => t!("editor.title"),
        TemplateText::Task => t!("template.the-task"),
        TemplateText::Option(index) => t!("template.option", number = index + 1),
        TemplateText::Fact(index) => t!("template.fact", number = index + 1),
    }
}
