//! "Make it yours": a question, its options, and the points for and against each. The answer follows from the points.

use engine::{AGENTS, Choice, Fact, Label, OPTIONS, Scores, Stance, Template, TemplateText, mentions};
use serde::{Deserialize, Serialize};

use super::names::typed_names;
use crate::{
    shared::text::{Sentence, list},
    t,
    templates::template_file::{agents_up_to, slug},
};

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

/// What is typed in one box, a point to a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Points {
    text: String,
    /// One for each of [`Points::each`].
    weights: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    pub text: String,
    pub weight: u8,
}

impl Points {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn each(&self) -> Vec<Point> {
        lines(&self.text).zip(&self.weights).map(|(text, &weight)| Point { text: text.to_owned(), weight }).collect()
    }

    /// A weight follows its line when that moves, and stays in its place while the line is being changed.
    pub fn retype(&mut self, text: String) {
        let before = self.each();
        let is_same_length = lines(&text).count() == before.len();
        let weight = |(position, line): (usize, &str)| {
            let in_place = before.get(position).filter(|_| is_same_length);
            let unmoved = in_place.filter(|point| point.text == line);
            let moved = before.iter().find(|point| point.text == line);
            unmoved.or(moved).or(in_place).map_or(1, |point| point.weight)
        };
        self.weights = lines(&text).enumerate().map(weight).collect();
        self.text = text;
    }

    pub fn weigh(&mut self, position: usize, weight: u8) {
        if let Some(own) = self.weights.get_mut(position) {
            *own = weight;
        }
    }
}

/// The lines that say something, without the marks of a pasted list.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let is_mark = |word: &str| {
        let is_number = word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
        is_number || ["-", "–", "—", "*", "•"].contains(&word)
    };
    let unmarked = text.lines().map(str::trim).map(move |line| {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if is_mark(first) { rest.trim() } else { line }
    });
    unmarked.filter(|line| !line.is_empty())
}

impl OwnOption {
    fn is_blank(&self) -> bool {
        self.name.trim().is_empty() && self.sides.iter().all(|points| points.each().is_empty())
    }

    fn facts(&self, option: usize) -> Vec<Fact> {
        let name = self.name.trim();
        let mut facts = Vec::new();
        for (points, &stance) in self.sides.iter().zip(Stance::ALL) {
            for Point { text, weight } in points.each() {
                // In a memory or a prompt, nothing else would say what the point is about.
                let is_named = !mentions(&text.to_lowercase(), &name.to_lowercase()).is_empty();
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
        if let Some(nameless) = self.options.iter().position(|own| !own.is_blank() && own.name.trim().is_empty()) {
            return Err(t!("yours.no-name", number = nameless + 1));
        }
        let options: Vec<&OwnOption> = self.options.iter().filter(|own| !own.is_blank()).collect();
        if options.len() < *OPTIONS.start() {
            return Err(t!("yours.one-option"));
        }
        let facts: Vec<Fact> = options.iter().enumerate().flat_map(|(option, own)| own.facts(option)).collect();
        if facts.is_empty() {
            return Err(t!("yours.no-points"));
        }

        let best = Scores::of(options.len(), facts.iter().map(|fact| fact.label)).best();
        let template = Template {
            // No built-in template's id starts like this.
            id: format!("own-{}", slug(question)),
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
