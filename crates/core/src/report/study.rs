//! A study's accuracy and memories, as sections of a report.

use super::{
    Block, Cell, Section, Selection, Table,
    chart::{Chart, PERCENT_SCALE, Series, Style},
    findings, points, published, range,
};
use crate::{
    engine::{
        layout::{GROUPS, Pattern},
        memory::TagMode,
        trial::Settings,
    },
    study::{
        analysis::{Analysis, Results, Row, extremes},
        outcome::Status,
        paper,
        plan::{Plan, Trial},
        statistics::{Estimate, RELIABLE_TEMPLATES, wilson},
    },
    t,
    text::{
        Choice,
        number::{grouped, signed},
    },
};

/// The budget and tag mode that the tables show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    pub budget: u8,
    pub tags: TagMode,
}

impl Focus {
    pub fn all(plan: &Plan) -> Vec<Self> {
        let at = |&budget: &u32| plan.design.tags.iter().map(move |&tags| Self { budget: budget as u8, tags });
        plan.design.budgets.iter().flat_map(at).collect()
    }

    /// This focus if the plan has it, and otherwise the plan's first.
    pub fn within(self, plan: &Plan) -> Self {
        let design = &plan.design;
        Self {
            budget: if design.budgets.contains(&self.budget.into()) { self.budget } else { design.budgets[0] as u8 },
            tags: if design.tags.contains(&self.tags) { self.tags } else { design.tags[0] },
        }
    }

    /// The condition of each policy.
    pub fn conditions(self, plan: &Plan) -> Vec<usize> {
        plan.design.policies.iter().filter_map(|&policy| plan.condition(policy, self.budget, self.tags)).collect()
    }

    pub fn name(self) -> String {
        t!("report.focus", budget = self.budget, tags = self.tags.name())
    }
}

impl Default for Focus {
    fn default() -> Self {
        Self { budget: paper::BUDGET, tags: TagMode::Shown }
    }
}

#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub results: Results<'a>,
    pub analysis: &'a Analysis,
    /// The real model that decided, or none for the simulated decider.
    pub model: Option<&'a str>,
}

