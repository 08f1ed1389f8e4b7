//! Balance first, clause by clause, and background under it and Relevant first.

use std::sync::Arc;

use engine::{
    Fact, Holders, Label, Layout, Pattern, Policy, Scenario, Scores, Settings, Stance, Template,
    memory::{Fate, Memory},
    tokens::{self, Basis},
};
use proptest::{collection::vec, prelude::*};
use testing::{
    arbitrary::{self, check},
    play, scene, template, with_meeting, work_tasks,
};

/// A claim as a policy sees it.
struct Said {
    label: Label,
    cost: u32,
    fate: Fate,
}

fn board(most_facts: usize) -> impl Strategy<Value = Scenario> {
    let facts = vec((arbitrary::text(), arbitrary::whole_label(3)), 1..=most_facts);
    facts.prop_flat_map(|facts| {
        let facts = facts.into_iter().map(|(text, label)| Fact { text, label, holders: None }).collect();
        arbitrary::scenario_of(Arc::new(Template { facts, ..Template::clone(&template("scanners-1")) })).prop_map(
            |board| {
                let disclosure = board.settings.disclosure.max(70);
                Scenario { settings: Settings { policy: Policy::BALANCED, disclosure, ..board.settings }, ..board }
            },
        )
    })
}

/// The claims by first appearance, and the memory made of them.
fn heard(board: &Scenario) -> (Vec<Said>, Memory) {
    with_meeting(board, |meeting| {
        let memory = meeting.remember(&board.settings).unwrap();
        let fates = meeting.fates(&memory);
        let claims = meeting.discussion.claims.iter().map(|claim| {
            let Fact { text, label, .. } = &board.template.facts[claim.fact];
            let cost = board.settings.basis.line_cost(tokens::estimate(text), claim.contributors.count());
            Said { label: *label, cost, fate: fates[claim.fact] }
        });
        (claims.collect(), memory)
    })
}

fn scores<'a>(claims: impl IntoIterator<Item = &'a Said>) -> Scores {
    Scores::of(3, claims.into_iter().map(|said| said.label))
}

fn is_kept(said: &&Said) -> bool {
    said.fate == Fate::Kept
}

fn is_deal_breaker(said: &&Said) -> bool {
    said.label.weight == 10 && said.label.is_relevant()
}

fn cost<'a>(claims: impl IntoIterator<Item = &'a Said>) -> u32 {
    claims.into_iter().map(|said| said.cost).sum()
}

#[test]
fn only_other_deal_breakers_can_crowd_one_out() {
    check(2000, board(24), |board| {
        let (said, memory) = heard(&board);
        let room = memory.budget.unwrap() - cost(said.iter().filter(is_deal_breaker).filter(is_kept));
        assert!(said.iter().filter(is_deal_breaker).all(|said| is_kept(&said) || said.cost > room));
    });
}

#[test]
fn with_weights_the_leader_still_leads_unless_no_choice_of_claims_would_do() {
    check(6000, board(10), |board| {
        let (said, memory) = heard(&board);
        let has_weights = said.iter().any(|said| said.label.points().abs() > 1);
        let leader = scores(&said).leader().filter(|_| has_weights);
        if leader.is_none() || scores(said.iter().filter(is_kept)).leader() == leader {
            return;
        }
        let (deal_breakers, others): (Vec<&Said>, Vec<&Said>) = said.iter().partition(is_deal_breaker);
        for bits in 0..1_usize << others.len() {
            let chosen = (0..others.len()).filter(|claim| bits >> claim & 1 == 1).map(|claim| others[claim]);
            let choice: Vec<&Said> = deal_breakers.iter().copied().filter(is_kept).chain(chosen).collect();
            assert!(cost(choice.clone()) > memory.budget.unwrap() || scores(choice).leader() != leader);
        }
    });
}

#[test]
fn room_for_what_does_not_cancel_at_equal_weight_keeps_every_score() {
    check(2000, board(24), |mut board| {
        board.settings.basis = Basis::Facts;
        let (said, memory) = heard(&board);
        let surplus = |weight: u8| {
            let own = scores(said.iter().filter(|said| said.label.weight == weight));
            own.each().iter().map(|score| score.unsigned_abs() / u32::from(weight)).sum::<u32>()
        };
        let needed = cost(said.iter().filter(is_deal_breaker)) + (1..10).map(surplus).sum::<u32>();
        if needed <= memory.budget.unwrap() {
            assert_eq!(scores(said.iter().filter(is_kept)), scores(&said));
        }
    });
}

