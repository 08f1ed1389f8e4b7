//! The reveal, as slides: the class's vote, the facts and their twists, the answer, and why groups miss it.

mod facts;
mod results;
mod story;

use super::class::Class;
use crate::{
    shared::report::{Body, Slide},
    t,
};

pub fn slides(class: &Class, round: usize) -> Vec<Slide> {
    let own = &class.header.seating.rounds[round];
    let tally = class.tally(round);
    let points = |title: String, points: Vec<String>| Slide::new(title, Body::Points(points), String::new());
    let mut slides = Vec::from_iter(results::choices(own, &tally));
    slides.extend(facts::slides(&own.exercise, &tally.groups));
    match own.remedy {
        Some(remedy) => {
            slides.push(results::side_by_side(class, remedy, &tally));
            let questions = vec![t!("reveal.again-1"), t!("reveal.again-2"), t!("reveal.again-3")];
            slides.push(points(t!("reveal.questions"), questions));
        }
        None => {
            slides.extend(results::mentions(&tally));
            slides.push(results::published(own, &tally));
            let meaning = vec![t!("reveal.meaning-1"), t!("reveal.meaning-2"), t!("reveal.meaning-3")];
            if own.is_hidden() != Some(false) {
                slides.push(points(t!("reveal.meaning"), meaning));
            }
            slides.extend([
                points(
                    t!("reveal.questions"),
                    vec![t!("reveal.question-1"), t!("reveal.question-2"), t!("reveal.question-3")],
                ),
                points(
                    t!("debrief.remedies"),
                    vec![t!("debrief.remedy-1"), t!("debrief.remedy-2"), t!("debrief.remedy-3")],
                ),
            ]);
        }
    }
    if class.is_rehearsal {
        slides.iter_mut().for_each(|slide| slide.is_simulated = true);
    }
    slides
}