impl Report<'_> {
    pub fn sections(self, foci: &[Focus]) -> Vec<Section> {
        let mut sections = Vec::new();
        for &focus in foci {
            sections.extend([self.accuracy(focus), self.memories(focus)]);
        }
        sections.insert(1, findings::section(self, foci));
        sections.insert(2, self.trends(foci[0].tags));
        sections.extend(foci.iter().filter_map(|&focus| self.beside_paper(focus)));
        sections
    }

    /// Where the numbers come from.
    pub fn source(self) -> Vec<Block> {
        let (results, templates) = (self.results, self.results.plan.cases.len());
        let size = t!("report.size", decisions = grouped(results.outcomes.len()), templates = grouped(templates));
        let source = self.model.map_or_else(|| t!("report.simulated"), |model| t!("report.real", model = model));
        let mut blocks = vec![Block::Note([size, source].join(" "))];
        let unlabelled = results.plan.cases.iter().filter(|case| case.unlabelled > 0).count();
        let by_model = results.plan.cases.iter().filter(|case| case.template.model_labelled).count();
        blocks.extend((by_model > 0).then(|| Block::Note(t!("report.model-labelled", count = by_model))));
        blocks.extend((unlabelled > 0).then(|| Block::Warning(t!("report.unlabelled", count = unlabelled))));
        blocks
    }

    /// What is wrong with the intervals, if anything.
    fn caution(self) -> Option<Block> {
        let is_few = |row: &Row| row.overall.is_some_and(|overall| overall.templates < RELIABLE_TEMPLATES);
        if self.results.plan.cases.len() == 1 && self.model.is_some() {
            return Some(Block::Warning(t!("report.one-template")));
        }
        self.analysis
            .rows
            .iter()
            .any(is_few)
            .then(|| Block::Warning(t!("report.few-templates", least = RELIABLE_TEMPLATES)))
    }

    fn policy(self, condition: usize) -> String {
        self.results.plan.conditions[condition].policy.name()
    }

    fn by_layout(self, name: String) -> Table {
        let mut table = Table::new(name, vec![t!("memory.policy")]);
        table.header.extend(self.results.plan.design.layouts.iter().map(|&layout| Cell::of_layout(layout)));
        table.header.push(Cell::new(t!("report.mean")));
        table
    }

    fn estimate(self, estimate: Option<Estimate>, selection: Selection) -> Cell {
        let mut cell = Cell { opens: Some(selection), ..Cell::of_estimate(estimate) };
        if self.model.is_some() && self.results.plan.cases.len() == 1 {
            let answers: Vec<f64> = selection
                .trials(self.results.plan)
                .filter_map(|trial| self.results.outcomes[trial].accuracy())
                .collect();
            let right = answers.iter().sum::<f64>() as usize;
            if !answers.is_empty() {
                cell.detail = t!(
                    "report.counts",
                    right = right,
                    all = answers.len(),
                    interval = range(wilson(right, answers.len()))
                );
            }
        }
        cell
    }

    fn accuracy(self, focus: Focus) -> Section {
        let (plan, conditions) = (self.results.plan, focus.conditions(self.results.plan));
        let mut table = self.by_layout(t!("report.accuracy-table", focus = focus.name()));
        table.header.push(Cell::new(t!("report.worst")));
        let mut series =
            [t!("report.best"), t!("report.worst"), t!("report.mean")].map(|name| Series { name, values: Vec::new() });
        for &condition in &conditions {
            let row = &self.analysis.rows[condition];
            let cell = |estimate, layout| self.estimate(estimate, Selection { condition, layout, template: None });
            let means: Vec<Option<f64>> = row.layouts.iter().map(|estimate| Some((*estimate)?.mean)).collect();
            let ends = extremes(&means);
            let mut cells = vec![Cell::new(self.policy(condition))];
            cells.extend(row.layouts.iter().enumerate().map(|(layout, &estimate)| cell(estimate, Some(layout))));
            cells.push(cell(row.overall, None));
            cells.push(ends.map_or_else(
                || Cell::new(points(None)),
                |[worst, _]| Cell {
                    detail: plan.design.layouts[worst].id().to_owned(),
                    ..cell(row.layouts[worst], Some(worst))
                },
            ));
            table.rows.push(cells);
            let values = [
                ends.and_then(|ends| means[ends[1]]),
                ends.and_then(|ends| means[ends[0]]),
                row.overall.map(|overall| overall.mean),
            ];
            series
                .iter_mut()
                .zip(values)
                .for_each(|(series, value)| series.values.push(value.map(|share| share * 100.0)));
        }

        let mut blocks = self.source();
        blocks.extend(self.caution());
        blocks.extend([Block::Table(table), Block::Note(t!("report.layout-key"))]);
        if plan.design.layouts.len() > 1 {
            let categories = conditions.iter().map(|&condition| self.policy(condition)).collect();
            blocks.push(accuracy_chart(
                t!("report.spread-chart"),
                Style::Dots,
                t!("memory.policy"),
                categories,
                series.into(),
            ));
        }
        Section { title: t!("report.accuracy"), blocks }
    }

    fn trends(self, tags: TagMode) -> Section {
        let (design, by_margin) = (&self.results.plan.design, self.results.by_margin());
        let mut blocks = Vec::new();
        if !by_margin.is_empty() {
            let ours = self.model.map_or_else(|| t!("decision.simulated"), str::to_owned);
            let mut series = vec![Series::of_shares(ours, &mut by_margin.iter().map(|(_, mean)| mean.value()))];
            for (position, model) in paper::MODELS[..2].iter().enumerate() {
                let values =
                    by_margin.iter().map(|(margin, _)| paper::accuracy_at_margin(*margin)?[position]).collect();
                series.push(Series { name: t!("report.paper-model", model = model), values });
            }
            let margins = by_margin.iter().map(|(margin, _)| signed(*margin)).collect();
            blocks.push(accuracy_chart(
                t!("report.margin-chart"),
                Style::Lines,
                t!("decision.margin"),
                margins,
                series,
            ));
        }

        let budgets: Vec<u8> = (0..=100).filter(|&budget| design.budgets.contains(&budget.into())).collect();
        let curve = |&policy| {
            let overall = |&budget: &u8| {
                Some(self.analysis.rows[self.results.plan.condition(policy, budget, tags)?].overall?.mean)
            };
            Series::of_shares(Choice::name(policy), &mut budgets.iter().map(overall))
        };
        let labels = budgets.iter().map(|budget| format!("{budget}%")).collect();
        blocks.push(accuracy_chart(
            t!("report.budget-chart"),
            Style::Lines,
            t!("memory.budget"),
            labels,
            design.policies.iter().map(curve).collect(),
        ));
        blocks.push(Block::Note(t!("report.trends-note")));
        Section { title: t!("report.trends"), blocks }
    }

    fn memories(self, focus: Focus) -> Section {
        let plan = self.results.plan;
        let mut header = vec![t!("memory.policy")];
        header.extend(GROUPS.map(Choice::name));
        header.extend([t!("report.private"), t!("report.shared"), t!("report.budget-used"), t!("report.decoy-share")]);
        let lost = if self.model.is_some() { &[Status::Invalid, Status::Missing][..] } else { &[] };
        header.extend(lost.iter().map(|status| status.name()));
        let mut table = Table::new(t!("report.retention-table", focus = focus.name()), header);
        for condition in focus.conditions(plan) {
            let row = &self.analysis.rows[condition];
            let selection = Selection { condition, layout: None, template: None };
            let count = |&status: &Status| {
                grouped(selection.trials(plan).filter(|&trial| self.results.outcomes[trial].status == status).count())
            };
            let shares = row.retention.into_iter().chain([row.budget_used, row.decoy_among_wrong]).map(points);
            table.add([self.policy(condition)].into_iter().chain(shares).chain(lost.iter().map(count)).collect());
        }
        Section {
            title: t!("report.retention"),
            blocks: vec![Block::Table(table), Block::Note(t!("report.retention-note"))],
        }
    }

    fn beside_paper(self, focus: Focus) -> Option<Section> {
        let plan = self.results.plan;
        let mut table = self.by_layout(t!("report.accuracy-table", focus = focus.name()));
        for condition in focus.conditions(plan).into_iter().filter(|_| focus.budget == paper::BUDGET) {
            let (row, settings): (_, Settings) = (&self.analysis.rows[condition], plan.settings(plan.trial(condition)));
            // The paper's mean is over all eight layouts.
            let mean = if plan.design.layouts == Pattern::standard() { "mean" } else { "" };
            let columns = plan.design.layouts.iter().map(|layout| layout.id()).chain([mean]);
            let cell = |(column, ours): (&str, &Option<Estimate>)| {
                Cell::detailed(
                    points(ours.map(|ours| ours.mean)),
                    published(paper::accuracy(settings.policy, column)).replace(" · ", "\n"),
                )
            };
            let cells: Vec<Cell> = columns.zip(row.layouts.iter().chain([&row.overall])).map(cell).collect();
            if paper::applies(&settings) && cells.iter().any(|cell| !cell.detail.is_empty()) {
                table.rows.push([vec![Cell::new(self.policy(condition))], cells].concat());
            }
        }
        let caveat = if self.model.is_some() { t!("report.paper-real") } else { t!("report.paper-fitted") };
        let blocks = (!table.rows.is_empty())
            .then(|| vec![Block::Warning(caveat), Block::Table(table), Block::Note(t!("paper.credit"))])?;
        Some(Section { title: t!("report.paper"), blocks })
    }
}

impl Selection {
    /// The numbers of its trials.
    pub fn trials(self, plan: &Plan) -> impl Iterator<Item = usize> {
        let is_in = move |Trial { template, layout, .. }| {
            self.layout.is_none_or(|own| own == layout) && self.template.is_none_or(|own| own == template)
        };
        (self.condition..plan.trials()).step_by(plan.conditions.len()).filter(move |&number| is_in(plan.trial(number)))
    }
}

pub(super) fn accuracy_chart(
    title: String,
    style: Style,
    across: String,
    categories: Vec<String>,
    series: Vec<Series>,
) -> Block {
    Block::Chart(Chart {
        title,
        style,
        axes: [across, t!("report.accuracy-axis")],
        categories,
        series,
        scale: PERCENT_SCALE,
    })
}
