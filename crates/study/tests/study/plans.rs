//! Plans, contrasts, the audit, the fit and what is exported.

use std::sync::Arc;

use app::{
    shared::{
        files::Rows,
        report::{Block, markdown},
        text::Sentence,
    },
    studies::{Focus, StudyReport, study_csv},
};
use engine::{Choice, Pattern, Policy, Template, Unhurried, Weights, memory::TagMode};
use futures::executor::block_on;
use llm::live::Talk;
use study::{
    Analysis, Chances, ContrastKind, Design, Outcome, Plan, Regression, RegressionObstacle, Results, Status, audit,
    fit, simulate,
};
use testing::{
    arbitrary::{self, check, samples},
    english, play, template,
};

fn small(templates: usize) -> (Plan, Vec<Outcome>) {
    let design = Design { budgets: vec![60], tags: vec![TagMode::Shown, TagMode::Hidden], ..Design::default() };
    let plan = Plan::new(design, english()[..templates].to_vec()).unwrap();
    let outcomes = block_on(simulate(&plan, &Unhurried));
    (plan, outcomes)
}

#[test]
fn the_weights_in_use_are_the_fitted_ones_and_within_five_and_a_half_points() {
    let cells = fit::cells(english()).unwrap();
    assert_eq!((cells.len(), fit::least_squares(&cells)), (31, Weights::FITTED));
    assert!(fit::mean_error(&cells, Weights::FITTED) <= 5.5);
}

#[test]
fn the_papers_design_and_the_limit() {
    let five = Design { policies: Policy::ALL[..5].to_vec(), ..Design::default() };
    assert_eq!(Plan::new(five.clone(), english()).unwrap().trials(), 21_600);
    assert!(
        Plan::new(Design { seeds: (0..200).collect(), ..five }, english())
            .unwrap_err()
            .sentence()
            .contains("1,000,000")
    );
}

#[test]
fn every_trial_opens_in_play_to_the_same_memory() {
    let (plan, outcomes) = small(2);
    for (number, outcome) in outcomes.iter().enumerate() {
        let (memory, judgement) = play(&plan.scenario(plan.trial(number)));
        assert!(
            outcome
                .kept
                .as_ref()
                .unwrap()
                .facts
                .iter()
                .map(|&fact| usize::from(fact))
                .eq(memory.kept.iter().map(|claim| claim.fact))
        );
        assert_eq!((outcome.margin(), plan.number(plan.trial(number))), (Some(judgement.margin), number));
    }
}

#[test]
fn contrasts_follow_their_definitions() {
    let (plan, outcomes) = small(12);
    let analysis = block_on(Analysis::of(Results { plan: &plan, outcomes: &outcomes }, &Unhurried));
    // The mean accuracy over the layouts that fit a pattern such as ".s.".
    let mean = |policy, tags, pattern: &str| {
        let row = &analysis.rows[plan.condition(policy, 60, tags).unwrap()];
        let fits = |layout: &Pattern| {
            layout.id().chars().zip(pattern.chars()).all(|(letter, wanted)| wanted == '.' || letter == wanted)
        };
        let cells: Vec<f64> = plan
            .design
            .layouts
            .iter()
            .zip(&row.layouts)
            .filter(|(layout, _)| fits(layout))
            .map(|(_, cell)| cell.unwrap().mean)
            .collect();
        cells.iter().sum::<f64>() / cells.len() as f64
    };
    let shown = |policy, pattern| mean(policy, TagMode::Shown, pattern);
    let lead = |policy, over, pattern| shown(policy, pattern) - shown(over, pattern);
    for (kind, expected) in [
        (ContrastKind::H1, lead(Policy::RAREST, Policy::FIRST, ".s.") - lead(Policy::RAREST, Policy::FIRST, ".p.")),
        (
            ContrastKind::H1AgainstRandom,
            lead(Policy::RAREST, Policy::RANDOM, ".s.") - lead(Policy::RAREST, Policy::RANDOM, ".p."),
        ),
        (ContrastKind::H2, shown(Policy::RAREST, "..s") - shown(Policy::RAREST, "..p")),
        (ContrastKind::H3, lead(Policy::RELEVANT, Policy::RAREST, "..p")),
        (ContrastKind::ClassicLoss, lead(Policy::RELEVANT, Policy::RAREST, "psp")),
        (ContrastKind::SocialProof, shown(Policy::EVERYTHING, "s..") - shown(Policy::EVERYTHING, "p..")),
        (ContrastKind::HidingTags, mean(Policy::EVERYTHING, TagMode::Hidden, "psp") - shown(Policy::EVERYTHING, "psp")),
    ] {
        let finding = analysis.findings.iter().find(|finding| finding.contrast.kind == kind).unwrap();
        assert!((finding.estimate.mean - expected).abs() < 1e-12, "{kind:?}");
        assert_eq!(
            finding.corrected_p.is_some(),
            matches!(kind, ContrastKind::H1 | ContrastKind::H2 | ContrastKind::H3)
        );
    }
}

