//! A real model's run beside the simulated decider and the paper. Every sentence follows from the figures.

use engine::{Choice, Pattern, Policy, memory::TagMode};
use study::{
    ContrastKind, Difference, Finding, Paired,
    paper::{self, Figure},
};

use super::{contrasts, focus::Focus, study_report::StudyReport};
use crate::{
    shared::{
        report::{
            Block, Cell, Section, Table, TrialSet,
            figures::{layout_name, points, signed_points},
            resting_on,
        },
        text::{Named, list, number::decimal},
    },
    t,
};

/// The policies that Balance first is set against.
pub const RIVALS: [Policy; 2] = [Policy::RAREST, Policy::FIRST];
/// Balance first as a user can have it, and then with the help of the author's labels and of its order of lines.
pub const REMEDIES: [Policy; 3] = [Policy::BALANCED_MODEL, Policy::BALANCED_SHUFFLED, Policy::BALANCED];
/// The paper gives every layout for its first two models only.
const PAPER_MODELS: usize = 2;

/// Two reports on one plan.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub real: StudyReport<'a>,
    pub simulated: StudyReport<'a>,
}

impl Sides<'_> {
    fn table(self, title: String, conditions: &[usize], first: String) -> Table {
        let mut table = Table::new(resting_on(title, &self.real.basis(conditions)), vec![first]);
        let ours = [
            (self.real.model.unwrap_or_default().to_owned(), t!("recorded.real")),
            (t!("decision.simulated"), t!("recorded.fitted")),
        ];
        let theirs = paper::MODELS[..PAPER_MODELS].iter().map(|&model| (model.to_owned(), t!("recorded.in-paper")));
        table.header.extend(ours.into_iter().chain(theirs).map(|(name, source)| Cell::detailed(name, source)));
        table
    }

    /// One policy's accuracy in each layout.
    pub fn accuracy(self, condition: usize) -> Vec<Block> {
        let plan = self.real.results.plan;
        let policy = plan.conditions[condition].policy;
        let mut table = self.table(t!("recorded.table", policy = policy.name()), &[condition], t!("report.who-holds"));
        let layouts = plan.design.layouts.iter().enumerate();
        let rows = layouts.map(|(position, &layout)| (Cell::of_named_layout(layout), Some(position), layout.id()));
        for (heading, layout, id) in rows.chain([(Cell::new(t!("report.mean")), None, "mean")]) {
            let [real, simulated] =
                [self.real, self.simulated].map(|report| Cell::of_estimate(report.estimate_at(condition, layout)));
            let real = Cell { opens: Some(TrialSet { condition, layout, template: None }), ..real };
            let published = published(paper::accuracy(policy, id))
                .map(|value| Cell { heat: value.map(|value| value / 100.0), ..figure(value) });
            table.rows.push([heading, real, simulated].into_iter().chain(published).collect());
        }
        let lowest = |column: usize| {
            let cells =
                table.rows[..plan.design.layouts.len()].iter().map(|row| Some((row[column].heat?, &row[column])));
            let lowest =
                cells.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)));
            lowest.map_or_else(|| figure(None), |(_, cell)| cell.clone())
        };
        let worst = [Cell::new(t!("report.worst"))].into_iter().chain((1..table.header.len()).map(lowest)).collect();
        table.rows.push(worst);
        vec![Block::Table(table), Block::Note([t!("recorded.table-note"), t!("paper.credit")].join(" "))]
    }

    pub fn first_hypothesis(self) -> Option<Section> {
        let [real, simulated] = [self.real, self.simulated]
            .map(|report| report.analysis.findings.iter().find(|finding| finding.contrast.kind == ContrastKind::H1));
        let Finding { estimate, corrected_p, .. } = real?;
        let [low, high] = estimate.interval?;
        let verdict = if low > 0.0 {
            t!("recorded.effect-shown")
        } else if high < 0.0 {
            t!("recorded.effect-reversed")
        } else {
            t!("recorded.effect-unclear")
        };
        let plan = self.real.results.plan;
        let rarest = plan.conditions.iter().position(|condition| condition.policy == Policy::RAREST)?;
        let accuracy = |layout: Pattern| {
            let position = plan.design.layouts.iter().position(|&own| own == layout)?;
            Some(points(Some(self.real.estimate_at(rarest, Some(position))?.mean)))
        };
        let example = t!("recorded.example", classic = accuracy(Pattern::Psp)?, swapped = accuracy(Pattern::Spp)?);

        let mut table = self.table(t!("recorded.h1"), &conditions_of(self.real, &RIVALS), t!("findings.question"));
        let heading = Cell::detailed(ContrastKind::H1.name(), ContrastKind::H1.hint());
        let ours = [heading, Cell::of_difference(*estimate), Cell::of_difference(simulated?.estimate)];
        let theirs = published(paper::figure("crossprofile", "H1", "", ""));
        let mut row = ours.to_vec();
        for value in theirs {
            row.push(Cell::new(value.map_or_else(|| points(None), |value| signed_points(value / 100.0))));
        }
        table.rows.push(row);
        let note = t!("recorded.h1-note", p = contrasts::p_value(corrected_p.or(estimate.p)));
        let blocks = vec![Block::Text([verdict, example].join(" ")), Block::Table(table), Block::Note(note)];
        Some(Section { title: t!("recorded.h1"), blocks })
    }
}

