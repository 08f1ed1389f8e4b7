//! An audit as a report, with the tasks that fare worst under the user's policy first.

mod lacks;
pub mod verdict;

use engine::{Choice, Policy, draws::ascending};
use llm::shorten::excerpt;
use study::{Fragility, KeyFact, LayoutAccuracy, LayoutRange, Leeway, TaskAudit};

use super::{focus::Focus, study_report::StudyReport};
use crate::{
    shared::{
        report::{Block, Cell, Section, Table, TrialSet, figures::points},
        text::{Named, number::signed_decimal},
    },
    t,
};

/// A spread of this much between layouts makes a task fragile.
const FRAGILE_SPREAD: f64 = 0.3;

/// An overview of all the tasks under the user's policy, then a section for each of the first `detailed`.
pub fn sections(
    report: StudyReport,
    focus: Focus,
    policy: Policy,
    tasks: &[TaskAudit],
    detailed: usize,
) -> Vec<Section> {
    let plan = report.results.plan;
    let Some(condition) = plan.condition(policy, focus.budget, focus.tags) else { return Vec::new() };
    let title = |task: &TaskAudit| plan.cases[task.template].template.title.clone();
    let scored = ranked(report, tasks, condition);

    let mut blocks = vec![Block::Text(headline(report, &scored, condition))];
    blocks.extend(set_aside(report, condition, detailed));
    if scored.is_empty() {
        return vec![Section { title: t!("audit.title"), blocks }];
    }
    blocks.push(Block::Note(match report.model {
        Some(_) if plan.has_weights() => [t!("audit.real"), t!("report.fitted-without-weights")].join(" "),
        Some(_) => t!("audit.real"),
        None => t!("audit.simulated"),
    }));
    blocks.extend(report.source());
    let header = vec![t!("picker.label"), t!("report.worst"), t!("report.best"), t!("audit.spread")];
    let mut overview = Table::new([t!("audit.title"), policy.name()].join(": "), header);
    for (task, Fragility { range, .. }) in scored.iter().take(detailed) {
        let LayoutRange { worst, best } = range;
        let figures = [worst.accuracy, best.accuracy, range.spread()].map(|figure| points(Some(figure)));
        overview.add([title(task)].into_iter().chain(figures).collect());
    }
    blocks.extend([Block::Table(overview), Block::Note(t!("audit.key"))]);
    let mut sections = vec![Section { title: t!("audit.title"), blocks }];

    for (task, _) in scored.into_iter().take(detailed) {
        let header =
            vec![t!("memory.policy"), t!("report.worst"), t!("report.best"), t!("audit.spread"), t!("audit.key-facts")];
        let mut table = Table::new([title(task), focus.name()].join(": "), header);
        let facts = &plan.cases[task.template].template.facts;
        for fragility in &task.conditions {
            let cell = |LayoutAccuracy { layout, accuracy }| Cell {
                heat: Some(accuracy),
                opens: Some(TrialSet {
                    condition: fragility.condition,
                    layout: Some(layout),
                    template: Some(task.template),
                }),
                ..Cell::detailed(points(Some(accuracy)), plan.design.layouts[layout].id().to_owned())
            };
            let worst = cell(fragility.range.worst);
            let best = cell(fragility.range.best);
            let key_fact = |&KeyFact { fact, effect }: &KeyFact| {
                [signed_decimal(effect * 100.0, 0), excerpt(&facts[fact].text, 120)].join(" ")
            };
            let key_facts = Cell::new(fragility.key_facts.iter().map(key_fact).collect::<Vec<_>>().join("\n"));
            let policy = Cell::new(plan.conditions[fragility.condition].policy.name());
            table.rows.push(vec![policy, worst, best, Cell::new(points(Some(fragility.range.spread()))), key_facts]);
        }
        sections.push(Section { title: title(task), blocks: vec![Block::Table(table)] });
    }
    sections
}

/// The tasks that have figures under a condition, from the lowest worst layout up, with those that no headline counts last.
/// Without a real model, a task with an unlabelled fact is not ranked.
fn ranked<'a>(report: StudyReport, tasks: &'a [TaskAudit], condition: usize) -> Vec<(&'a TaskAudit, &'a Fragility)> {
    let is_scored =
        |task: &&TaskAudit| report.model.is_some() || report.results.plan.cases[task.template].unlabelled == 0;
    let scored: Vec<_> =
        tasks.iter().filter(is_scored).filter_map(|task| Some((task, task.under(condition)?))).collect();
    let order = ascending(scored.iter().map(|(_, own)| (own.range.worst.accuracy * 1e9) as u32));
    let (counted, others): (Vec<_>, Vec<_>) = order
        .into_iter()
        .map(|position| scored[position])
        .partition(|(task, _)| lacks::lack(report.results, task.template, condition).is_none());
    [counted, others].concat()
}

fn headline(report: StudyReport, scored: &[(&TaskAudit, &Fragility)], condition: usize) -> String {
    let counted = lacks::counted(report.results, condition);
    if counted.is_empty() {
        return t!("audit.nothing");
    }
    let fragile = scored.iter().filter(|(task, own)| is_fragile(report, task.template, own));
    t!(
        "audit.summary",
        policy = report.policy(condition),
        fragile = fragile.filter(|(task, _)| counted.contains(&task.template)).count(),
        tasks = counted.len(),
        points = (FRAGILE_SPREAD * 100.0) as u32
    )
}

/// An estimate's range must not be able to explain the spread.
fn is_fragile(report: StudyReport, template: usize, fragility: &Fragility) -> bool {
    let leeway = |at: LayoutAccuracy| Leeway::of(report.results.task(template, at.layout, fragility.condition));
    let doubt = Leeway::of_difference(leeway(fragility.range.worst), leeway(fragility.range.best));
    fragility.range.spread() - doubt.below >= FRAGILE_SPREAD
}

/// Says how many tasks no headline counts, and what each of the first `detailed` lacks.
fn set_aside(report: StudyReport, condition: usize, detailed: usize) -> Vec<Block> {
    let cases = &report.results.plan.cases;
    let row =
        |task: usize| Some(vec![cases[task].template.title.clone(), lacks::lack(report.results, task, condition)?]);
    let rows: Vec<Vec<String>> = (0..cases.len()).filter_map(row).collect();
    if rows.is_empty() {
        return Vec::new();
    }
    let warning = t!("audit.set-aside", count = rows.len(), tasks = cases.len());
    let mut table = Table::new(t!("audit.lacks"), vec![t!("picker.label"), t!("audit.lack")]);
    for row in rows.into_iter().take(detailed) {
        table.add(row);
    }
    vec![Block::Warning(warning), Block::Table(table)]
}
