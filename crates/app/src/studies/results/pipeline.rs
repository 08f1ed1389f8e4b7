//! What a study says of a whole pipeline: how far the evidence gets in each layout, and the stage to fix.

use std::{cmp::Reverse, collections::BTreeMap};

use engine::{Choice, Stage};
use llm::EVIDENCE_FIRST;
use study::{Grade, Mean, Outcome};

use super::Study;
use crate::{
    memories::trace::{Loss, LostFact, Trace},
    shared::{
        report::{
            Block, Cell, Section, Table, TrialSet,
            figures::{layout_name, points},
            resting_on,
        },
        text::{
            Named, list,
            number::{grouped, percent, signed_decimal},
        },
    },
    t,
};

const FACTS_LISTED: usize = 5;

/// Where a pipeline's wrong answers went wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blame {
    /// The commonest first, and none with a count of 0.
    pub counts: Vec<(Loss, usize)>,
    /// Whether the first stays among the commonest, wherever the estimates fall in their ranges.
    pub is_sure: bool,
}

/// A trial that has an answer.
struct Answered<'a> {
    layout: usize,
    template: usize,
    outcome: &'a Outcome,
    trace: Trace,
}

impl Answered<'_> {
    fn is_wrong(&self) -> bool {
        self.outcome.accuracy() == Some(0.0)
    }
}

impl Blame {
    fn of(trials: &[Answered]) -> Self {
        let wrong: Vec<&Trace> = trials.iter().filter(|trial| trial.is_wrong()).map(|trial| &trial.trace).collect();
        let count = |is_so: &dyn Fn(&Trace) -> bool| wrong.iter().filter(|trace| is_so(trace)).count();
        let mut counts: Vec<(Loss, usize)> =
            Loss::ALL.iter().map(|&loss| (loss, count(&|trace| trace.loss() == loss))).collect();
        counts.retain(|(_, count)| *count > 0);
        counts.sort_by_key(|(_, count)| Reverse(*count));
        let is_sure = counts.first().is_none_or(|&(first, _)| {
            let fewest = count(&|trace| trace.possible_losses().iter().all(|&loss| loss == first));
            let most = |other: Loss| count(&|trace| trace.possible_losses().contains(&other));
            Loss::ALL.iter().all(|&other| other == first || most(other) <= fewest)
        });
        Self { counts, is_sure }
    }

    /// Several if they tie, and none if every answer was right.
    pub fn commonest(&self) -> Vec<Loss> {
        let most = self.counts.first().map(|(_, count)| *count);
        self.counts.iter().filter(|(_, count)| Some(*count) == most).map(|(loss, _)| *loss).collect()
    }

    pub fn headline(&self) -> String {
        let commonest = self.commonest();
        let stages = list(&commonest.iter().map(|loss| loss.name()).collect::<Vec<_>>());
        match commonest[..] {
            [] => t!("pipeline.all-right"),
            [Loss::Untraced] => t!("pipeline.untraced"),
            _ if self.is_sure => t!("pipeline.fix", stages = stages),
            _ => t!("pipeline.likely-fix", stages = stages),
        }
    }
}

impl Study {
    /// The condition of each pipeline.
    pub fn pipelines(&self) -> impl Iterator<Item = usize> {
        (0..self.plan.conditions.len()).filter(|&condition| self.plan.conditions[condition].policy.is_pipeline())
    }

    pub fn blame(&self, condition: usize) -> Blame {
        Blame::of(&self.answered(condition))
    }

