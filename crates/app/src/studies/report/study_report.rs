//! A study's accuracy and memories, as sections of a report.

use engine::{Choice, GROUPS, Pattern, Settings, tokens::Basis};
use study::{
    Analysis, ConditionResult, Estimate, LayoutRange, Leeway, Outcome, Plan, RELIABLE_TEMPLATES, Results, Retention,
    Status, Tally, paper, wilson,
};

use super::{focus::Focus, grades};
use crate::{
    shared::{
        report::{
            Block, Cell, Section, Table, TrialSet,
            figures::{points, published, range},
            resting_on,
        },
        text::{Named, number::grouped},
    },
    t,
};

#[derive(Clone, Copy)]
pub struct StudyReport<'a> {
    pub results: Results<'a>,
    pub analysis: &'a Analysis,
    /// The real model that decided, or none for the simulated decider.
    pub model: Option<&'a str>,
}

impl<'a> StudyReport<'a> {
    /// What the figures from some conditions rest on: the decider, budgets, tag modes and answers.
    pub fn basis(self, conditions: &[usize]) -> String {
        let plan = self.results.plan;
        let mut budgets = Vec::new();
        let mut modes = Vec::new();
        let mut tally = Tally::default();
        for &condition in conditions {
            let budget = plan.conditions[condition].budget.map(|budget| format!("{budget}%"));
            if let Some(budget) = budget
                && !budgets.contains(&budget)
            {
                budgets.push(budget);
            }
            let mode = plan.conditions[condition].tags.name();
            if !modes.contains(&mode) {
                modes.push(mode);
            }
            tally = tally.plus(self.results.tally_in(condition, None));
        }

        let shared = plan.design.shared;
        let decider = self.model.map_or_else(|| simulated_decider(plan), |model| t!("report.by-model", model = model));
        let is_pipeline = |condition: &usize| plan.conditions[*condition].policy.is_pipeline();
        if !conditions.is_empty() && conditions.iter().all(is_pipeline) {
            return [t!("report.by-pipeline"), answered(tally)].join(" · ");
        }
        let has_pipeline = conditions.iter().any(is_pipeline);
        let mut parts = vec![if has_pipeline { t!("report.beside-pipeline", decider = decider) } else { decider }];
        if budgets.is_empty() {
            parts.push(t!("report.no-budget"));
        } else {
            parts.push(t!("report.budget", budgets = budgets.join(", ")));
            if shared.basis != Basis::Full {
                parts.push(shared.basis.name());
            }
        }
        parts.push(t!("findings.tags", tags = modes.join(", ")));
        if shared.disclosure < 100 {
            parts.push(t!("report.disclosure", percent = shared.disclosure));
        }
        let trials = conditions
            .iter()
            .flat_map(|&condition| self.outcomes(TrialSet { condition, layout: None, template: None }));
        parts.extend(trials.filter_map(Outcome::grade).max().map(|grade| t!("report.grade", grade = grade.name())));
        parts.push(answered(tally));
        parts.join(" · ")
    }

    /// Where the numbers come from.
    pub fn source(self) -> Vec<Block> {
        let results = self.results;
        let tally = self.results.tally();
        let templates = results.by_template().filter(|outcomes| Tally::of(*outcomes).answered > 0).count();
        let size = t!("report.size", decisions = grouped(tally.answered), templates = grouped(templates));
        let source = self.model.map_or_else(|| t!("report.simulated"), |model| t!("report.real", model = model));
        let mut sentences = vec![size, source];
        if self.model.is_none() && results.plan.has_weights() {
            sentences.push(t!("report.fitted-without-weights"));
        }
        if results.plan.design.has_pipelines() {
            sentences.push(t!("report.pipeline-answers"));
        }
        if results.plan.design.has_own_memories() {
            sentences.push(if self.model.is_some() {
                t!("report.own-answers-unused")
            } else {
                t!("report.own-answers")
            });
        }
        let mut blocks = vec![Block::Note(sentences.join(" "))];
        blocks.extend(grades::note(results.outcomes.iter()));
        if !tally.is_whole() {
            blocks.push(Block::Warning(t!(
                "report.partial",
                answered = answered(tally),
                missing = grouped(tally.missing),
                pending = grouped(tally.pending),
                least = results.least_templates()
            )));
        }
        let unlabelled = results.plan.cases.iter().filter(|case| case.unlabelled > 0).count();
        let by_model = results.plan.cases.iter().filter(|case| case.template.model_labelled).count();
        if by_model > 0 {
            blocks.push(Block::Note(t!("report.model-labelled", count = by_model)));
        }
        if unlabelled > 0 {
            blocks.push(Block::Warning(t!("report.unlabelled", count = unlabelled)));
        }
        let unchecked = results.plan.cases.iter().filter(|case| case.template.unchecked() > 0).count();
        if unchecked > 0 {
            blocks.push(Block::Warning(t!("report.unchecked", count = unchecked)));
        }
        blocks
    }

