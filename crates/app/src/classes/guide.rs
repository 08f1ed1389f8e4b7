//! The teacher's guide. The site shows it, and `docs/teaching.md` is its English as Markdown.

use std::sync::Arc;

use engine::Choice;

use super::{exercises::Exercise, form_link::FORM_WORD, key, published::plan, settings::Way};
use crate::{
    shared::{
        report::{Block, Section, Table},
        text::{Named, member},
    },
    t,
};

#[derive(Clone, Debug, PartialEq)]
pub struct GuidePart {
    pub section: Section,
    /// A case's answer and twists, which stay behind a press. It is empty in any other part.
    pub solution: Vec<Block>,
}

/// `cases` are the built-in ones, in the present language.
pub fn guide(cases: &[Arc<Exercise>]) -> Vec<GuidePart> {
    let part = |section: Section| GuidePart { section, solution: Vec::new() };
    let mut parts =
        vec![part(prose(t!("guide.what"), [t!("guide.what-1"), t!("guide.what-2"), t!("class.cases-credit")]))];
    parts.extend(cases.iter().map(|exercise| case(exercise)));
    let sections = [
        prose(t!("guide.groups"), [t!("guide.groups-1"), t!("guide.groups-2"), t!("guide.groups-3")]),
        ways(),
        prose(t!("guide.before"), [t!("guide.before-1"), t!("guide.before-2"), t!("guide.before-3")]),
        plan(None),
        prose(t!("guide.own"), [t!("guide.own-1"), t!("guide.own-2")]),
        prose(t!("guide.live"), [t!("guide.live-1"), t!("guide.live-2"), t!("guide.live-3")]),
        prose(t!("guide.after"), [t!("guide.after-1"), t!("guide.after-2"), t!("guide.after-3"), t!("guide.after-4")]),
        prose(t!("guide.grading"), [t!("guide.grading-1")]),
        readings(),
    ];
    parts.extend(sections.map(part));
    parts
}

fn prose(title: String, paragraphs: impl IntoIterator<Item = String>) -> Section {
    Section { title, blocks: paragraphs.into_iter().map(Block::Text).collect() }
}

fn case(exercise: &Exercise) -> GuidePart {
    let template = &exercise.template;
    let objective = member("case", &[&template.id, ".hint"].concat());
    let answer = Block::Text(t!("key.answer", option = template.options[template.correct]));
    GuidePart {
        section: prose(template.title.clone(), [exercise.story.clone(), objective]),
        solution: [answer].into_iter().chain(key::twists(exercise).map(Block::Table)).collect(),
    }
}

fn ways() -> Section {
    let mut table = Table::new(t!("way.question"), vec![t!("guide.way"), t!("guide.way-needs"), t!("plan.tally")]);
    for way in Way::ALL {
        table.add(vec![way.name(), way.hint(), member("plan", &["tally-", way.id(), ".hint"].concat())]);
    }
    let texts = [t!("guide.ways-1"), t!("form.how", word = FORM_WORD), t!("guide.ways-2")];
    let mut section = prose(t!("way.question"), texts);
    section.blocks.insert(0, Block::Table(table));
    section
}

fn readings() -> Section {
    let mut table = Table::new(t!("guide.readings"), vec![t!("guide.study"), t!("guide.result"), t!("guide.checked")]);
    table.add(vec![t!("guide.stasser"), t!("guide.stasser-result"), t!("guide.stasser-checked")]);
    table.add(vec![t!("guide.gigone"), t!("guide.gigone-result"), t!("guide.gigone-checked")]);
    table.add(vec![t!("guide.lu"), t!("guide.lu-result"), t!("guide.lu-checked")]);
    table.add(vec![t!("guide.imel"), t!("guide.imel-result"), t!("guide.imel-checked")]);
    Section { title: t!("guide.readings"), blocks: vec![Block::Table(table)] }
}
