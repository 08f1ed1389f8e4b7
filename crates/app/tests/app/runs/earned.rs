//! A result is earned, or it is missing with its cause.

use std::sync::Arc;

use app::{
    runs::{Ask, Limits, Run},
    studies::{Comparison, Contender, Focus, Study},
};
use engine::{Pattern, Policy, Template, Unhurried};
use futures::executor::block_on;
use llm::{Method, live::Talk, wording::Slot};
use serde_json::{Value, json};
use study::{Design, Plan, Tally};
use testing::{english, template};

use crate::support::run_tab::{Answer, Tab, new_run};

fn run_of(templates: Vec<Arc<Template>>, policies: &[Policy]) -> Run {
    let design = Design {
        layouts: vec![Pattern::Psp],
        policies: policies.into(),
        budgets: vec![60],
        seeds: vec![17],
        ..Design::default()
    };
    Run { plan: Plan::new(design, templates).unwrap().into(), ..new_run(Method::new("m"), Limits::default()) }
}

fn drive(run: &Run, model: &dyn Fn(&str) -> Value) -> Tab {
    let mut tab = Tab::with(run);
    tab.start(&run.id, Ask::Resume);
    tab.finish_with(model);
    tab
}

fn partly_labelled() -> Arc<Template> {
    let mut partly = template("scanners-1");
    Arc::make_mut(&mut partly).facts[11].label = Default::default();
    partly
}

#[test]
fn a_filter_that_cannot_be_read_leaves_its_trials_missing_until_it_can() {
    let run = run_of(vec![template("scanners-1")], &[Policy::RELEVANT_MODEL, Policy::BALANCED_MODEL]);
    let mut tab = drive(&run, &|_| json!("Decision: Ostrava"));
    assert_eq!(
        (tab.study(&run).report().results.tally(), tab.office.requests()),
        (Tally { missing: 2, ..Tally::default() }, 4)
    );
    let report = tab.report(&run);
    assert!(report.contains("could not be read, even after a reminder") && !report.contains("recall 100"));

    tab.start(&run.id, Ask::Retry);
    tab.finish_with(&|prompt| json!(if prompt.contains("JSON list") { "[1, 2]" } else { "Decision: Ostrava" }));
    assert_eq!(tab.study(&run).report().results.tally(), Tally { answered: 1, missing: 1, pending: 0 });
}

#[test]
fn a_trimmed_prompt_is_missing_with_its_remedy_and_is_not_mistaken_for_the_whole_one_later() {
    let mut long = template("scanners-1");
    Arc::make_mut(&mut long).task += &" Take care.".repeat(1500);
    let run = run_of(vec![long], &[Policy::RAREST]);
    let reply = |option: &str, tokens: u32| json!({ "choices": [{ "message": { "content": format!("Decision: {option}") } }], "usage": { "prompt_tokens": tokens } });
    let mut tab = drive(&run, &|_| reply("Hallum", 2048));
    assert!(tab.csv(&run).contains(",missing,") && tab.report(&run).contains("longer context"));
    tab.start(&run.id, Ask::Retry);
    tab.finish_with(&|_| reply("Ostrava", 5000));
    assert!(tab.csv(&run).contains(",Ostrava Clinical,ok,"));
}

#[test]
fn a_partly_labelled_template_is_left_out_of_every_trial_and_not_only_some() {
    let plan = Arc::new(Plan::new(Design::default(), vec![partly_labelled()]).unwrap());
    let study = block_on(Study::simulated(plan, &Unhurried));
    let outcomes = study.report().results.outcomes;
    assert!(outcomes.iter().any(|outcome| outcome.kept.as_ref().is_some_and(|kept| !kept.facts.contains(&11))));
    assert!(outcomes.iter().all(|outcome| outcome.margin().is_none() && outcome.accuracy().is_none()));
}

