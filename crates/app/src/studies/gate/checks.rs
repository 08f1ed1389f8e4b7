//! Each of the gate's checks.

use study::{MeanDifference, Ranged};

use super::{
    baseline::Baseline,
    findings::{GateCheck, GateStanding, Measure, Obstacle},
};
use crate::{memories::trace::Disclosure, shared::report::TrialSet, studies::Study};

/// A smaller difference is rounding, as in a CSV's six places.
const ROUNDING: f64 = 1e-6;

/// A trial's accuracy.
#[derive(Clone, Copy)]
struct Scored {
    trial: usize,
    accuracy: Ranged<f64>,
}

/// The trials of one layout.
struct InLayout {
    trials: Vec<Scored>,
    accuracy: Ranged<f64>,
}

impl GateStanding {
    fn at_least(figure: Ranged<f64>, least: f64) -> Self {
        if figure.high < least - ROUNDING {
            Self::Failed
        } else if figure.low < least - ROUNDING {
            Self::Unsure
        } else {
            Self::Passed
        }
    }

    fn at_most(figure: Ranged<f64>, most: f64) -> Self {
        Self::at_least(Ranged::exactly(most).minus(figure), 0.0)
    }
}

impl GateCheck {
    /// `trials` each have a figure, and the lowest is the worst.
    fn new(measure: Measure, standing: GateStanding, mut trials: Vec<(usize, f64)>) -> Self {
        trials.retain(|_| standing != GateStanding::Passed);
        trials.sort_by(|first, second| first.1.total_cmp(&second.1));
        Self { measure, standing, trials: trials.into_iter().map(|(trial, _)| trial).collect() }
    }

    /// For a limit on every trial. One sure failure fails it, however the others turn out.
    fn of_each(measure: Measure, trials: &[(usize, Ranged<f64>)], least: f64) -> Self {
        let standing_of = |figure: Ranged<f64>| GateStanding::at_least(figure, least);
        let standing = trials.iter().map(|&(_, figure)| standing_of(figure)).max().unwrap_or(GateStanding::Passed);
        let worst = trials.iter().filter(|&&(_, figure)| standing_of(figure) == standing);
        Self::new(measure, standing, worst.map(|&(trial, figure)| (trial, figure.likeliest)).collect())
    }
}

pub(super) fn margin(study: &Study, least: i32) -> Result<GateCheck, Obstacle> {
    let margin = |trial: usize| {
        let margin = study.trace(trial).last().and_then(|evidence| evidence.margin).ok_or(Obstacle::NoText(trial))?;
        Ok((trial, margin.map(|&margin| f64::from(margin))))
    };
    let margins: Vec<_> = study.tested().map(|(trial, _)| margin(trial)).collect::<Result<_, _>>()?;
    Ok(GateCheck::of_each(Measure::Margin { least, all: margins.len() }, &margins, least.into()))
}

pub(super) fn overrun(study: &Study, most: f64) -> GateCheck {
    let mut room = Vec::new();
    for (trial, size) in study.tested().filter_map(|(trial, outcome)| Some((trial, outcome.spending?))) {
        let Some(budget) = size.budget else { continue };
        let allowed = f64::from(budget) * (1.0 + most / 100.0);
        room.push((trial, Ranged::exactly(allowed - f64::from(size.used))));
    }
    GateCheck::of_each(Measure::Overrun { most, all: room.len() }, &room, 0.0)
}

pub(super) fn accuracy(study: &Study, condition: usize, least: f64) -> Result<GateCheck, Obstacle> {
    let layouts = by_layout(study, condition)?;
    let accuracy = extreme(&layouts, f64::min);
    let layout = study.plan.design.layouts[position_of(accuracy, &layouts)];
    let standing = GateStanding::at_least(accuracy, least / 100.0);
    let failing = layouts.iter().filter(|own| GateStanding::at_least(own.accuracy, least / 100.0) == standing);
    let low = failing.flat_map(|own| below(&own.trials, least / 100.0)).collect();
    Ok(GateCheck::new(Measure::Accuracy { condition, least, layout, accuracy }, standing, low))
}

pub(super) fn spread(study: &Study, condition: usize, most: f64) -> Result<GateCheck, Obstacle> {
    let layouts = by_layout(study, condition)?;
    let best = extreme(&layouts, f64::max);
    let worst = extreme(&layouts, f64::min);
    let spread = best.minus(worst).map(|gap| gap.max(0.0));
    let low = below(&layouts[position_of(worst, &layouts)].trials, best.likeliest).collect();
    Ok(GateCheck::new(Measure::Spread { condition, most, spread }, GateStanding::at_most(spread, most / 100.0), low))
}