    fn answered(&self, condition: usize) -> Vec<Answered<'_>> {
        let numbers = TrialSet { condition, layout: None, template: None }.trials(&self.plan);
        let answered = |number: usize| {
            let trial = self.plan.trial(number);
            let outcome = &self.outcomes[number];
            Answered { layout: trial.layout, template: trial.template, outcome, trace: self.trace(number) }
        };
        numbers.filter(|&number| self.outcomes[number].chances.is_some()).map(answered).collect()
    }

    pub(super) fn pipeline_section(&self, condition: usize) -> Section {
        let trials = self.answered(condition);
        let blame = Blame::of(&trials);
        let mut blocks = Vec::new();
        if !trials.is_empty() {
            blocks.push(Block::Text(self.pipeline_finding(condition, &trials, &blame)));
        }
        blocks.extend(doubts(&trials).map(Block::Warning));
        blocks.push(Block::Table(self.stage_table(condition, &trials)));
        blocks.push(Block::Note(t!("pipeline.key")));
        blocks.extend(self.lost_table(&trials).map(Block::Table));
        if blame.commonest().contains(&Loss::Talk) {
            blocks.push(Block::Note(t!("pipeline.prompt", prompt = EVIDENCE_FIRST.trim())));
        }
        Section { title: t!("pipeline.title", name = self.report().policy(condition)), blocks }
    }

    fn pipeline_finding(&self, condition: usize, trials: &[Answered], blame: &Blame) -> String {
        let report = self.report();
        let right = grouped(trials.iter().filter(|trial| !trial.is_wrong()).count());
        let name = report.policy(condition);
        let mut sentences =
            vec![blame.headline(), t!("pipeline.score", name = name, right = right, all = grouped(trials.len()))];
        if let Some(range) = report.layout_range(condition).filter(|range| range.spread() > 0.0) {
            let layout = layout_name(self.plan.design.layouts[range.worst.layout]).to_lowercase();
            sentences.push(t!("pipeline.worst", layout = layout, accuracy = percent(range.worst.accuracy)));
        }
        if blame.counts.len() > 1 {
            let part =
                |&(loss, count): &(Loss, usize)| t!("pipeline.count", count = grouped(count), stage = loss.name());
            sentences.push(t!("pipeline.counts", parts = list(&blame.counts.iter().map(part).collect::<Vec<_>>())));
        }
        sentences.extend(blame.commonest().into_iter().map(Named::hint));
        if blame.commonest().contains(&Loss::Decider) && trials.iter().all(|trial| trial.trace.kept.is_none()) {
            sentences.push(t!("pipeline.no-memory"));
        }
        if !blame.is_sure {
            sentences.push(t!("pipeline.unsure"));
        }
        sentences.join(" ")
    }

    fn stage_table(&self, condition: usize, trials: &[Answered]) -> Table {
        let grade = |stage: Stage| trials.iter().filter_map(|trial| Some(trial.trace.at(stage)?.grade)).max();
        let heading = |&stage: &Stage| match grade(stage).filter(|&grade| grade != Grade::Exact) {
            Some(grade) => Cell::new(t!("pipeline.graded", stage = stage.name(), grade = grade.name())),
            None => Cell::new(stage.name()),
        };
        let name = resting_on(t!("pipeline.table"), &self.report().basis(&[condition]));
        let mut table = Table { has_bars: true, ..Table::new(name, vec![t!("report.who-holds")]) };
        table.header.extend(Stage::ALL.iter().map(heading).chain([Cell::new(t!("pipeline.right"))]));
        for (layout, &pattern) in self.plan.design.layouts.iter().enumerate() {
            let own: Vec<&Answered> = trials.iter().filter(|trial| trial.layout == layout).collect();
            let right = share_cell(Mean::of(&mut own.iter().map(|trial| trial.outcome.accuracy())));
            let opens = Some(TrialSet { condition, layout: Some(layout), template: None });
            let mut row = vec![Cell::of_named_layout(pattern)];
            row.extend(Stage::ALL.iter().map(|&stage| stage_cell(&own, stage)));
            row.push(Cell { opens, ..right });
            table.rows.push(row);
        }
        table
    }

    /// The support that wrong answers lacked most, by weight and count.
    fn lost_table(&self, trials: &[Answered]) -> Option<Table> {
        let mut stages: BTreeMap<(usize, usize), Vec<Stage>> = BTreeMap::new();
        for trial in trials.iter().filter(|trial| trial.is_wrong()) {
            for LostFact { fact, stage } in trial.trace.lost(&self.plan.cases[trial.template]) {
                stages.entry((trial.template, fact)).or_default().push(stage);
            }
        }
        let mut lost = Vec::from_iter(stages);
        lost.sort_by_key(|&((template, fact), ref stages)| {
            Reverse(self.plan.cases[template].effect(fact) * stages.len() as i32)
        });
        let header = vec![t!("pipeline.lost"), t!("funnel.never-said"), t!("pipeline.not-kept")];
        let mut table = Table::new(resting_on(t!("pipeline.lost-table"), &t!("pipeline.lost-basis")), header);
        for ((template, fact), stages) in lost.into_iter().take(FACTS_LISTED) {
            let template = &self.plan.cases[template].template;
            let times = |stage: Stage| Cell::new(grouped(stages.iter().filter(|&&own| own == stage).count()));
            let heading = Cell::detailed(template.facts[fact].text.clone(), template.title.clone());
            table.rows.push(vec![heading, times(Stage::Said), times(Stage::Kept)]);
        }
        (!table.rows.is_empty()).then_some(table)
    }
}

/// Why some of the talk or the memory may be missing.
fn doubts(trials: &[Answered]) -> impl Iterator<Item = String> {
    let count = |is_so: fn(&Trace) -> bool| {
        Some(trials.iter().filter(|trial| is_so(&trial.trace)).count()).filter(|&count| count > 0).map(grouped)
    };
    let key = trials.iter().find_map(|trial| trial.trace.unread.key.as_ref());
    let doubts = [
        key.map(|key| t!("pipeline.stray-key", key = key)),
        count(|trace| trace.unread.has_messages).map(|count| t!("pipeline.unread", count = count)),
        count(Trace::keeps_the_unsaid).map(|count| t!("pipeline.unsaid", count = count)),
    ];
    doubts.into_iter().flatten()
}

fn share_cell(share: Option<f64>) -> Cell {
    Cell { heat: share, ..Cell::new(share.map_or_else(|| points(None), percent)) }
}

/// How often the facts at a stage favour the right answer, and their mean margin.
fn stage_cell(trials: &[&Answered], stage: Stage) -> Cell {
    let evidence = || trials.iter().filter_map(|trial| trial.trace.at(stage));
    let leading = Mean::of(&mut evidence().map(|own| Some(u8::from(own.leads?.likeliest).into())));
    let margin = Mean::of(&mut evidence().map(|own| Some(own.margin?.likeliest.into())));
    let detail = margin.map(|margin| t!("pipeline.margin", margin = signed_decimal(margin, 1)));
    Cell { detail: detail.unwrap_or_default(), ..share_cell(leading) }
}
