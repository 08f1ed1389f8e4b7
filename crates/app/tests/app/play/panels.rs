//! What Play's panels make of a board.

use app::play::{
    BoardResult,
    arrange::{diagnosis, flip_goal},
    live, matrix,
};
use engine::{Action, Flip, Goal, Layout, Pattern, Policy, Scenario, Search, Unhurried, sweep};
use futures::executor::block_on;
use llm::{Call, Purpose, live::Talk};
use testing::{converse, scene, template};

fn board(layout: Pattern, policy: Policy) -> BoardResult {
    BoardResult::by_rule(&scene(&template("scanners-1"), layout, policy))
}

#[test]
fn a_flip_aims_at_the_other_side_and_needs_no_model() {
    let goals = [(Pattern::Psp, Policy::RAREST), (Pattern::Spp, Policy::RAREST), (Pattern::Psp, Policy::SUMMARY)];
    assert_eq!(
        goals.map(|(layout, policy)| flip_goal(&board(layout, policy))),
        [Some(Goal::CorrectLoses), Some(Goal::CorrectLeads), None]
    );
    let is_denied = |layout| diagnosis(&board(layout, Policy::RAREST)).contains("not a hidden profile");
    assert_eq!([Pattern::Psp, Pattern::Spp].map(is_denied), [false, true]);
}

#[test]
fn the_fewest_moves_change_the_pick() {
    let moves = |layout, policy| {
        let start = board(layout, policy);
        let goal = flip_goal(&start).unwrap();
        let search = Search {
            case: &start.case,
            draws: &start.draws,
            settings: start.scenario.settings,
            goal,
            pace: &Unhurried,
        };
        let Some(Flip::Found { drags, at_least }) = block_on(search.run(&start.holders)) else { panic!("no way") };
        let end = BoardResult::by_rule(&start.scenario.apply(Action::Drag(drags.clone())).unwrap());
        let is_right = |board: &BoardResult| {
            let chances = &board.judgement.as_ref().unwrap().probabilities;
            chances.iter().all(|&chance| chance <= chances[board.case.template.correct])
        };
        assert!(is_right(&start) != is_right(&end) && at_least == drags.len());
        drags.len()
    };
    assert_eq!([moves(Pattern::Sps, Policy::RAREST), moves(Pattern::Ppp, Policy::FIRST)], [2, 1]);
}

#[test]
fn a_cell_of_the_matrix_opens_the_board_that_marks_it() {
    let start = board(Pattern::Psp, Policy::RAREST);
    let rows = block_on(sweep::matrix(&start.case, start.scenario.settings, &matrix::policies(), &Unhurried)).unwrap();
    for (row, &layout) in rows.iter().zip(Pattern::standard()) {
        let wanted = Scenario { layout: Layout::Pattern(layout), ..board(Pattern::Psp, row.policy).scenario };
        assert_eq!(matrix::scenario_at(matrix::cell_of(&wanted, &rows), start.scenario.clone(), &rows), wanted);
    }
}

#[test]
fn a_live_discussion_takes_the_calls_that_the_page_announces() {
    let board_result = board(Pattern::Psp, Policy::RAREST);
    let facts = &board_result.case.template.facts;
    let turn = std::cell::Cell::new(0);
    let model = |call: &Call| match call.purpose {
        Purpose::Message => facts[turn.replace(turn.get() + 1)].text.clone(),
        Purpose::Claims => call.prompt.rsplit("Message: ").next().unwrap().to_owned(),
        _ => format!("Decision: {}", board_result.case.template.options[0]),
    };
    let ((), calls) = converse(model, |lookup| live::question(lookup, &board_result, Talk::Live));
    assert_eq!(calls.len(), live::usual_calls(4));
}
