//! An audit as a report, with the most fragile tasks first.

pub mod verdict;

use engine::{Case, Choice};
use llm::shorten::excerpt;
use study::{Fragility, KeyFact, LayoutAccuracy, TaskAudit};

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

/// An overview of all the tasks, then a section for each of the first `detailed`.
pub fn sections(report: StudyReport, focus: Focus, tasks: &[TaskAudit], detailed: usize) -> Vec<Section> {
    let plan = report.results.plan;
    let title = |task: &TaskAudit| plan.cases[task.template].template.title.clone();
    let scored = ranked(report, tasks);
    let sound = || scored.iter().filter(|(task, _)| is_sound(&plan.cases[task.template]));
    let fragile = sound().filter(|(_, widest)| widest.spread() >= FRAGILE_SPREAD).count();
    let count = sound().count();

    let mut blocks = vec![Block::Text(match count {
        0 => t!("audit.nothing"),
        _ => t!("audit.summary", fragile = fragile, tasks = count, points = (FRAGILE_SPREAD * 100.0) as u32),
    })];
    blocks.extend(set_aside(report, tasks).into_iter().map(Block::Warning));
    if scored.is_empty() {
        return vec![Section { title: t!("audit.title"), blocks }];
    }
    blocks.push(Block::Note(if report.model.is_some() { t!("audit.real") } else { t!("audit.simulated") }));
    blocks.extend(report.source());
    let mut overview = Table::new(t!("audit.title"), vec![t!("picker.label"), t!("audit.widest"), t!("audit.spread")]);
    for (task, widest) in scored.iter().take(detailed) {
        overview.add(vec![title(task), plan.conditions[widest.condition].policy.name(), points(Some(widest.spread()))]);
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
            table.rows.push(vec![policy, worst, best, Cell::new(points(Some(fragility.spread()))), key_facts]);
        }
        sections.push(Section { title: title(task), blocks: vec![Block::Table(table)] });
    }
    sections
}

/// The tasks that have figures, each under its most fragile policy. Without a real model, a task with a fact that has no
/// label is scored only where that fact happens to be dropped, so its figures mean nothing.
pub fn ranked<'a>(report: StudyReport, tasks: &'a [TaskAudit]) -> Vec<(&'a TaskAudit, &'a Fragility)> {
    let is_scored =
        |task: &&TaskAudit| report.model.is_some() || report.results.plan.cases[task.template].unlabelled == 0;
    tasks.iter().filter(is_scored).filter_map(|task| Some((task, task.widest()?))).collect()
}

/// Whether a wrong decision on this task can be blamed on the memory.
fn is_sound(case: &Case) -> bool {
    let leader = case.scores(&mut (0..case.labels.len())).and_then(|scores| scores.leader());
    leader == Some(case.template.correct)
}

/// Names the tasks that no headline counts.
fn set_aside(report: StudyReport, tasks: &[TaskAudit]) -> Vec<String> {
    let titles = |is_so: &dyn Fn(&TaskAudit, &Case) -> bool| {
        let cases = tasks.iter().map(|task| (task, &report.results.plan.cases[task.template]));
        let titles: Vec<&str> =
            cases.filter(|(task, case)| is_so(task, case)).map(|(_, case)| &*case.template.title).collect();
        (!titles.is_empty()).then(|| (titles.len(), excerpt(&titles.join(", "), 600)))
    };
    let groups = [
        titles(&|_, case| case.unlabelled > 0)
            .map(|(count, titles)| t!("audit.unlabelled", count = count, titles = titles)),
        titles(&|_, case| case.unlabelled == 0 && !is_sound(case))
            .map(|(count, titles)| t!("audit.unsound", count = count, titles = titles)),
        titles(&|task, case| is_sound(case) && task.conditions.is_empty())
            .map(|(_, titles)| t!("audit.unscored", titles = titles)),
    ];
    groups.into_iter().flatten().collect()
}
