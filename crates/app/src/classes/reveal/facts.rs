//! The slides on which the facts drop in, and the lead changes hands.

use engine::{Holders, Scores};

use super::story;
use crate::{
    classes::{
        exercises::{Exercise, ToldTwist},
        results::summary::{GroupResult, mention_rate},
    },
    shared::report::{Body, Card, Column, Counter, Slide},
    t,
};

/// More than this under one option could not be read from the back row.
const MOST_WRITTEN: usize = 5;

/// When a fact is first shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Everyone,
    /// In an exercise with no twists, each fact comes with its first holder.
    Role(usize),
    Twists,
    /// Whatever no twist has used.
    Rest,
    Answer,
}

struct Unveiling<'a> {
    exercise: &'a Exercise,
    results: &'a [GroupResult],
    /// By fact. None for one that nobody holds.
    arrivals: Vec<Option<Step>>,
}

pub(super) fn slides(exercise: &Exercise, results: &[GroupResult]) -> Vec<Slide> {
    let twists = exercise.told_twists();
    let arrival = |(fact, held): (usize, Holders)| match held.agents().next()? {
        _ if held.count() == exercise.roles.len() => Some(Step::Everyone),
        role if twists.is_empty() => Some(Step::Role(role)),
        _ if twists.iter().any(|twist| twist.facts.contains(&fact)) => Some(Step::Twists),
        _ => Some(Step::Rest),
    };
    let arrivals = exercise.holders().into_iter().enumerate().map(arrival).collect();
    let unveiling = Unveiling { exercise, results, arrivals };
    let mut slides = Vec::new();
    if twists.is_empty() {
        let roles = (0..exercise.roles.len()).map(Step::Role);
        slides.extend([Step::Everyone].into_iter().chain(roles).flat_map(|step| unveiling.pages(step)));
    } else {
        slides.extend(unveiling.beliefs(&twists));
        slides.extend(twists.iter().map(|twist| story::slide(exercise, twist, results)));
        slides.extend(unveiling.rest());
    }
    slides.extend(unveiling.pages(Step::Answer));
    slides
}

