//! Each sentence that Play says of a board is true of it.

use std::cell::RefCell;

use app::play::{
    BoardResult, Remark, Rightness, Verdict, comparison,
    seesaw::{Brick, Seesaw},
};
use engine::{Action, Label, Policy, Scenario, Settings, Stance, TemplateEdit, memory::TagMode};
use proptest::{prelude::*, sample::select};
use testing::{
    arbitrary::{self, check},
    english,
};

use crate::support::original;

fn any_board() -> impl Strategy<Value = Scenario> {
    let weighed = |(mut scenario, evidence): (Scenario, Option<u16>)| {
        scenario.settings.weights.evidence = evidence.unwrap_or(scenario.settings.weights.evidence);
        scenario
    };
    let board = prop_oneof![arbitrary::scenario(), select(english()).prop_flat_map(arbitrary::scenario_of)];
    (board, select(vec![None, None, Some(90), Some(0)])).prop_map(weighed)
}

/// Counted afresh from the labels, apart from the engine's scores.
fn scores(board_result: &BoardResult, facts: &[usize]) -> Vec<i32> {
    let points = |label: Label, option: usize| match label.evidence() {
        Some((about, stance)) if about == option => stance.sign() * i32::from(label.weight),
        _ => 0,
    };
    let score = |option| facts.iter().map(|&fact| points(board_result.case.labels[fact], option)).sum();
    (0..board_result.names.len()).map(score).collect()
}

fn best(scores: &[i32]) -> Vec<usize> {
    (0..scores.len()).filter(|&option| Some(&scores[option]) == scores.iter().max()).collect()
}

#[test]
fn every_remark_is_true_of_its_board() {
    let seen = RefCell::new(Vec::new());
    check(6000, any_board(), |scenario| {
        let board_result = BoardResult::by_rule(&scenario);
        let Some(verdict) = Verdict::of(&board_result) else { return };
        let case = &board_result.case;
        let correct = scenario.template.correct;
        let kept: Vec<usize> = board_result.memory().unwrap().kept.iter().map(|claim| claim.fact).collect();
        let every: Vec<usize> = (0..case.roles.len()).collect();
        let now = scores(&board_result, &kept);
        let whole = scores(&board_result, &every);
        let untagged =
            Scenario { settings: Settings { tags: TagMode::Hidden, ..scenario.settings }, ..scenario.clone() };

        assert_eq!(verdict.outcome == Rightness::Right, verdict.picks == [correct]);
        assert_eq!(verdict.outcome == Rightness::Wrong, !verdict.picks.contains(&correct));
        assert_eq!(verdict.support - verdict.decoys, now[correct] - now[case.rival]);
        let is_explained = matches!(verdict.remarks.first(), Some(Remark::TagsTip(_) | Remark::FactsWeighNothing));
        assert!(verdict.picks == best(&now) || is_explained);
        for remark in &verdict.remarks {
            let holds = match remark.clone() {
                Remark::NoEvidence => kept.iter().all(|&fact| case.labels[fact].evidence().is_none()),
                Remark::ThirdInFront { option, score, correct_score } => {
                    (best(&now), now[option], now[correct]) == (vec![option], score, correct_score)
                        && ![correct, case.rival].contains(&option)
                }
                Remark::Level(options) => options.len() > 1 && options == best(&now) && options == verdict.picks,
                Remark::TagsTip(options) => {
                    options != verdict.picks && Verdict::of(&BoardResult::by_rule(&untagged)).unwrap().picks == options
                }
                Remark::FactsWeighNothing => scenario.settings.weights.evidence == 0,
                Remark::AllFactsMislead => best(&whole) != [correct],
            };
            assert!(holds, "{remark:?}");
            if !seen.borrow().contains(&std::mem::discriminant(remark)) {
                seen.borrow_mut().push(std::mem::discriminant(remark));
            }
        }
    });
    assert_eq!(seen.borrow().len(), 6);
}