#[test]
fn no_irrelevant_fact_crowds_background_out() {
    check(2000, (board(24), prop::sample::select(vec![Policy::BALANCED, Policy::RELEVANT])), |(mut board, policy)| {
        board.settings.policy = policy;
        let (said, memory) = heard(&board);
        let room = memory.budget.unwrap() - cost(said.iter().filter(is_kept).filter(|said| said.label.is_relevant()));
        assert!(said.iter().filter(|said| said.label.is_background()).all(|said| is_kept(&said) || said.cost > room));
    });
}

/// The rule as it was released, before facts had weights: the positions that it offers, in order.
fn released_offers(said: &[Said]) -> Vec<Vec<usize>> {
    let with = |evidence| (0..said.len()).filter(|&claim| said[claim].label.evidence() == evidence).collect::<Vec<_>>();
    let mut unpaired = Vec::new();
    let mut pairs = Vec::new();
    for option in 0..3 {
        let [pros, cons] = [Stance::For, Stance::Against].map(|stance| with(Some((option, stance))));
        pairs.extend(pros.iter().zip(&cons).map(|(&pro, &con)| vec![pro.min(con), pro.max(con)]));
        let surplus = if pros.len() > cons.len() { &pros[cons.len()..] } else { &cons[pros.len()..] };
        let due = |rank: usize| ((2 * rank + 1) << 20) / (2 * surplus.len());
        unpaired.extend(surplus.iter().enumerate().map(|(rank, &claim)| (due(rank), claim)));
    }
    unpaired.sort_unstable();
    pairs.sort_unstable();
    let singles = unpaired.into_iter().map(|(_, claim)| vec![claim]);
    singles.chain(pairs).chain(with(None).into_iter().map(|claim| vec![claim])).collect()
}

#[test]
fn with_every_weight_at_one_the_memory_is_the_released_one() {
    check(2000, board(24), |mut board| {
        for Fact { label, .. } in &mut Arc::make_mut(&mut board.template).facts {
            *label = if label.is_background() { Label::irrelevant() } else { Label { weight: 1, ..*label } };
        }
        let (said, memory) = heard(&board);
        let claims = with_meeting(&board, |meeting| meeting.discussion.claims.clone());
        let mut room = memory.budget.unwrap();
        let mut expected = Vec::new();
        for offer in released_offers(&said) {
            if let Some(left) = room.checked_sub(cost(offer.iter().map(|&claim| &said[claim]))) {
                room = left;
                expected.extend(offer.iter().map(|&claim| claims[claim]));
            }
        }
        assert_eq!(memory.kept, expected);
    });
}

#[test]
fn a_heavy_fact_for_the_loser_is_left_out_if_keeping_it_would_cost_the_lead() {
    let fact = |option, weight| Fact {
        text: "A fact.".into(),
        label: Label { weight, ..Label::relevant(option, Stance::For) },
        holders: None,
    };
    let facts = vec![fact(0, 3), fact(1, 1), fact(1, 1), fact(1, 1), fact(1, 1)];
    let board = Scenario {
        template: Arc::new(Template { facts, ..Template::clone(&template("scanners-1")) }),
        layout: Layout::Own(vec![Holders::only(0); 5]),
        settings: Settings { policy: Policy::BALANCED, basis: Basis::Facts, budget: 60, ..Settings::default() },
    };
    assert_eq!(play(&board).1.scores.each(), [0, 3, 0]);
    let fate = with_meeting(&board, |meeting| meeting.fates(&play(&board).0)[0]);
    assert_eq!(fate, Fate::NoRoom { cost: 4, room: 2, paired: true });
}

#[test]
fn the_double_charge_bug_is_kept_in_all_24_trials() {
    let review = work_tasks().remove(0);
    let bug = review.facts.iter().position(|fact| fact.text.contains("charges the card twice")).unwrap();
    for &layout in Pattern::standard() {
        for seed in [17, 42, 91] {
            let mut board = scene(&review, layout, Policy::BALANCED);
            board.settings.seed = seed;
            let (memory, judgement) = play(&board);
            assert_eq!((memory.kept[0].fact, judgement.scores.leader()), (bug, Some(review.correct)));
        }
    }
}
