//! Fewest moves and Every layout go by the simulated decider's pick.

use std::{collections::HashSet, sync::Arc};

use engine::{
    Action, Case, Choice, Flip, Goal, Holders, Landscape, Layout, Pattern, Policy, Scenario, Search, Template,
    Unhurried, single_drags,
};
use futures::executor::block_on;
use proptest::{collection::vec, prelude::*};
use testing::{
    arbitrary::{self, check},
    play, scene, template,
};

fn search(start: &Scenario, goal: Goal) -> Flip {
    let case = Case::new(start.template.clone());
    let search = Search { case: &case, draws: &start.draws(), settings: start.settings, goal, pace: &Unhurried };
    block_on(search.run(&start.holders())).unwrap()
}

/// Judged by the chances that the page shows, and not by what the search uses.
fn is_met(goal: Goal, start: &Scenario, holders: &[Holders]) -> bool {
    let chances = play(&Scenario { layout: Layout::Own(holders.to_vec()), ..start.clone() }).1.probabilities;
    let top = chances.iter().copied().fold(0.0, f64::max);
    let picks: Vec<usize> = (0..chances.len()).filter(|&option| chances[option] == top).collect();
    let correct = start.template.correct;
    match goal {
        Goal::CorrectLoses => !picks.contains(&correct),
        Goal::CorrectLosesLead => picks != [correct],
        Goal::CorrectLeads => picks == [correct],
        Goal::DecoyLeads => picks == [start.template.rival()],
    }
}

/// By a plain breadth-first search. None if it takes more than `most` drags, or cannot be done.
fn fewest_drags(goal: Goal, start: &Scenario, most: usize) -> Option<usize> {
    let mut seen = HashSet::from([start.holders()]);
    let mut frontier = vec![start.holders()];
    for drags in 0..=most {
        if frontier.iter().any(|holders| is_met(goal, start, holders)) {
            return Some(drags);
        }
        for holders in std::mem::take(&mut frontier).into_iter().filter(|_| drags < most) {
            let moves = (0..holders.len()).flat_map(|fact| single_drags(fact, holders[fact], start.template.agents));
            let moved = moves.map(|(drag, held)| [&holders[..drag.fact], &[held], &holders[drag.fact + 1..]].concat());
            frontier.extend(moved.filter(|next| seen.insert(next.clone())));
        }
    }
    None
}

/// Checks what the search says, and gives the length of its way.
fn checked_search(start: &Scenario, goal: Goal) -> Option<usize> {
    match search(start, goal) {
        Flip::Found { drags, at_least } => {
            let moved = start.apply(Action::Drag(drags.clone())).unwrap();
            assert!(is_met(goal, start, &moved.holders()));
            assert_eq!(at_least, drags.len());
            assert_eq!(at_least.checked_sub(1).and_then(|shorter| fewest_drags(goal, start, shorter)), None);
            Some(at_least)
        }
        Flip::Impossible => {
            assert_eq!(fewest_drags(goal, start, 99), None);
            None
        }
        Flip::NotFound { .. } => panic!("a board this small is searched whole"),
    }
}

#[test]
fn the_shortest_flip_agrees_with_a_plain_breadth_first_search() {
    for (layout, goal) in [
        (Pattern::Spp, Goal::CorrectLeads),
        (Pattern::Sps, Goal::CorrectLoses),
        (Pattern::Psp, Goal::CorrectLoses),
        (Pattern::Ppp, Goal::CorrectLosesLead),
        (Pattern::Psp, Goal::CorrectLosesLead),
    ] {
        assert!(checked_search(&scene(&template("scanners-1"), layout, Policy::RAREST), goal).is_some());
    }
}

fn small_board() -> impl Strategy<Value = Scenario> {
    (2..=3_usize, vec(arbitrary::whole_label(3), 2..=4)).prop_flat_map(|(agents, labels)| {
        let mut small = Template { agents, ..Template::clone(&template("scanners-1")) };
        small.facts.truncate(labels.len());
        for (fact, label) in small.facts.iter_mut().zip(labels) {
            (fact.label, fact.holders) = (label, None);
        }
        arbitrary::scenario_of(Arc::new(small))
            .prop_filter("needs a model", |board| !board.settings.policy.needs_model())
    })
}

#[test]
fn what_the_search_says_will_happen_does_and_no_shorter_way_exists() {
    check(150, small_board(), |start| {
        for &goal in Goal::ALL {
            checked_search(&start, goal);
        }
    });
}

#[test]
fn the_landscape_counts_the_layouts_in_which_the_pick_is_not_right() {
    // Every fact is kept, so the margin is +2 in all layouts, and only the tags can mislead.
    let mut start = scene(&template("scanners-1"), Pattern::Ppp, Policy::EVERYTHING);
    let owners = start.holders();
    let layout = |bits: usize| -> Vec<Holders> {
        (0..12).map(|fact| if bits >> fact & 1 == 1 { Holders::everyone(4) } else { owners[fact] }).collect()
    };
    start.settings.weights.social_proof = 100;
    let wrong = (0..4096).filter(|&bits| !is_met(Goal::CorrectLeads, &start, &layout(bits))).count();
    let landscape = block_on(Landscape::survey(&Case::new(start.template.clone()), start.settings, &Unhurried));
    assert!(wrong > 0);
    assert_eq!(landscape.unwrap().without_lead, wrong);
}
