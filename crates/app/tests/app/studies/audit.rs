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
    Label, Layout, Pattern, Policy, Scenario, Settings, Template, Unhurried, memory::TagMode,
    sweep::compressing_policies,
};
use futures::executor::block_on;
use study::{Outcome, Plan, audit};
use testing::{template, with_meeting};

fn audited(templates: Vec<Arc<Template>>) -> (Vec<String>, String) {
    let study = block_on(Study::simulated(Arc::new(Plan::new(design(&templates), templates).unwrap()), &Unhurried));
    let report = study.report();
    let focus = Focus::default();
    let tasks = block_on(audit(report.results, &focus.conditions(&study.plan), &Unhurried));
    (verdict::verdict(report, focus, Policy::RAREST), markdown::write("", &audit::sections(report, focus, &tasks, 9)))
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
    let best =
        compressing_policies().chain([Policy::LAST]).map(|policy| worst(policy, TagMode::Shown)).fold(0.0, f64::max);
    assert!(verdict[0].contains(&format!("right {own:.1}%")), "{verdict:?}");
    assert!(verdict[1].contains(&format!("{best:.1}%, or {:+.1} points", best - own)), "{verdict:?}");
    assert!(
        verdict[2].contains(&format!("by {:+.1} points", worst(Policy::RAREST, TagMode::Hidden) - own)),
        "{verdict:?}"
    );
}

#[test]
fn unlabelled_and_unsound_tasks_are_named_and_leave_the_headline_alone() {
    let partly = changed("Partly", |template| template.facts[9].label = Label::default());
    let unsound = changed("Unsound", |template| (template.correct, template.decoy) = (1, Some(0)));
    let (verdict, report) = audited(vec![template("scanners-1"), partly.clone(), unsound]);
    assert_eq!(verdict, audited(vec![template("scanners-1")]).0);
    assert!(["of 1 task", "): Partly", "): Unsound"].iter().all(|part| report.contains(part)), "{report}");
    assert!(!report.contains("## Partly"));

    let (verdict, report) = audited(vec![partly]);
    assert!(verdict.is_empty() && report.contains("no task here that can be audited"));
}