fn published(figure: Option<Figure>) -> impl Iterator<Item = Option<f64>> {
    figure.unwrap_or_default().into_iter().take(PAPER_MODELS)
}

fn figure(value: Option<f64>) -> Cell {
    Cell::new(value.map_or_else(|| points(None), |value| decimal(value, 1)))
}

fn conditions_of(report: StudyReport, policies: &[Policy]) -> Vec<usize> {
    let conditions = &report.results.plan.conditions;
    (0..conditions.len()).filter(|&own| policies.contains(&conditions[own].policy)).collect()
}

/// `gains` has one of [`REMEDIES`] against each of [`RIVALS`].
pub fn balance(real: StudyReport, remedy: Policy, gains: &[Paired]) -> Section {
    let against = RIVALS.map(|rival| t!("recorded.against", policy = rival.name()));
    let title = t!("recorded.balance", policy = remedy.name());
    let header = [t!("report.who-holds"), remedy.name()].into_iter().chain(against).collect();
    let basis = real.basis(&conditions_of(real, &[RIVALS[0], RIVALS[1], remedy]));
    let mut table = Table::new(resting_on(title.clone(), &basis), header);
    let mut add = |heading: Cell, of: &dyn Fn(&Paired) -> Option<Difference>| {
        let heat = of(&gains[0]).map(|difference| difference.accuracy[1]);
        let gap = |paired| of(paired).map_or_else(|| figure(None), |own| Cell::of_difference(own.estimate));
        table.rows.push(
            [heading, Cell { heat, ..Cell::new(points(heat)) }].into_iter().chain(gains.iter().map(gap)).collect(),
        );
    };
    for (position, row) in gains[0].layouts.iter().enumerate() {
        add(Cell::of_named_layout(row.layout), &|paired| paired.layouts[position].difference);
    }
    add(Cell::new(t!("report.mean")), &|paired| paired.mean);
    add(Cell::new(t!("report.worst")), &|paired| Some(paired.worst?.difference));
    let note =
        if remedy == Policy::BALANCED_MODEL { t!("recorded.own-labels-note") } else { t!("recorded.balance-note") };
    let blocks = balance_in_words(remedy, &gains[0]).map(Block::Text).into_iter();
    let blocks = blocks.chain([Block::Table(table), Block::Note([note, t!("compare.note")].join(" "))]).collect();
    Section { title, blocks }
}

/// Against Rarest first. A layout counts as better or worse only if its interval leaves out zero.
fn balance_in_words(remedy: Policy, paired: &Paired) -> Option<String> {
    let sign = |difference: &Difference| match difference.estimate.interval {
        Some([low, _]) if low > 0.0 => 1,
        Some([_, high]) if high < 0.0 => -1,
        _ => 0,
    };
    let layouts = |wanted: i32| -> Vec<String> {
        let found = paired.layouts.iter().filter(|row| row.difference.as_ref().map_or(0, sign) == wanted);
        found.map(|row| t!("overview.quoted", policy = layout_name(row.layout).to_lowercase())).collect()
    };
    let better = layouts(1);
    let worse = layouts(-1);
    let worst = paired.worst?.difference;
    let headline = match better.len() {
        0 => t!("recorded.balance-never", policy = remedy.name()),
        all if all == paired.layouts.len() => t!("recorded.balance-always", policy = remedy.name()),
        _ => t!("recorded.balance-sometimes", policy = remedy.name()),
    };
    let [before, after] = worst.accuracy.map(|accuracy| points(Some(accuracy)));
    let counts = t!(
        "recorded.balance-counts",
        better = better.len(),
        all = paired.layouts.len(),
        before = before,
        after = after
    );
    let mut sentences = vec![headline, counts];
    if !worse.is_empty() {
        sentences.push(t!("recorded.balance-worse", layouts = list(&worse)));
    }
    Some(sentences.join(" "))
}

pub fn regression(real: StudyReport) -> Section {
    let conditions = conditions_of(real, &[&RIVALS[..], &REMEDIES].concat());
    contrasts::regression(real.results, Focus { tags: TagMode::Hidden, ..Focus::default() })
        .resting_on(&real.basis(&conditions))
}
