//! "Make it yours": a question, its options, and the points for and against each. The answer follows from the points.

use engine::{
    AGENTS, Choice, FACTS, Fact, Label, OPTIONS, Scores, Stance, Template, TemplateText, mentions, same_name,
};
use serde::{Deserialize, Serialize};

use super::{
    names::typed_names,
    pasted_list::stray_line,
    points::{Point, Points},
};
use crate::{
    shared::text::{Sentence, list},
    t,
    templates::template_file::{agents_up_to, slug},
};

/// No other template's id starts like this, since an id made from a title has no underscore.
const ID_PREFIX: &str = "yours_";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnDecision {
    pub question: String,
    pub names: String,
    pub options: Vec<OwnOption>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnOption {
    pub name: String,
    /// In the order of [`Stance::ALL`].
    pub sides: [Points; 2],
}

fn repeated(texts: &[String]) -> Option<&String> {
    let is_repeat = |position: &usize| texts[..*position].iter().any(|earlier| same_name(earlier, &texts[*position]));
    (0..texts.len()).find(is_repeat).map(|position| &texts[position])
}

/// Whether a template was made by the form, so that its answer follows from its facts and not from an author's key.
pub fn follows_facts(template: &Template) -> bool {
    template.id.starts_with(ID_PREFIX) && template.unlabelled() == 0
}

/// The option that all the facts favour. None in a tie.
pub(super) fn favourite(template: &Template) -> Option<usize> {
    Scores::of(template.options.len(), template.labels().into_iter()).leader()
}

impl OwnOption {
    fn is_blank(&self) -> bool {
        self.name.trim().is_empty() && self.sides.iter().all(|points| points.each().is_empty())
    }

    fn stray_line(&self) -> Option<&str> {
        self.sides.iter().zip(Stance::ALL).find_map(|(points, &stance)| stray_line(points.text(), stance))
    }

    /// `names` has every option's, in lower case.
    fn facts(&self, option: usize, names: &[String]) -> Vec<Fact> {
        let name = self.name.trim();
        let mut facts = Vec::new();
        for (points, &stance) in self.sides.iter().zip(Stance::ALL) {
            for Point { text, weight } in points.each() {
                // In a memory or a prompt, nothing else would say what the point is about.
                let lower = text.to_lowercase();
                let named = names.iter().filter(|other| !mentions(&lower, other).is_empty());
                let is_named = named.eq([&names[option]]);
                let text = if is_named { text } else { format!("{name}: {text}") };
                facts.push(Fact { text, label: Label { weight, ..Label::relevant(option, stance) }, holders: None });
            }
        }
        facts
    }
}

impl Default for OwnDecision {
    fn default() -> Self {
        Self { question: String::new(), names: String::new(), options: vec![OwnOption::default(); *OPTIONS.start()] }
    }
}

impl OwnDecision {
    pub fn has_points(&self) -> bool {
        self.options.iter().flat_map(|option| &option.sides).any(|points| !points.each().is_empty())
    }

    /// The template, or the first thing that the form still needs.
    pub fn template(&self) -> Result<Template, String> {
        let question = self.question.trim();
        if question.is_empty() {
            return Err(t!("yours.no-question"));
        }
        if let Some(problem) = TemplateText::Title.problem(question) {
            return Err(problem.sentence());
        }
        let names = typed_names(&self.names);
        if !names.is_empty() && !AGENTS.contains(&names.len()) {
            return Err(t!("yours.name-count", least = AGENTS.start(), most = AGENTS.end()));
        }
        if let Some(twice) = repeated(&names) {
            return Err(t!("yours.twice", text = twice));
        }
        if let Some(nameless) = self.options.iter().position(|own| !own.is_blank() && own.name.trim().is_empty()) {
            return Err(t!("yours.no-name", number = nameless + 1));
        }
        let options: Vec<&OwnOption> = self.options.iter().filter(|own| !own.is_blank()).collect();
        if options.len() < *OPTIONS.start() {
            return Err(t!("yours.one-option"));
        }
        if let Some((own, line)) = options.iter().find_map(|own| Some((own, own.stray_line()?))) {
            return Err(t!("yours.stray", line = line, option = own.name.trim()));
        }
        let lower_names: Vec<String> = options.iter().map(|own| own.name.trim().to_lowercase()).collect();
        let facts: Vec<Fact> =
            options.iter().enumerate().flat_map(|(option, own)| own.facts(option, &lower_names)).collect();
        if facts.is_empty() {
            return Err(t!("yours.no-points"));
        }

        let texts: Vec<String> = facts.iter().take(*FACTS.end()).map(|fact| fact.text.clone()).collect();
        if let Some(twice) = repeated(&texts) {
            return Err(t!("yours.twice", text = twice));
        }

        let best = Scores::of(options.len(), facts.iter().map(|fact| fact.label)).best();
        let template = Template {
            id: [ID_PREFIX, &slug(question)].concat(),
            title: question.to_owned(),
            task: question.to_owned(),
            criteria: Vec::new(),
            options: options.iter().map(|own| own.name.trim().to_owned()).collect(),
            correct: best[0],
            decoy: None,
            agents: agents_up_to(names.len()),
            names,
            facts,
            model_labelled: false,
        };
        if let Some(problem) = template.problems().first() {
            return Err(problem.sentence());
        }
        if best.len() > 1 {
            let level: Vec<String> = best.iter().map(|&option| template.options[option].clone()).collect();
            return Err(t!("yours.tie", options = list(&level)));
        }
        Ok(template)
    }
}
