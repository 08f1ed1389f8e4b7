//! The slides on which each seat's facts drop in, and the lead changes hands.

use engine::{Holders, Scores};

use crate::{
    classes::{
        exercises::Exercise,
        groups::GroupCondition,
        results::summary::{GroupResult, sum},
    },
    shared::report::{Body, Card, Column, Counter, Slide, figures::rate},
    t,
};

/// More than this under one option could not be read from the back row.
const MOST_WRITTEN: usize = 5;

pub(crate) fn slides(exercise: &Exercise, results: &[GroupResult]) -> Vec<Slide> {
    let holders = exercise.holders();
    let roles = exercise.roles.len();
    let template = &exercise.template;
    // Slide 0 has what everyone knew, and each other fact comes with its first holder.
    let arrival =
        |held: &Holders| if held.count() == roles { Some(0) } else { held.agents().next().map(|role| role + 1) };
    let arrivals: Vec<Option<usize>> = holders.iter().map(arrival).collect();
    let slide = |step: usize, page: usize, columns: Vec<Column>| {
        let role = step.checked_sub(1).filter(|&role| role < roles);
        let is_alone = (0..holders.len()).all(|fact| arrivals[fact] != Some(step) || holders[fact].count() == 1);
        let title = match (step, role) {
            (0, _) if page == 0 => t!("reveal.everyone"),
            (0, _) => t!("reveal.everyone-more"),
            (_, Some(role)) if is_alone => t!("reveal.only-you", role = exercise.role_name(role)),
            (_, Some(role)) => t!("reveal.some-of-you", role = exercise.role_name(role)),
            _ if columns[template.correct].leads => t!("reveal.together", option = template.options[template.correct]),
            _ => t!("reveal.intended", option = template.options[template.correct]),
        };
        let has_bars = columns.iter().flat_map(|column| &column.cards).any(|card| card.mentioned.is_some());
        let notes = [
            columns[0].score.map(|_| t!("reveal.score-note")),
            template.has_weights().then(|| t!("reveal.weight-note")),
            has_bars.then(|| t!("reveal.bar-note")),
        ];
        Slide {
            title,
            role,
            body: Body::Facts(columns),
            note: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    };
    let steps = (0..=roles + 1).filter(|&step| step > roles || arrivals.contains(&Some(step)));
    let mut slides = Vec::new();
    for step in steps {
        let pages = paged(columns(exercise, &arrivals, step, results));
        for (page, columns) in pages.into_iter().enumerate() {
            slides.push(slide(step, page, columns));
        }
    }
    slides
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

fn columns(exercise: &Exercise, arrivals: &[Option<usize>], step: usize, results: &[GroupResult]) -> Vec<Column> {
    let template = &exercise.template;
    let mut shown = exercise.order();
    shown.retain(|&fact| arrivals[fact].is_some_and(|arrival| arrival <= step));
    let label = |fact: usize| template.facts[fact].label;
    let is_new = |fact: usize| arrivals[fact] == Some(step);
    let stance = |fact: usize| label(fact).evidence().map(|(_, stance)| stance);
    shown.sort_by_key(|&fact| (arrivals[fact], stance(fact).map_or(0, |stance| -stance.sign())));
    let scores =
        (template.unlabelled() == 0).then(|| Scores::of(template.options.len(), shown.iter().map(|&fact| label(fact))));
    let about = |option: Option<usize>| shown.iter().copied().filter(move |&fact| label(fact).option == option);
    let options = || (0..template.options.len()).map(Some).chain(about(None).next().map(|_| None));
    let is_crowded = options().any(|option| about(option).count() > MOST_WRITTEN);
    let counter = |fact: usize| Counter { stance: stance(fact), weight: label(fact).weight };
    let card = |fact: usize| {
        let split = results.iter().filter(|group| group.condition != GroupCondition::Control);
        let mentioned = rate(sum(split.filter_map(|group| Some([usize::from(group.mentions[fact]?), 1]))));
        Card { text: template.facts[fact].text.clone(), counter: counter(fact), is_new: is_new(fact), mentioned }
    };
    let column = |option: Option<usize>| {
        let (written, counted): (Vec<usize>, Vec<usize>) = about(option).partition(|&fact| is_new(fact) || !is_crowded);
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
