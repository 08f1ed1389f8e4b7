//! An audit leads with an answer, from the tasks that can give one.

use std::sync::Arc;

use app::{
    shared::report::markdown,
    studies::{
        Focus, Study,
        audit::{self, verdict},
        audit_design::design,
    },
};
use engine::{
    Fact, Label, Layout, Pattern, Policy, Scenario, Settings, Stance, Template, Unhurried, memory::TagMode,
    sweep::compressing_policies,
};
use futures::executor::block_on;
use study::{Design, Outcome, Plan, audit};
use testing::{template, with_meeting, work_tasks};

fn audited(templates: Vec<Arc<Template>>) -> (Vec<String>, String) {
    audited_under(Policy::RAREST, templates)
}

fn audited_under(policy: Policy, templates: Vec<Arc<Template>>) -> (Vec<String>, String) {
    let study = block_on(Study::simulated(Arc::new(Plan::new(design(&templates), templates).unwrap()), &Unhurried));
    let report = study.report();
    let focus = Focus::default();
    let tasks = block_on(audit(report.results, &focus.conditions(&study.plan), &Unhurried));
    (verdict::verdict(report, focus, policy), markdown::write("", &audit::sections(report, focus, policy, &tasks, 9)))
}

fn changed(title: &str, change: impl Fn(&mut Template)) -> Arc<Template> {
    let mut template = Template { title: title.into(), ..Template::clone(&template("bus-1")) };
    change(&mut template);
    Arc::new(template)
}

#[test]
fn it_gives_the_worst_layout_a_replacement_and_the_effect_of_hiding_tags() {
    let (verdict, _) = audited(vec![template("scanners-1")]);
    assert!(verdict[0].contains("support shared, decoys private"), "{verdict:?}");
    let worst = |policy: Policy, tags: TagMode| {
        let settings = |seed| Settings { policy, tags, seed, ..Settings::default() };
        let chance = |layout, seed| {
            let scenario = Scenario {
                template: template("scanners-1"),
                layout: Layout::Pattern(layout),
                settings: settings(seed),
            };
            with_meeting(&scenario, |meeting| Outcome::simulated(meeting, &scenario.settings)).accuracy().unwrap()
        };
        let mean = |&layout: &Pattern| [17, 42, 91].map(|seed| chance(layout, seed)).iter().sum::<f64>() * 100.0 / 3.0;
        Pattern::standard().iter().map(mean).fold(f64::MAX, f64::min)
    };
    let own = worst(Policy::RAREST, TagMode::Shown);
    let candidates = compressing_policies().filter(|&policy| policy != Policy::RANDOM).chain([Policy::LAST]);
    let best = candidates.map(|policy| worst(policy, TagMode::Shown)).fold(0.0, f64::max);
    assert!(verdict[0].contains(&format!("right {own:.1}%")), "{verdict:?}");
    let chance = worst(Policy::RANDOM, TagMode::Shown);
    assert!(verdict[1].contains(&format!("by chance, whose worst layout gives {chance:.1}%")), "{verdict:?}");
    assert!(verdict[1].contains(&format!("{best:.1}%, or {:+.1} points", best - own)), "{verdict:?}");
    assert!(
        verdict[2].contains(&format!("by {:+.1} points", worst(Policy::RAREST, TagMode::Hidden) - own)),
        "{verdict:?}"
    );
}

#[test]
fn a_task_that_cannot_count_is_told_what_it_lacks_and_a_sliver_gives_no_advice() {
    let partly = changed("Partly", |template| template.facts[9].label = Label::default());
    let reworded = changed("Reworded", |template| template.facts[2].label.is_unchecked = true);
    let unsound = Arc::new(Template {
        facts: work_tasks()[0].facts.iter().cloned().map(without_weight).collect(),
        title: "Unsound".into(),
        ..Template::clone(&work_tasks()[0])
    });
    let (verdict, report) = audited(vec![template("scanners-1"), partly.clone(), reworded, unsound]);
    let (alone, _) = audited(vec![template("scanners-1")]);
    assert_eq!(verdict[0], alone[0].clone() + " This rests on 1 of 4 tasks.");
    assert_eq!(verdict[1], "No replacement is advised. The policies can be compared on only 1 of 4 tasks.");
    assert_eq!(verdict[2], alone[2].clone() + " This rests on 1 of 4 tasks.");
    for part in [
        "of 1 task.",
        "leaves out 3 of 4 tasks",
        "Partly | Fact 10 has no label.",
        "Reworded | Fact 3 was reworded",
        "Unsound | Its facts do not favour its answer: “Request changes” scores +1, and “Approve” +3.",
    ] {
        assert!(report.contains(part), "{part}: {report}");
    }
    assert!(!report.contains("## Partly"));
    assert!(report.find(&format!("## {}", template("scanners-1").title)).unwrap() < report.find("## Unsound").unwrap());

    let (verdict, report) = audited(vec![partly]);
    assert!(verdict.is_empty() && report.contains("no task here that can be audited"));
}

fn without_weight(fact: Fact) -> Fact {
    Fact { label: Label { weight: 1, ..fact.label }, ..fact }
}

#[test]
fn every_work_task_enters_the_headline_and_random_is_never_advised() {
    for policy in compressing_policies().chain([Policy::LAST]) {
        let (verdict, report) = audited_under(policy, work_tasks());
        assert!(report.contains("of 3 tasks.") && !report.contains("leaves out"), "{report}");
        assert!(report.contains("It was fitted without weights"));
        assert!(verdict.len() == 3 && !verdict.concat().contains("This rests on"));
        for tasks in work_tasks().into_iter().map(|task| vec![task]).chain([work_tasks()]) {
            assert!(!audited_under(policy, tasks).0[1].contains("Random"));
        }
    }
    assert!(!audited(vec![template("scanners-1")]).1.contains("without weights"));
}

#[test]
fn tasks_are_ranked_by_their_worst_layout_under_the_users_policy() {
    let ranking = |policy: Policy| {
        let (_, report) = audited_under(policy, work_tasks());
        let mut tasks = work_tasks();
        tasks.sort_by_key(|task| report.find(&format!("## {}", task.title)).unwrap());
        let worst = |task: &Arc<Template>| {
            let finding = audited_under(policy, vec![task.clone()]).0.remove(0);
            finding.split(['%', ' ']).find_map(|word| word.parse::<f64>().ok()).unwrap()
        };
        assert!(tasks.iter().map(worst).is_sorted(), "{report}");
        tasks
    };
    let rankings: Vec<_> = compressing_policies().map(ranking).collect();
    assert!(rankings.iter().any(|other| *other != rankings[0]));
}

#[test]
fn the_widest_margin_reaches_the_report_and_the_csv() {
    let heaviest = changed("Heaviest", |template| {
        let label = Label { weight: 10, ..Label::relevant(template.correct, Stance::For) };
        template.facts = vec![Fact { label, ..template.facts[0].clone() }; 200];
    });
    let design = Design { layouts: vec![Pattern::Ppp], budgets: vec![0, 100], seeds: vec![17], ..Design::default() };
    let study = block_on(Study::simulated(Arc::new(Plan::new(design, vec![heaviest]).unwrap()), &Unhurried));
    let report = study.markdown(Focus::default().within(&study.plan), "");
    assert!(report.contains("+2000") && report.contains("Simulated decider (fitted without weights)"), "{report}");
    let mut csv = String::new();
    block_on(study.csv(false, &mut |piece| csv += piece, &Unhurried));
    assert!(csv.contains(",2000,"), "{csv}");
}