#[test]
fn the_votes_of_a_live_run_count_though_its_first_policy_is_skipped() {
    let mut run = run_of(vec![partly_labelled()], &[Policy::BALANCED, Policy::RAREST]);
    run.talk = Talk::Live;
    let unlabelled = &run.plan.cases[0].template.facts[11].text;
    let is_talk = |prompt: &str| prompt.starts_with("Copy") || prompt.contains("Write your message");
    let mut tab = drive(&run, &|prompt| json!(if is_talk(prompt) { unlabelled } else { "Decision: Ostrava" }));
    assert_eq!(tab.study(&run).report().results.tally().answered, 1);
    assert!(tab.report(&run).contains("| The group voted correctly | 100.0 |"));
}

#[test]
fn the_report_says_when_the_temperature_was_refused_or_ignored() {
    let run = run_of(vec![template("scanners-1")], &[Policy::RAREST]);
    assert!(!drive(&run, &|_| json!("Ostrava")).report(&run).contains("temperature"));
    let mut tab = Tab::with(&run);
    tab.start(&run.id, Ask::Resume);
    tab.settle();
    tab.office
        .answer_with(&|_| json!({ "error": { "code": 400, "message": "temperature is deprecated for this model" } }));
    tab.finish_with(&|_| json!("Ostrava"));
    assert!(tab.report(&run).contains("refused a temperature of 0"));

    let mut gemini = run.clone();
    gemini.endpoint.model = "gemini-3.6-flash".into();
    assert!(Tab::with(&gemini).report(&gemini).contains("ignore the temperature"));
}

#[test]
fn a_comparison_calls_noise_no_change_and_names_what_else_differs() {
    let compare = |first: Contender, second: Contender, conditions: [usize; 2]| {
        let sides = [(Arc::new(first), conditions[0]), (Arc::new(second), conditions[1])];
        format!("{:?}", block_on(Comparison::of(sides, &Unhurried)).sections(0)[0].blocks)
    };
    let run = run_of(english()[..20].to_vec(), &[Policy::RAREST, Policy::FIRST]);
    let decided = |run: &Run| {
        let mut tab = Tab::with(run);
        tab.start(&run.id, Ask::Resume);
        tab.finish(Answer::Sound);
        Contender::Run {
            name: "m".into(),
            run_state: tab.wait(async |runs| runs.open(run, &Unhurried).await).unwrap().run_state.into(),
        }
    };
    let mut other = run.clone();
    other.method.wording.set(Slot::Decision, "Options:\n{options}\n\n{memory}").unwrap();
    // The stand-in picks by a hash of the prompt, so any difference is noise.
    let noise = compare(decided(&run), decided(&other), [0, 0]);
    assert!(noise.contains("on average: no clear change (") && noise.contains("also differ in: Decision"), "{noise}");

    let simulated = || block_on(Contender::simulated(run.plan.clone(), &Default::default(), &Unhurried));
    let real = compare(simulated(), simulated(), [1, 0]);
    assert!(real.contains("on average: +") && !real.contains("also differ"), "{real}");
}

#[test]
fn the_papers_figure_for_a_models_filter_does_not_stand_beside_the_authors_labels() {
    let plan = Arc::new(Plan::new(Design::default(), english()[..2].to_vec()).unwrap());
    let report = block_on(Study::simulated(plan, &Unhurried)).markdown(Focus::default(), "");
    let row = |name: &str| report.lines().find(|line| line.contains(name) && line.contains("60%")).unwrap();
    assert!(row("H2:").contains("Qwen") && !row("H3:").contains("Qwen"));
}

#[test]
fn a_summarys_lines_are_matched_apart_whatever_marks_them() {
    let scanners = template("scanners-1");
    let run = run_of(vec![scanners.clone()], &[Policy::SUMMARY]);
    for mark in ["", "* ", "• ", "- "] {
        let lines = scanners.facts[..5].iter().map(|fact| [mark, fact.text.trim_end_matches('.'), "\n"].concat());
        let summary: String = lines.collect();
        let model = |prompt: &str| json!(if prompt.contains("Decision:") { "Decision: Ostrava" } else { &summary });
        let csv = drive(&run, &model).csv(&run);
        assert!(csv.contains(",1 2 3 4 5,5,0,0,"), "{csv}");
    }
}
