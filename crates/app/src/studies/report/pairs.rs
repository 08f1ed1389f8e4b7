//! A paired comparison as a report.

use engine::Pattern;
use study::{AtWorst, Difference, Estimate, Leeway, Mean, Outcome, Paired, RELIABLE_TEMPLATES, Side, is_right};

use super::grades;
use crate::{
    shared::{
        report::{
            Block, Cell, Section, Table,
            figures::{judged, layout_name, points, signed_points},
            resting_on,
        },
        text::{
            Named, list,
            number::{decimal, grouped, percent},
        },
    },
    t,
};

/// One side, as the report names it.
pub(crate) struct Party<'a> {
    pub side: Side<'a>,
    /// Its decider, policy, budget and tag mode.
    pub name: String,
    pub is_simulated: bool,
    pub spent: Spent,
}

/// What a real model spent on the paired trials, in words.
#[derive(Clone, Default)]
pub(crate) struct Spent {
    pub calls: Option<String>,
    pub tokens_in: Option<String>,
    pub tokens_out: Option<String>,
    pub cost: Option<String>,
}

const LETTERS: [&str; 2] = ["A", "B"];

/// The differences, the costs, and the first `flips` of the trials that flipped.
/// `settings` are those in which the sides differ, beside what their names say.
pub(crate) fn sections(parties: &[Party; 2], paired: &Paired, settings: &[String], flips: usize) -> Vec<Section> {
    let count = t!("compare.pairs", pairs = grouped(paired.pairs.len()), all = grouped(paired.possible));
    let basis = t!("compare.basis", first = parties[0].name, second = parties[1].name, pairs = count);
    if paired.pairs.is_empty() {
        return vec![Section {
            title: t!("compare.title"),
            blocks: vec![Block::Note(basis), Block::Warning(t!("compare.none"))],
        }];
    }
    let mut differences = differences(parties, paired, &basis);
    if !settings.is_empty() {
        differences.blocks.insert(1, Block::Warning(t!("compare.also-differ", settings = list(settings))));
    }
    vec![differences, costs(parties, paired, &basis), flipped(parties, paired, &basis, flips)]
}

fn table(name: String, basis: &str, first: String, last: Option<String>) -> Table {
    Table::new(resting_on(name, basis), [first].into_iter().chain(LETTERS.map(str::to_owned)).chain(last).collect())
}

fn differences(parties: &[Party; 2], paired: &Paired, basis: &str) -> Section {
    let mut table = table(t!("compare.table"), basis, t!("report.who-holds"), Some(t!("compare.difference")));
    let mut add = |heading: Cell, difference: Option<Difference>, layouts: Option<[Pattern; 2]>| {
        let accuracy = |side: usize| {
            let heat = difference.map(|difference| difference.accuracy[side]);
            Cell { heat, ..Cell::new(points(heat)) }
        };
        let gap = difference.map(|difference| widened(difference.estimate, parties, paired, layouts));
        let gap = gap.map_or_else(|| Cell::new(points(None)), Cell::of_difference);
        table.rows.push(vec![heading, accuracy(0), accuracy(1), gap]);
    };
    for row in &paired.layouts {
        add(Cell::of_named_layout(row.layout), row.difference, Some([row.layout; 2]));
    }
    add(Cell::new(t!("report.mean")), paired.mean, None);
    let own_worst =
        |AtWorst { layouts, .. }| [0, 1].map(|side| [LETTERS[side], &layout_name(layouts[side])].join(": ")).join("\n");
    add(
        Cell::detailed(t!("report.worst"), paired.worst.map(own_worst).unwrap_or_default()),
        paired.worst.map(|worst| worst.difference),
        paired.worst.map(|worst| worst.layouts),
    );

    let mut blocks = Vec::new();
    if let (Some(mean), Some(AtWorst { difference: worst, layouts })) = (paired.mean, paired.worst) {
        let summary = match mean.estimate.templates.min(worst.estimate.templates) {
            ..RELIABLE_TEMPLATES => t!("compare.untested"),
            _ => t!(
                "compare.summary",
                mean = in_words(widened(mean.estimate, parties, paired, None)),
                worst = in_words(widened(worst.estimate, parties, paired, Some(layouts)))
            ),
        };
        blocks.push(Block::Text(summary));
        if mean.estimate.templates < RELIABLE_TEMPLATES {
            blocks.push(Block::Warning(t!("report.few-templates", least = RELIABLE_TEMPLATES)));
        }
    } else {
        blocks.push(Block::Warning(t!("compare.too-few")));
    }
    blocks.extend(grades::note((0..2).flat_map(|side| outcomes(parties, paired, side, None))));
    blocks.extend([Block::Table(table), Block::Note(t!("compare.note"))]);
    if parties.iter().any(|party| party.is_simulated) {
        blocks.push(Block::Note(t!("compare.simulated")));
    }
    Section { title: t!("compare.title"), blocks }
}