fn said_of_all_facts(labels: &[(usize, usize)]) -> Vec<String> {
    let mut scenario =
        Scenario { settings: Settings { policy: Policy::EVERYTHING, ..Settings::default() }, ..original() };
    for &(fact, option) in labels {
        scenario =
            scenario.apply(Action::Edit(TemplateEdit::FactLabel(fact, Label::relevant(option, Stance::For)))).unwrap();
    }
    let board_result = BoardResult::by_rule(&scenario);
    Verdict::of(&board_result).unwrap().remarks.iter().map(|remark| remark.sentence(&board_result)).collect()
}

#[test]
fn a_memory_that_lost_nothing_is_not_blamed() {
    assert_eq!(said_of_all_facts(&[(3, 0), (4, 0)]), ["Even all the facts together do not put Ostrava in front."]);
    let third = said_of_all_facts(&[(8, 2), (9, 2), (10, 2)]);
    assert_eq!(third[0], "A third option is in front: Brightline scores +3, and Ostrava +2.");
}

#[test]
fn a_pin_with_other_results_always_shows_other_inputs() {
    let pair =
        any_board().prop_flat_map(|pinned| (arbitrary::scenario_of(pinned.template.clone()), Just(pinned), 0..9));
    check(1500, pair, |(other, pinned, part)| {
        let mut now = pinned.clone();
        let new = other.settings;
        match part {
            0 => now.settings.policy = new.policy,
            1 => now.settings.budget = new.budget,
            2 => now.settings.basis = new.basis,
            3 => now.settings.tags = new.tags,
            4 => now.settings.disclosure = new.disclosure,
            5 => now.settings.seed = new.seed,
            6 => now.settings.weights = new.weights,
            7 => now.layout = other.layout,
            _ => now = now.apply(Action::Edit(TemplateEdit::FactLabel(0, Label::irrelevant()))).unwrap(),
        }
        let pinned = BoardResult::by_rule(&pinned);
        let now = BoardResult::by_rule(&now);
        let look_alike = comparison::inputs(&pinned, &now).iter().all(|(_, [left, right])| left == right);
        assert!(!look_alike || pinned.judgement == now.judgement);
    });
}

#[test]
fn the_seesaw_leans_to_the_pick_and_its_heavier_side_is_the_larger() {
    check(3000, any_board(), |scenario| {
        let board_result = BoardResult::by_rule(&scenario);
        let Some(verdict) = Verdict::of(&board_result) else { return };
        let seesaw = Seesaw::of(&board_result).unwrap();
        let expected = match verdict.outcome {
            Rightness::Right => -1.0,
            Rightness::Tie => 0.0,
            Rightness::Wrong => 1.0,
        };
        assert_eq!(seesaw.degrees.partial_cmp(&0.0), f64::partial_cmp(&expected, &0.0));
        assert!(verdict.outcome == Rightness::Right || verdict.picks.contains(&seesaw.options[1]));
        let area = |pile: &[Brick]| {
            let tops = [70.0].into_iter().chain(pile.iter().map(|brick| brick.top));
            pile.iter().zip(tops).map(|(brick, under)| brick.width * (under - brick.top)).sum::<f64>()
        };
        let surplus = area(&seesaw.piles[1]) - area(&seesaw.piles[0]);
        assert!(if expected == 0.0 { surplus.abs() < 1e-6 } else { surplus * expected > 0.0 });
    });
}

#[test]
fn hiding_tags_narrows_the_shared_bricks_and_moves_the_seesaw() {
    let [shown, hidden] = [TagMode::Shown, TagMode::Hidden].map(|tags| {
        let settings = Settings { policy: Policy::EVERYTHING, tags, ..Settings::default() };
        Seesaw::of(&BoardResult::by_rule(&Scenario { settings, ..original() })).unwrap()
    });
    assert!(shown.piles[1][0].width > 1.25 * hidden.piles[1][0].width);
    // Five facts against three with four faces, at 5 degrees a fact: 5 - 3 x 1.16 / 0.9, and then 5 - 3.
    assert_eq!([shown.rotation(), hidden.rotation()], ["rotate(-5.7 100 72)", "rotate(-10.0 100 72)"]);
}
