//! The page, the Markdown, the charts and the CSV agree, say what they rest on, and claim no more than they know.

use std::{collections::HashMap, sync::Arc};

use app::{
    play::{
        BoardResult,
        live::{Proceedings, question},
    },
    runs::{Ask, Limits, TokenPrices},
    shared::{
        files::Rows,
        links::{fragment::Fragment, study_link},
        report::{Block, Chart, Section, Table, caption, figures::points, markdown},
    },
    studies::{Comparison, Contender, Focus, Study},
};
use engine::{Choice, Pattern, Policy, Unhurried, memory::TagMode};
use futures::executor::block_on;
use llm::{Call, Method, Purpose, live::Talk};
use study::{Design, Plan};
use testing::{english, scene, template};

use crate::{
    models::ask,
    support::run_tab::{Answer, TOKENS, Tab, csv, new_run},
};

const HIDDEN: Focus = Focus::new(40, TagMode::Hidden);

fn plan(templates: usize) -> Arc<Plan> {
    let design =
        Design { budgets: vec![40, 60, 100], tags: vec![TagMode::Shown, TagMode::Hidden], ..Design::default() };
    Arc::new(Plan::new(design, english()[..templates].to_vec()).unwrap())
}

fn tables(sections: &[Section]) -> Vec<Table> {
    let table = |block: &Block| match block {
        Block::Table(table) => Some(table.clone()),
        Block::Chart(chart) => Some(chart.table()),
        _ => None,
    };
    sections.iter().flat_map(|section| &section.blocks).filter_map(table).collect()
}

fn charts(sections: &[Section]) -> Vec<&Chart> {
    sections
        .iter()
        .flat_map(|section| &section.blocks)
        .filter_map(|block| if let Block::Chart(chart) = block { Some(chart) } else { None })
        .collect()
}

/// The mean of `p_correct` by policy and layout, at one focus.
fn from_csv(csv: &str, focus: Focus) -> HashMap<(String, String), f64> {
    let mut cells = HashMap::<_, Vec<f64>>::new();
    for (_, row) in Rows::new(csv, b',').skip(1).map(Result::unwrap) {
        if ["", &focus.budget.to_string()].contains(&row[3].as_str()) && row[5] == focus.tags.id() {
            cells.entry((row[2].clone(), row[1].clone())).or_default().push(row[19].parse().unwrap());
        }
    }
    cells.into_iter().map(|(key, values)| (key, values.iter().sum::<f64>() / values.len() as f64)).collect()
}

#[test]
fn the_page_the_markdown_the_charts_and_the_csv_agree() {
    let study = block_on(Study::simulated(plan(12), &Unhurried));
    let report = study.markdown(Focus::default(), "https://example.test/");
    let rows = csv(&study);
    for focus in [Focus::default(), HIDDEN] {
        let page = study.sections(&[focus]);
        let means = from_csv(&rows, focus);
        for (row, layout) in tables(&page)[0].rows.iter().zip(Pattern::standard()) {
            for (cell, policy) in row[1..].iter().zip(&study.plan.design.policies) {
                assert!((cell.heat.unwrap() - means[&(policy.id().to_owned(), layout.id().to_owned())]).abs() < 1e-5);
                assert_eq!(cell.text, points(cell.heat));
            }
        }
        for table in tables(&page) {
            let basis = caption(&table.name).1.unwrap_or_else(|| panic!("{} says nothing of its basis", table.name));
            assert!(
                ["Simulated decider", "budget", focus.tags.id(), "trials answered"]
                    .iter()
                    .all(|part| basis.contains(part)),
                "{basis}"
            );
            let written = markdown::write("", &[Section { title: String::new(), blocks: vec![Block::Table(table)] }]);
            assert!(
                written.lines().filter(|line| line.starts_with('|')).all(|line| report.contains(line)),
                "{written}"
            );
        }
        for chart in charts(&page) {
            let drawn: Vec<String> = chart
                .file(640)
                .split("<text")
                .skip(1)
                .map(|text| text.split(['>', '<']).nth(1).unwrap().into())
                .collect();
            assert!(drawn.join(" ").contains(caption(&chart.title).1.unwrap()));
        }
    }
    let link = report.trim_end().rsplit_once("<https://example.test/").unwrap().1.trim_end_matches('>');
    assert_eq!(study_link::read(&Fragment::parse(link).unwrap()).0, study.plan.design);
    assert!(!report.contains("Press"));
}