    /// What is wrong with the intervals, if anything.
    pub(crate) fn caution(self) -> Option<Block> {
        let is_few = |row: &ConditionResult| row.overall.is_some_and(|overall| overall.templates < RELIABLE_TEMPLATES);
        if self.results.plan.cases.len() == 1 && self.model.is_some() {
            return Some(Block::Warning(t!("report.one-template")));
        }
        self.analysis
            .rows
            .iter()
            .any(is_few)
            .then(|| Block::Warning(t!("report.few-templates", least = RELIABLE_TEMPLATES)))
    }

    pub(crate) fn policy(self, condition: usize) -> String {
        self.results.plan.conditions[condition].policy.name()
    }

    /// A column for each condition, and a row for each layout and for their mean.
    pub(crate) fn by_layout(
        self,
        name: String,
        conditions: &[usize],
        cell: &dyn Fn(usize, Option<usize>) -> Cell,
    ) -> Table {
        let header =
            [t!("report.who-holds")].into_iter().chain(conditions.iter().map(|&condition| self.policy(condition)));
        let mut table = Table::new(resting_on(name, &self.basis(conditions)), header.collect());
        let layouts = self.results.plan.design.layouts.iter().enumerate();
        let headings = layouts.map(|(position, &layout)| (Cell::of_named_layout(layout), Some(position)));
        for (heading, layout) in headings.chain([(Cell::new(t!("report.mean")), None)]) {
            table.rows.push(
                [heading].into_iter().chain(conditions.iter().map(|&condition| cell(condition, layout))).collect(),
            );
        }
        table
    }

    pub(crate) fn estimate_at(self, condition: usize, layout: Option<usize>) -> Option<Estimate> {
        let row = &self.analysis.rows[condition];
        layout.map_or(row.overall, |layout| row.layouts[layout])
    }