#[test]
fn a_missing_answer_takes_its_partner_out_of_a_contrast() {
    let design = Design {
        layouts: vec![Pattern::Psp],
        policies: vec![Policy::RELEVANT, Policy::RAREST],
        budgets: vec![60],
        seeds: vec![1, 2],
        ..Design::default()
    };
    let plan = Plan::new(design, vec![template("bus-1")]).unwrap();
    let outcome = |accuracy: Option<f64>| Outcome {
        status: accuracy.map_or(Status::Missing, |_| Status::Ok),
        chances: accuracy.map(|correct| Chances { correct, decoy: 0.0 }),
        ..Outcome::default()
    };
    let outcomes = [Some(1.0), Some(1.0), Some(0.0), None].map(outcome);
    let analysis = block_on(Analysis::of(Results { plan: &plan, outcomes: &outcomes }, &Unhurried));
    assert_eq!(
        (
            analysis.findings[0].estimate.mean,
            analysis.rows[0].overall.unwrap().mean,
            analysis.rows[1].overall.unwrap().mean
        ),
        (0.0, 0.5, 1.0)
    );
    let report =
        StudyReport { results: Results { plan: &plan, outcomes: &outcomes }, analysis: &analysis, model: Some("m") };
    assert!(markdown::write("", &report.sections(&[Focus::default()])).contains("50.0 (1 of 2; 9.5–90.5)"));
}

#[test]
fn the_regression_finds_no_policy_effect_where_only_the_margin_counts() {
    let (plan, mut outcomes) = small(20);
    for (outcome, luck) in outcomes.iter_mut().zip(samples(0.0..1.0)) {
        let chance = 1.0 / (1.0 + (-0.8 * f64::from(outcome.margin().unwrap())).exp());
        outcome.chances = Some(Chances { correct: f64::from(luck < chance), decoy: 0.0 });
    }
    let regression = Regression::of(Results { plan: &plan, outcomes: &outcomes }, TagMode::Shown).unwrap();
    assert!((regression.fit.coefficients[1] - 0.8).abs() < 0.1 && regression.policy_p > 0.05);
    outcomes[plan.trials() / 10..].fill(Outcome::default());
    assert_eq!(
        Regression::of(Results { plan: &plan, outcomes: &outcomes }, TagMode::Shown),
        Err(RegressionObstacle::TooLittle)
    );
}