#[test]
fn it_leads_with_three_findings_from_its_own_table_and_has_no_false_precision() {
    let study = block_on(Study::simulated(plan(12), &Unhurried));
    let page = study.sections(&[Focus::default()]);
    let cells: Vec<String> = tables(&page)[0].rows.iter().flatten().map(|cell| cell.text.clone()).collect();
    let findings: Vec<&String> = page[0]
        .blocks
        .iter()
        .map_while(|block| if let Block::Text(text) = block { Some(text) } else { None })
        .collect();
    let figures: Vec<&str> =
        findings.iter().flat_map(|text| text.split(' ')).filter_map(|word| Some(word.split_once('%')?.0)).collect();
    assert!(
        findings.len() == 3 && figures.len() >= 6 && figures.iter().all(|figure| cells.contains(&(*figure).to_owned()))
    );
    assert!(cells.contains(&"Support private, decoys shared, irrelevant private".to_owned()));

    let all = tables(&study.sections(&Focus::all(&study.plan)));
    assert!(all.iter().flat_map(|table| &table.header).all(|heading| heading.text != "p"));
    for cell in all.iter().flat_map(|table| table.rows.iter().flatten()) {
        assert!(
            cell.detail.split_once('–').or(cell.detail.split_once(" … ")).is_none_or(|(low, high)| low != high),
            "{}",
            cell.detail
        );
    }
    let [_, margins, budgets] = charts(&page)[..] else { panic!("three charts") };
    let margins: Vec<i32> = margins.categories.iter().map(|margin| margin.parse().unwrap()).collect();
    assert!(margins.windows(2).all(|pair| pair[1] == pair[0] + 1));
    assert_eq!(budgets.categories, ["40%", "60%", "80%", "100%"]);
}

#[test]
fn a_run_with_twenty_answers_says_so_and_shows_no_accuracy() {
    let mut run = new_run(Method::new("m"), Limits { cap: Some(20.0), ..Limits::default() });
    run.plan = plan(12);
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.finish(Answer::Sound);
    let study = tab.study(&run);
    let page = study.sections(&[Focus::default()]);
    let tally = study.report().results.tally();
    assert!((1..60).contains(&tally.answered) && study.analysis.findings.is_empty() && charts(&page).is_empty());
    assert!(tables(&page).iter().flat_map(|table| table.rows.iter().flatten()).all(|cell| cell.heat.is_none()));
    let report = study.markdown(Focus::default(), "");
    assert!(
        report.contains(&format!("{} of 10,944 trials answered", tally.answered))
            && report.contains(&format!("{} decisions on 1 template.", tally.answered))
    );
}

#[test]
fn a_few_real_answers_are_no_finding() {
    let run = new_run(Method::new("m"), Limits::default());
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.finish(Answer::Sound);
    let report = tab.study(&run).markdown(Focus::default(), "");
    assert!(report.contains("does not show whether the layout matters") && !report.contains("Policies differ"));
}