impl Unveiling<'_> {
    fn pages(&self, step: Step) -> Vec<Slide> {
        let has_news = step == Step::Answer || self.arrivals.contains(&Some(step));
        let pages = if has_news { paged(self.columns(step)) } else { Vec::new() };
        pages.into_iter().enumerate().map(|(page, columns)| self.slide(step, page, columns)).collect()
    }

    /// What everyone knew, on one slide. The facts that a twist will undo are sure of a place on it.
    fn beliefs(&self, twists: &[ToldTwist]) -> Option<Slide> {
        let facts = &self.exercise.template.facts;
        let is_undone =
            |card: &Card| twists.iter().flat_map(|twist| &twist.undoes).any(|&fact| facts[fact].text == card.text);
        let mut columns = self.columns(Step::Everyone);
        for column in &mut columns {
            // The other places are filled from both ends, so that facts for and against both show.
            let mut cards: Vec<(usize, Card)> = std::mem::take(&mut column.cards).into_iter().enumerate().collect();
            let total = cards.len();
            cards.sort_by_key(|(place, card)| (!is_undone(card), (*place).min(total - 1 - place)));
            let mut left_out = cards.split_off(total.min(MOST_WRITTEN));
            cards.sort_by_key(|(place, _)| *place);
            left_out.sort_by_key(|(place, _)| *place);
            column.cards = cards.into_iter().map(|(_, card)| card).collect();
            column.counters.extend(left_out.into_iter().map(|(_, card)| card.counter));
        }
        self.arrivals.contains(&Some(Step::Everyone)).then(|| self.slide(Step::Everyone, 0, columns))
    }

    /// The facts that no twist has used. They come with no score, which would give the answer a slide too soon.
    fn rest(&self) -> Vec<Slide> {
        let bare = |mut column: Column| {
            column.cards.retain(|card| card.is_new);
            (!column.cards.is_empty()).then(|| Column { score: None, leads: false, counters: Vec::new(), ..column })
        };
        let pages =
            paged(self.columns(Step::Rest)).into_iter().map(|page| Vec::from_iter(page.into_iter().filter_map(bare)));
        pages.filter(|columns| !columns.is_empty()).map(|columns| self.slide(Step::Rest, 0, columns)).collect()
    }

    fn slide(&self, step: Step, page: usize, columns: Vec<Column>) -> Slide {
        let template = &self.exercise.template;
        let answer = &template.options[template.correct];
        let holders = self.exercise.holders();
        let is_alone = (0..holders.len()).all(|fact| self.arrivals[fact] != Some(step) || holders[fact].count() == 1);
        let title = match step {
            Step::Everyone if page == 0 => t!("reveal.everyone"),
            Step::Everyone => t!("reveal.everyone-more"),
            Step::Role(role) if is_alone => t!("reveal.only-you", role = self.exercise.role_name(role)),
            Step::Role(role) => t!("reveal.some-of-you", role = self.exercise.role_name(role)),
            Step::Twists | Step::Rest => t!("reveal.rest"),
            Step::Answer if columns[template.correct].leads => t!("reveal.together", option = answer),
            Step::Answer => t!("reveal.intended", option = answer),
        };
        let has_bars = columns.iter().flat_map(|column| &column.cards).any(|card| card.mentioned.is_some());
        let notes = [
            columns[0].score.map(|_| t!("reveal.score-note")),
            template.has_weights().then(|| t!("reveal.weight-note")),
            has_bars.then(|| t!("reveal.bar-note")),
        ];
        let note = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let role = if let Step::Role(role) = step { Some(role) } else { None };
        Slide { role, ..Slide::new(title, Body::Facts(columns), note) }
    }

    fn columns(&self, step: Step) -> Vec<Column> {
        let Self { exercise, results, arrivals } = self;
        let template = &exercise.template;
        let mut shown = exercise.order();
        shown.retain(|&fact| arrivals[fact].is_some_and(|arrival| arrival <= step));
        let label = |fact: usize| template.facts[fact].label;
        let is_new = |fact: usize| arrivals[fact] == Some(step);
        let stance = |fact: usize| label(fact).evidence().map(|(_, stance)| stance);
        shown.sort_by_key(|&fact| (arrivals[fact], stance(fact).map_or(0, |stance| -stance.sign())));
        let scores = (template.unlabelled() == 0)
            .then(|| Scores::of(template.options.len(), shown.iter().map(|&fact| label(fact))));
        let about = |option: Option<usize>| shown.iter().copied().filter(move |&fact| label(fact).option == option);
        let options = || (0..template.options.len()).map(Some).chain(about(None).next().map(|_| None));
        let is_crowded = options().any(|option| about(option).count() > MOST_WRITTEN);
        let counter = |fact: usize| Counter { stance: stance(fact), weight: label(fact).weight };
        let card = |fact: usize| Card {
            text: template.facts[fact].text.clone(),
            counter: counter(fact),
            is_new: is_new(fact),
            mentioned: mention_rate(results, fact),
        };
        let column = |option: Option<usize>| {
            let (written, counted): (Vec<usize>, Vec<usize>) =
                about(option).partition(|&fact| is_new(fact) || !is_crowded);
            Column {
                name: option.map_or_else(|| t!("sheet.other-facts"), |option| template.options[option].clone()),
                score: scores.zip(option).map(|(scores, option)| scores.each()[option]),
                leads: option.is_some() && scores.and_then(|scores| scores.leader()) == option,
                counters: counted.into_iter().map(counter).collect(),
                cards: written.into_iter().map(card).collect(),
            }
        };
        options().map(column).collect()
    }
}

/// Spreads too many cards over several slides. Each has the whole score, and counters for the cards that it lacks.
fn paged(columns: Vec<Column>) -> Vec<Vec<Column>> {
    let pages = columns.iter().map(|column| column.cards.len().div_ceil(MOST_WRITTEN)).max().unwrap_or(0).max(1);
    let part = |column: &Column, page: usize| {
        let mut column = column.clone();
        let each = column.cards.len().div_ceil(pages);
        let start = (page * each).min(column.cards.len());
        let end = (start + each).min(column.cards.len());
        let own: Vec<Card> = column.cards.drain(start..end).collect();
        column.counters.extend(column.cards.iter().map(|card| card.counter));
        column.counters.sort_by_key(|counter| counter.stance.map_or(0, |stance| -stance.sign()));
        Column { cards: own, ..column }
    };
    (0..pages).map(|page| columns.iter().map(|column| part(column, page)).collect()).collect()
}