    pub(crate) fn outcomes(self, trials: TrialSet) -> impl Iterator<Item = &'a Outcome> {
        trials.trials(self.results.plan).map(move |trial| &self.results.outcomes[trial])
    }

    pub(crate) fn leeway(self, condition: usize, layout: Option<usize>) -> Leeway {
        Leeway::of(self.outcomes(TrialSet { condition, layout, template: None }))
    }

    /// Where some answers are lacking, the cell says how many there are, in place of an interval.
    pub(crate) fn cell(self, condition: usize, layout: Option<usize>) -> Cell {
        let selection = TrialSet { condition, layout, template: None };
        let plan = self.results.plan;
        let mut cell = Cell { opens: Some(selection), ..Cell::of_estimate(self.estimate_at(condition, layout)) };
        let tally = self.results.tally_in(condition, layout);
        if self.model.is_some() && plan.cases.len() == 1 && cell.heat.is_some() {
            let outcomes = selection.trials(plan).map(|trial| &self.results.outcomes[trial]);
            let right = outcomes.filter(|outcome| outcome.accuracy() == Some(1.0)).count();
            cell.detail = t!(
                "report.counts",
                right = right,
                all = tally.answered,
                interval = range(wilson(right, tally.answered))
            );
        } else if !tally.is_whole() {
            let count = t!("report.so-far", answered = grouped(tally.answered), all = grouped(tally.all()));
            cell.detail = [cell.detail, count].join("\n").trim().to_owned();
        }
        let leeway = self.leeway(condition, layout);
        if let Some(mean) = cell.heat.filter(|_| !leeway.is_none()) {
            let ends = t!("report.estimate-range", range = range(leeway.widen([mean; 2])));
            cell.detail = [cell.detail, ends].join("\n").trim().to_owned();
        }
        cell
    }

    /// A condition's worst and best layouts, once every layout has a figure.
    pub(crate) fn layout_range(self, condition: usize) -> Option<LayoutRange> {
        let means: Vec<Option<f64>> =
            self.analysis.rows[condition].layouts.iter().map(|estimate| Some((*estimate)?.mean)).collect();
        LayoutRange::of_all(&means)
    }

    pub(crate) fn memories(self, focus: Focus) -> Section {
        let plan = self.results.plan;
        let mut header = vec![t!("memory.policy")];
        header.extend(GROUPS.map(Named::name));
        header.extend([t!("report.private"), t!("report.shared"), t!("report.budget-used"), t!("report.decoy-share")]);
        let lost = if self.model.is_some() { &[Status::Invalid, Status::Missing, Status::Pending][..] } else { &[] };
        header.extend(lost.iter().map(|status| status.name()));
        let mut table =
            Table::new(resting_on(t!("report.retention-table"), &self.basis(&focus.conditions(plan))), header);
        for condition in focus.conditions(plan) {
            let row = &self.analysis.rows[condition];
            let selection = TrialSet { condition, layout: None, template: None };
            let count = |&status: &Status| {
                grouped(selection.trials(plan).filter(|&trial| self.results.outcomes[trial].status == status).count())
            };
            let Retention { support, decoys, irrelevant, private, shared } = row.retention;
            let shares =
                [support, decoys, irrelevant, private, shared, row.budget_used, row.decoy_among_wrong].map(points);
            table.add([self.policy(condition)].into_iter().chain(shares).chain(lost.iter().map(count)).collect());
        }
        Section {
            title: t!("report.retention"),
            blocks: vec![Block::Table(table), Block::Note(t!("report.retention-note"))],
        }
    }

    pub(crate) fn beside_paper(self, focus: Focus) -> Option<Section> {
        let plan = self.results.plan;
        let settings = |condition: usize| -> Settings { plan.settings(plan.trial(condition)) };
        let in_paper = |condition: usize, layout: Option<usize>| {
            // The paper's mean is over all eight layouts.
            let mean = if plan.design.layouts == Pattern::standard() { "mean" } else { "" };
            published(paper::accuracy(
                settings(condition).policy,
                layout.map_or(mean, |layout| plan.design.layouts[layout].id()),
            ))
        };
        let mut conditions = focus.conditions(plan);
        conditions.retain(|&condition| {
            let has_figure = (0..plan.design.layouts.len()).any(|layout| !in_paper(condition, Some(layout)).is_empty());
            focus.budget == paper::BUDGET && paper::applies(&settings(condition)) && has_figure
        });
        if conditions.is_empty() {
            return None;
        }
        let table = self.by_layout(t!("report.paper-table"), &conditions, &|condition, layout| {
            let ours = self.estimate_at(condition, layout).map(|ours| ours.mean);
            Cell::detailed(points(ours), in_paper(condition, layout).replace(" · ", "\n"))
        });
        let caveat = if self.model.is_some() { t!("report.paper-real") } else { t!("report.paper-fitted") };
        let blocks = vec![Block::Warning(caveat), Block::Table(table), Block::Note(t!("paper.credit"))];
        Some(Section { title: t!("report.paper"), blocks })
    }
}

/// Its name, which says so if this plan takes it beyond what it was fitted to.
pub(crate) fn simulated_decider(plan: &Plan) -> String {
    if plan.has_weights() { t!("report.simulated-on-weights") } else { t!("decision.simulated") }
}

/// "21 of 27,360 trials answered".
pub fn answered(tally: Tally) -> String {
    t!("report.answered", answered = grouped(tally.answered), all = grouped(tally.all()))
}
