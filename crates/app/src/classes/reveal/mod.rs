//! The reveal, as slides: the facts seat by seat, then the class's results, then what it all means.

mod facts;
mod results;

use super::class::Class;
use crate::{
    shared::report::{Body, Slide},
    t,
};

pub fn slides(class: &Class, round: usize) -> Vec<Slide> {
    let own = &class.header.seating.rounds[round];
    let results = class.results(round);
    let points = |title: String, points: Vec<String>| Slide {
        title,
        role: None,
        body: Body::Points(points),
        note: String::new(),
    };
    let mut slides = facts::slides(&own.exercise, &results);
    slides.extend(results::choices(own, &results));
    match own.remedy {
        Some(remedy) => {
            slides.push(results::side_by_side(class, remedy, &results));
            let questions = vec![t!("reveal.again-1"), t!("reveal.again-2"), t!("reveal.again-3")];
            slides.push(points(t!("reveal.questions"), questions));
        }
        None => {
            slides.extend(results::mentions(&results));
            slides.push(results::published(own, &results));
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
    slides
}