#[test]
fn the_audit_finds_a_fragile_tasks_layouts_and_names_its_facts() {
    let fragile = template("scanners-1");
    let mut sturdy = Template { id: "sturdy".into(), ..(*fragile).clone() };
    sturdy.facts.truncate(5);
    let plan = Plan::new(
        Design { policies: vec![Policy::RAREST], budgets: vec![60], ..Design::default() },
        vec![Arc::new(sturdy), fragile],
    )
    .unwrap();
    let outcomes = block_on(simulate(&plan, &Unhurried));
    let tasks = block_on(audit(Results { plan: &plan, outcomes: &outcomes }, &[0], &Unhurried));
    let widest = tasks[1].under(0).unwrap();
    assert!(widest.range.spread() > tasks[0].under(0).unwrap().range.spread());
    assert_eq!(
        (tasks[1].template, [widest.range.worst, widest.range.best].map(|end| plan.design.layouts[end.layout])),
        (1, [Pattern::Spp, Pattern::Psp])
    );
    // Under rarest-first, sharing a decoy helps and sharing support hurts.
    assert!(
        widest.key_facts.len() == 3
            && widest.key_facts.iter().all(|key| key.effect * f64::from(plan.cases[1].effect(key.fact)) < 0.0)
    );
}

#[test]
fn any_template_gives_a_report_and_its_text_stays_text() {
    check(12, arbitrary::template(), |template| {
        let design = Design {
            layouts: Pattern::standard_and_given()[6..].to_vec(),
            policies: Policy::ALL.to_vec(),
            budgets: vec![0, 60],
            seeds: vec![1],
            ..Design::default()
        };
        let plan = Plan::new(design, vec![Arc::new(template)]).unwrap();
        let outcomes = block_on(simulate(&plan, &Unhurried));
        let results = Results { plan: &plan, outcomes: &outcomes };
        let sections =
            StudyReport { results, analysis: &block_on(Analysis::of(results, &Unhurried)), model: Some("<b>|") }
                .sections(&Focus::all(&plan));
        let charts = sections
            .iter()
            .flat_map(|section| &section.blocks)
            .filter_map(|block| if let Block::Chart(chart) = block { Some(chart.svg(400)) } else { None });
        assert!(!charts.collect::<String>().contains("<b>") && !markdown::write("", &sections).contains("<b>"));
        let csv = [
            study_csv::header(Default::default()),
            study_csv::rows(results, Default::default(), 0..plan.trials(), "=m", Talk::Scripted),
        ]
        .concat();
        let rows: Vec<Vec<String>> = Rows::new(&csv, b',').map(|row| row.unwrap().1).collect();
        assert!(
            rows.len() == plan.trials() + 1
                && rows[1..].iter().all(|row| row.len() == rows[0].len() && row[7] == "'=m")
        );
    });
}

#[test]
fn the_csv_keeps_its_columns() {
    let columns = "template,layout,policy,budget,basis,tags,seed,decider,budget_tokens,used_tokens,kept,\
        kept_support,kept_decoy,kept_irrelevant,kept_private,kept_shared,total_private,total_shared,margin,p_correct,\
        p_decoy,answer,status,disclosure,discussion,group_vote,private_quoted,private_stated,unmatched_lines\r\n";
    assert_eq!(study_csv::header(Default::default()), columns);
}

#[test]
fn a_simulated_study_has_each_trial_as_it_is_alone() {
    let design =
        Design { policies: Policy::ALL.to_vec(), tags: TagMode::ALL.to_vec(), budgets: vec![60], ..Design::default() };
    let plan = Plan::new(design, vec![template("bus-1"), template("scanners-1")]).unwrap();
    for (number, outcome) in block_on(simulate(&plan, &Unhurried)).into_iter().enumerate() {
        let trial = plan.trial(number);
        let settings = plan.settings(trial);
        plan.with_meeting(trial, &mut |meeting| {
            assert_eq!(outcome, Outcome::simulated(meeting, &settings));
            let lines = meeting.remember(&settings).ok().map(|memory| meeting.lines(&memory, &settings));
            let cost = lines.map(|lines| lines.iter().map(|line| line.cost).sum::<u32>());
            assert_eq!(outcome.spending.map(|size| size.used), cost);
        });
    }
}