pub(super) fn disclosure(study: &Study, condition: usize, least: f64) -> Result<GateCheck, Obstacle> {
    let mut said = Vec::new();
    let mut held = 0;
    let mut quiet = Vec::new();
    for trial in (TrialSet { condition, layout: None, template: None }).trials(&study.plan) {
        let trace = study.trace(trial);
        let is_known = |own: &Disclosure| own.unsaid.is_empty() || !trace.unread.has_messages;
        let own = trace.disclosure.filter(is_known).ok_or(Obstacle::NoMessages(trial))?;
        said.push(own.said.map(|&count| count as f64));
        held += own.held;
        if own.said.low < own.held {
            quiet.push((trial, own.said.likeliest as f64 - own.held as f64));
        }
    }
    if held == 0 {
        return Err(Obstacle::NoPrivateFacts);
    }
    let share = Ranged::combined(&said, |counts| counts.iter().sum::<f64>() / held as f64);
    Ok(GateCheck::new(
        Measure::Disclosure { condition, least, share },
        GateStanding::at_least(share, least / 100.0),
        quiet,
    ))
}

/// It fails if the whole interval of the change is below zero.
pub(super) fn against(baseline: &Baseline, study: &Study, condition: usize) -> Result<GateCheck, Obstacle> {
    let mut differences = Vec::new();
    let mut worse = Vec::new();
    for (trial, earlier) in baseline.pairs(&study.plan, condition) {
        let now = scored(study, trial)?.accuracy;
        // The same estimate twice is the same text, whose doubts cancel out.
        let is_same = now.each().iter().zip(earlier.each()).all(|(now, earlier)| (now - earlier).abs() < ROUNDING);
        let difference = if is_same { Ranged::default() } else { now.minus(earlier) };
        if difference.low < 0.0 {
            worse.push((trial, difference.likeliest));
        }
        differences.push(difference);
    }
    let change = MeanDifference::of(&differences.iter().map(|difference| difference.likeliest).collect::<Vec<_>>());
    let top = Ranged::combined(&differences, |differences| MeanDifference::of(&differences).interval[1]);
    let measure = Measure::Baseline { condition, change, pairs: differences.len(), all: study.plan.meetings() };
    Ok(GateCheck::new(measure, GateStanding::at_least(top, 0.0), worse))
}

/// The simulated decider gives a task with no labels no accuracy.
fn scored(study: &Study, trial: usize) -> Result<Scored, Obstacle> {
    let accuracy = study.report().results.outcomes[trial].accuracies();
    accuracy.map(|accuracy| Scored { trial, accuracy }).ok_or(Obstacle::Unlabelled(study.plan.trial(trial).template))
}

fn by_layout(study: &Study, condition: usize) -> Result<Vec<InLayout>, Obstacle> {
    let in_layout = |layout: usize| {
        let numbers = TrialSet { condition, layout: Some(layout), template: None }.trials(&study.plan);
        let trials: Vec<Scored> = numbers.map(|trial| scored(study, trial)).collect::<Result<_, _>>()?;
        let each: Vec<Ranged<f64>> = trials.iter().map(|scored| scored.accuracy).collect();
        let accuracy = Ranged::combined(&each, |all| all.iter().sum::<f64>() / all.len() as f64);
        Ok(InLayout { trials, accuracy })
    };
    (0..study.plan.design.layouts.len()).map(in_layout).collect()
}

fn extreme(layouts: &[InLayout], further: fn(f64, f64) -> f64) -> Ranged<f64> {
    let each: Vec<Ranged<f64>> = layouts.iter().map(|layout| layout.accuracy).collect();
    Ranged::combined(&each, |all| all.into_iter().reduce(further).unwrap_or_default())
}

fn position_of(accuracy: Ranged<f64>, layouts: &[InLayout]) -> usize {
    layouts.iter().position(|layout| layout.accuracy.likeliest == accuracy.likeliest).unwrap_or_default()
}

fn below(trials: &[Scored], least: f64) -> impl Iterator<Item = (usize, f64)> {
    let low = trials.iter().filter(move |scored| scored.accuracy.low < least);
    low.map(|scored| (scored.trial, scored.accuracy.likeliest))
}