#[test]
fn a_comparison_pairs_trials_across_designs_and_agrees_with_the_table() {
    let whole = plan(12);
    let focus = Focus::default();
    let simulated = |plan: Arc<Plan>| Arc::new(block_on(Contender::simulated(plan, &Default::default(), &Unhurried)));
    let side = |plan: &Arc<Plan>, policy: Policy| {
        (simulated(plan.clone()), plan.condition(policy, 60, TagMode::Shown).unwrap())
    };
    let paired =
        block_on(Comparison::of([side(&whole, Policy::RAREST), side(&whole, Policy::FIRST)], &Unhurried)).paired;
    let means = from_csv(&csv(&block_on(Study::simulated(whole.clone(), &Unhurried))), focus);
    let of = |policy: &str| {
        Pattern::standard().iter().map(|layout| means[&(policy.to_owned(), layout.id().to_owned())]).collect::<Vec<_>>()
    };
    let rarest = of("rarest");
    let first = of("first");
    let lowest = |values: &[f64]| values.iter().copied().fold(1.0, f64::min);
    for (layout, row) in paired.layouts.iter().enumerate() {
        assert!((row.difference.unwrap().estimate.mean - (first[layout] - rarest[layout])).abs() < 1e-5);
    }
    assert!(
        (paired.mean.unwrap().estimate.mean - (first.iter().sum::<f64>() - rarest.iter().sum::<f64>()) / 8.0).abs()
            < 1e-5
    );
    assert!((paired.worst.unwrap().difference.estimate.mean - (lowest(&first) - lowest(&rarest))).abs() < 1e-5);
    assert!(paired.pairs.len() == 12 * 8 * 3 && !paired.flips.is_empty());

    // Another order, fewer layouts and seeds, and one template that has the same id and other words.
    let mut templates: Vec<_> = english()[..4].iter().rev().cloned().collect();
    Arc::make_mut(&mut templates[0]).facts[0].text += " Really.";
    let design = Design { layouts: vec![Pattern::Spp, Pattern::Psp], seeds: vec![5, 91], ..Design::default() };
    let part = Arc::new(Plan::new(design, templates).unwrap());
    let same = block_on(Comparison::of([side(&whole, Policy::FIRST), side(&part, Policy::FIRST)], &Unhurried)).paired;
    assert_eq!((same.pairs.len(), same.flips.len(), same.mean.unwrap().estimate.mean), (3 * 2, 0, 0.0));
}

#[test]
fn a_comparison_of_real_policies_counts_each_sides_own_calls() {
    let limits = Limits { prices: TokenPrices { input: Some(1000.0), output: Some(0.0) }, ..Limits::default() };
    let run = new_run(Method::new("m"), limits);
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.finish(Answer::Sound);
    let run_state = Box::new(tab.wait(async |runs| runs.open(&run, &Unhurried).await).unwrap().run_state);
    let contender = Arc::new(Contender::Run { name: "m".into(), run_state });
    let sections = block_on(Comparison::of([(contender.clone(), 0), (contender, 1)], &Unhurried)).sections(100);
    let row = |name: &str| {
        let row = tables(&sections)[1].rows.iter().find(|row| row[0].text.starts_with(name)).unwrap().clone();
        [1, 2].map(|side| row[side].text.replace(',', "").parse::<f64>().unwrap())
    };
    let calls = row("Calls");
    assert!(calls[0] + calls[1] == tab.office.requests() as f64 && calls[1] >= 16.0);
    assert!((row("Cost")[0] - calls[0] * TOKENS[0] as f64 / 1000.0).abs() < 0.006);
}

#[test]
fn a_live_funnel_shows_the_memory_that_the_decider_got() {
    let scanners = template("scanners-1");
    let filler: String = (0..9).map(|number| format!("Remark {}.\n", "x".repeat(number + 3))).collect();
    // Agent 1 says two facts. The copier gives the first as its tenth claim, and misses the second.
    let model = |call: &Call| match call.purpose {
        Purpose::Message if call.prompt.starts_with("You are Agent 1") => {
            [&*scanners.facts[0].text, &scanners.facts[1].text].join(" ")
        }
        Purpose::Message => "I agree.".into(),
        Purpose::Claims if call.prompt.contains(&scanners.facts[0].text) => filler.clone() + &scanners.facts[0].text,
        Purpose::Claims => "None".into(),
        Purpose::Merge => "No.".into(),
        _ => "Decision: Ostrava Clinical".into(),
    };
    for (policy, stages) in [
        (Policy::RAREST, "Held 12, Said 2, Copied out as claims 1, Kept 1"),
        (Policy::TRANSCRIPT, "Held 12, Said 2, Kept 2"),
        (Policy::EVERYTHING, "Held 12, Said 2, Kept 12"),
    ] {
        let mut scenario = scene(&scanners, Pattern::Psp, policy);
        scenario.settings.budget = 100;
        let now = BoardResult::by_rule(&scenario);
        let mut cache = Default::default();
        ask(&mut cache, "m", &model, &|lookup| question(lookup, &now, Talk::Live));
        let rows = Proceedings::of(&cache, &now, Talk::Live).aftermath.unwrap().stages.rows;
        let counts: Vec<String> = rows.iter().map(|row| format!("{} {}", row[0].text, row[1].text)).collect();
        assert_eq!(counts.join(", "), stages);
    }
}