/// One side's paired trials, in one layout or in all.
fn outcomes<'a>(
    parties: &[Party<'a>; 2],
    paired: &Paired,
    side: usize,
    layout: Option<Pattern>,
) -> impl Iterator<Item = &'a Outcome> {
    let results = parties[side].side.results;
    let is_in = move |trial: &usize| {
        layout.is_none_or(|layout| results.plan.design.layouts[results.plan.trial(*trial).layout] == layout)
    };
    paired.pairs.iter().map(move |pair| pair[side]).filter(is_in).map(move |trial| &results.outcomes[trial])
}

/// With an interval that also covers the range of any estimated memories.
fn widened(estimate: Estimate, parties: &[Party; 2], paired: &Paired, layouts: Option<[Pattern; 2]>) -> Estimate {
    let [first, second] =
        [0, 1].map(|side| Leeway::of(outcomes(parties, paired, side, layouts.map(|both| both[side]))));
    let leeway = Leeway::of_difference(first, second);
    if leeway.is_none() {
        return estimate;
    }
    Estimate { interval: Some(leeway.widen(estimate.interval.unwrap_or([estimate.mean; 2]))), ..estimate }
}

/// A difference is called a change only if its interval leaves out zero.
fn in_words(estimate: Estimate) -> String {
    let [low, high] = estimate.interval.unwrap_or([estimate.mean; 2]);
    if low * high > 0.0 {
        t!("compare.change", points = signed_points(estimate.mean))
    } else {
        t!("compare.no-change", low = signed_points(low), high = signed_points(high))
    }
}

fn costs(parties: &[Party; 2], paired: &Paired, basis: &str) -> Section {
    let mut table = table(t!("compare.costs"), basis, t!("live.measure"), None);
    let memory = |side: usize| {
        let used = |pair: &[usize; 2]| Some(f64::from(parties[side].side.results.outcomes[pair[side]].spending?.used));
        Mean::of(&mut paired.pairs.iter().map(used)).map(|tokens| decimal(tokens, 1))
    };
    let spent = |read: fn(&Spent) -> &Option<String>| parties.each_ref().map(|party| read(&party.spent).clone());
    let rows = [
        (t!("compare.memory"), [0, 1].map(memory)),
        (t!("compare.calls"), spent(|spent| &spent.calls)),
        (t!("compare.tokens-in"), spent(|spent| &spent.tokens_in)),
        (t!("compare.tokens-out"), spent(|spent| &spent.tokens_out)),
        (t!("compare.cost"), spent(|spent| &spent.cost)),
    ];
    for (name, values) in rows {
        if values != [None, None] {
            let [first, second] = values.map(|value| value.unwrap_or_else(|| points(None)));
            table.add(vec![name, first, second]);
        }
    }
    Section { title: t!("compare.costs"), blocks: vec![Block::Table(table), Block::Note(t!("compare.costs-note"))] }
}

fn flipped(parties: &[Party; 2], paired: &Paired, basis: &str, most: usize) -> Section {
    let plan = parties[0].side.results.plan;
    let outcome = |pair: &[usize; 2], side: usize| &parties[side].side.results.outcomes[pair[side]];
    let gained = paired.flips.iter().filter(|pair| is_right(outcome(pair, 1))).count();
    let mut blocks =
        vec![Block::Text(t!("compare.flips", gained = grouped(gained), lost = grouped(paired.flips.len() - gained)))];
    let mut table = table(t!("compare.flipped"), basis, t!("compare.trial"), None);
    for pair in paired.flips.iter().take(most) {
        let trial = plan.trial(pair[0]);
        let template = &plan.cases[trial.template].template;
        let layout = layout_name(plan.design.layouts[trial.layout]);
        let answer = |side: usize| match outcome(pair, side) {
            Outcome { answer: Some(option), .. } => judged(template, usize::from(*option)),
            simulated if parties[side].is_simulated => simulated.accuracy().map(percent).unwrap_or_default(),
            invalid => invalid.status.name(),
        };
        let place =
            t!("compare.place", id = plan.names[trial.template], layout = layout, seed = plan.design.seeds[trial.seed]);
        table.rows.push(vec![
            Cell::detailed(template.title.clone(), place),
            Cell::new(answer(0)),
            Cell::new(answer(1)),
        ]);
    }
    if !table.rows.is_empty() {
        blocks.push(Block::Table(table));
    }
    if paired.flips.len() > most {
        blocks.push(Block::Note(t!("compare.first-flips", shown = grouped(most), all = grouped(paired.flips.len()))));
    }
    Section { title: t!("compare.flipped"), blocks }
}
