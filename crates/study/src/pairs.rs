//! Two conditions, from one study or from two, on the trials that they have in common.

use engine::{Pace, Pattern};

use crate::{
    analysis::Results,
    bootstrap::{Estimate, RELIABLE_TEMPLATES, Sample, bootstrap},
    layout_range::LayoutRange,
    outcome::Outcome,
    plan::Trial,
    statistics::Mean,
};

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub results: Results<'a>,
    pub condition: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Each side's accuracy on the same templates.
    pub accuracy: [f64; 2],
    /// The second minus the first.
    pub estimate: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InLayout {
    pub layout: Pattern,
    pub difference: Option<Difference>,
}

/// The two sides, each in its own worst layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtWorst {
    pub layouts: [Pattern; 2],
    pub difference: Difference,
}

/// Every array of two has the first side's value, then the second's.
#[derive(Clone, Debug, PartialEq)]
pub struct Paired {
    /// The trials with one template, word for word, one layout and one seed, where both sides have an answer.
    pub pairs: Vec<[usize; 2]>,
    /// The number of such pairs if nothing were missing or pending.
    pub possible: usize,
    pub layouts: Vec<InLayout>,
    pub mean: Option<Difference>,
    pub worst: Option<AtWorst>,
    /// The pairs in which one side is right and the other is not.
    pub flips: Vec<[usize; 2]>,
}

/// For each template that has one, the accuracy of each side.
type Column = Vec<Option<[f64; 2]>>;

/// A simulated decider counts as right where it more likely is than not.
pub fn is_right(outcome: &Outcome) -> bool {
    outcome.accuracy().is_some_and(|accuracy| accuracy > 0.5)
}

impl Paired {
    pub async fn of(sides: [Side<'_>; 2], pace: &dyn Pace) -> Self {
        let [first, second] = sides.map(|side| side.results.plan);
        let templates = common(&first.cases, &second.cases, |first, second| first.template == second.template);
        let layouts = common(&first.design.layouts, &second.design.layouts, PartialEq::eq);
        let seeds = common(&first.design.seeds, &second.design.seeds, PartialEq::eq);
        let outcomes = |pair: [usize; 2]| [0, 1].map(|side| &sides[side].results.outcomes[pair[side]]);

        let mut pairs = Vec::new();
        let mut possible = 0;
        let mut columns = vec![Column::new(); layouts.len()];
        let mut answerable = 0;
        for template in &templates {
            let before = possible;
            for (layout, column) in layouts.iter().zip(&mut columns) {
                let mut means = [Mean::default(); 2];
                for seed in &seeds {
                    let pair = [0, 1].map(|side| {
                        let Side { results, condition } = sides[side];
                        results.plan.number(Trial {
                            template: template[side],
                            layout: layout[side],
                            seed: seed[side],
                            condition,
                        })
                    });
                    let accuracies = outcomes(pair).map(Outcome::accuracy);
                    if outcomes(pair).iter().all(|outcome| outcome.is_open() || outcome.chances.is_some()) {
                        possible += 1;
                    }
                    if !accuracies.contains(&None) {
                        means[0].add(accuracies[0]);
                        means[1].add(accuracies[1]);
                        pairs.push(pair);
                    }
                }
                column.push(means[0].value().zip(means[1].value()).map(Into::into));
            }
            if possible > before {
                answerable += 1;
            }
            pace.yield_now(0.0).await;
        }

        let least = if pairs.len() == possible { 1 } else { answerable.min(RELIABLE_TEMPLATES) };
        let lowest = |side: usize| {
            let accuracies: Vec<Option<f64>> =
                columns.iter().map(|column| Some(accuracy(column, least)?[side])).collect();
            LayoutRange::of_all(&accuracies).map(|range| range.worst.layout)
        };
        let worst = lowest(0).zip(lowest(1)).map(<[usize; 2]>::from);
        let each_template = |of: &dyn Fn(usize) -> Option<[f64; 2]>| (0..templates.len()).map(of).collect::<Column>();
        let mean = each_template(&|template| {
            accuracy(&columns.iter().map(|column| column[template]).collect(), columns.len())
        });
        let at_worst =
            each_template(&|template| Some([columns[worst?[0]][template]?[0], columns[worst?[1]][template]?[1]]));
        columns.extend([mean, at_worst]);

        let sample =
            |column: &Column| column.iter().flatten().map(|[first, second]| second - first).collect::<Sample>();
        let estimates = bootstrap(&columns.iter().map(sample).collect::<Vec<_>>(), pace).await;
        let difference = |column: usize| {
            Some(Difference { accuracy: accuracy(&columns[column], least)?, estimate: estimates[column]? })
        };
        let pattern = |layout: usize| first.design.layouts[layouts[layout][0]];
        let has_flipped = |pair: &[usize; 2]| matches!(outcomes(*pair).map(is_right), [true, false] | [false, true]);
        Self {
            layouts: (0..layouts.len())
                .map(|layout| InLayout { layout: pattern(layout), difference: difference(layout) })
                .collect(),
            mean: difference(layouts.len()),
            worst: worst.and_then(|worst| {
                Some(AtWorst { layouts: worst.map(pattern), difference: difference(layouts.len() + 1)? })
            }),
            flips: pairs.iter().copied().filter(has_flipped).collect(),
            pairs,
            possible,
        }
    }
}

/// Each side's mean, if at least so many values are there.
fn accuracy(column: &Column, least: usize) -> Option<[f64; 2]> {
    let mean = |side: usize| Mean::of(&mut column.iter().map(|pair| Some((*pair)?[side])));
    mean(0).zip(mean(1)).filter(|_| column.iter().flatten().count() >= least).map(Into::into)
}

/// The positions of the items that are in both lists. None is matched twice.
fn common<T>(first: &[T], second: &[T], is_same: impl Fn(&T, &T) -> bool) -> Vec<[usize; 2]> {
    let mut unmatched: Vec<usize> = (0..second.len()).collect();
    let matched = |(position, item): (usize, &T)| {
        let found = unmatched.iter().position(|&other| is_same(item, &second[other]))?;
        Some([position, unmatched.remove(found)])
    };
    first.iter().enumerate().filter_map(matched).collect()
}
