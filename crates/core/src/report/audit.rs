//! An audit as a report, with the most fragile tasks first.

use super::{
    Block, Cell, Section, Selection, Table, points,
    study::{Focus, Report},
};
use crate::{
    study::audit::{Fragility, TaskAudit},
    t,
    text::{Choice, excerpt, number::signed_decimal},
};

/// A spread of this much between layouts makes a task fragile.
const FRAGILE_SPREAD: f64 = 0.3;

/// An overview of all the tasks, then a section for each of the first `detailed`.
pub fn sections(report: Report, focus: Focus, tasks: &[TaskAudit], detailed: usize) -> Vec<Section> {
    let plan = report.results.plan;
    let title = |task: &TaskAudit| plan.cases[task.template].template.title.clone();
    let scored: Vec<(&TaskAudit, &Fragility)> = tasks.iter().filter_map(|task| Some((task, task.widest()?))).collect();
    let fragile = scored.iter().filter(|(_, widest)| widest.spread() >= FRAGILE_SPREAD).count();

    let mut blocks = vec![Block::Text(t!(
        "audit.summary",
        fragile = fragile,
        tasks = scored.len(),
        points = (FRAGILE_SPREAD * 100.0) as u32
    ))];
    blocks.push(Block::Warning(if report.model.is_some() { t!("audit.real") } else { t!("audit.simulated") }));
    blocks.extend(report.source());
    let unscored: Vec<String> = tasks.iter().filter(|task| task.conditions.is_empty()).map(title).collect();
    blocks.extend(
        (!unscored.is_empty())
            .then(|| Block::Warning(t!("audit.unscored", titles = excerpt(&unscored.join(", "), 400)))),
    );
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
            let [worst, best] = fragility.ends.map(|(layout, accuracy)| Cell {
                heat: Some(accuracy),
                opens: Some(Selection {
                    condition: fragility.condition,
                    layout: Some(layout),
                    template: Some(task.template),
                }),
                ..Cell::detailed(points(Some(accuracy)), plan.design.layouts[layout].id().to_owned())
            });
            let key_fact = |&(fact, effect): &(usize, f64)| {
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
