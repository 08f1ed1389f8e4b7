//! The pipeline: worked examples, then properties.

mod balance;
mod flip;

use std::sync::Arc;

use engine::{
    Action, Case, Discussion, Drag, GROUPS, Holders, Label, Landscape, Layout, Pattern, Place, Policy, Profile, Role,
    Scenario, Settings, TemplateEdit, Unhurried, Warning, Weights,
    memory::{Fate, TagMode},
    tokens::Basis,
    verify,
};
use futures::executor::block_on;
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use testing::{
    arbitrary::{self, check},
    english, play, scene, template, with_meeting,
};

fn scanners(layout: Pattern, policy: Policy) -> Scenario {
    scene(&template("scanners-1"), layout, policy)
}

fn adjusted(scenario: &Scenario, change: impl Fn(&mut Settings)) -> Scenario {
    let mut scenario = scenario.clone();
    change(&mut scenario.settings);
    scenario
}

fn kept(scenario: &Scenario) -> Vec<usize> {
    play(scenario).0.kept.iter().map(|claim| claim.fact).collect()
}

#[test]
fn rarest_first_keeps_nine_facts_and_no_decoy_in_the_classic_layout() {
    let classic = scanners(Pattern::Psp, Policy::RAREST);
    let judgement = play(&classic).1;
    let roles = classic.template.roles();
    assert_eq!(GROUPS.map(|role| kept(&classic).iter().filter(|&&fact| roles[fact] == role).count()), [5, 0, 4]);
    assert_eq!((judgement.margin, judgement.scores.each()), (5, &[-2, 3, 0][..]));
    assert!(Profile::of(&classic.template, &classic.holders()).unwrap().is_hidden(classic.template.correct));
}

#[test]
fn the_reverse_layout_is_negative_at_the_default_seed_and_on_average() {
    let reverse = scanners(Pattern::Spp, Policy::RAREST);
    assert!(play(&reverse).1.margin < 0);
    assert!((0..200).map(|seed| play(&adjusted(&reverse, |settings| settings.seed = seed)).1.margin).sum::<i32>() < 0);
}

#[test]
fn the_decider_is_the_softmax_of_weighted_evidence() {
    // Decoys carry four tags and weigh 1.5: Hallum 2 x 1.5 - 2, Ostrava 3 - 1.5, Brightline 0.
    let scenario = adjusted(&scanners(Pattern::Psp, Policy::EVERYTHING), |settings| {
        settings.weights = Weights { evidence: 100, social_proof: 50 }
    });
    let odds = [1.0_f64, 1.5, 0.0].map(f64::exp);
    for (found, odd) in play(&scenario).1.probabilities.iter().zip(odds) {
        assert!((found - odd / odds.iter().sum::<f64>()).abs() < 1e-12);
    }
}

#[test]
fn controls_and_the_count_basis() {
    let count = |policy| kept(&scanners(Pattern::Psp, policy)).len();
    assert_eq!([Policy::PRIVATE, Policy::SHARED, Policy::EMPTY, Policy::EVERYTHING].map(count), [9, 3, 0, 12]);
    assert_eq!(
        kept(&adjusted(&scanners(Pattern::Psp, Policy::FIRST), |settings| settings.basis = Basis::Facts)).len(),
        7
    );
    let transcript = scanners(Pattern::Psp, Policy::TRANSCRIPT);
    assert_eq!(
        with_meeting(&transcript, |meeting| meeting.lines(&play(&transcript).0, &transcript.settings).len()),
        9 + 3 * 4
    );
}

#[test]
fn taking_turns_goes_round_the_table() {
    let scenario = scanners(Pattern::Ppp, Policy::SPEAKERS);
    let owners: Vec<Holders> = kept(&scenario).iter().map(|&fact| scenario.holders()[fact]).collect();
    let speakers = scenario.draws().speakers.repeat(2).into_iter().map(Holders::only);
    assert_eq!(owners[..8], speakers.collect::<Vec<_>>());
}

#[test]
fn a_memory_never_exceeds_its_budget_and_skips_only_what_does_not_fit() {
    check(3000, arbitrary::scenario(), |scenario| {
        with_meeting(&scenario, |meeting| {
            let memory = meeting.remember_by(&meeting.case.labels, &scenario.settings);
            let Some(budget) = memory.budget else { return };
            assert_eq!(
                meeting.lines(&memory, &scenario.settings).iter().map(|line| line.cost).sum::<u32>(),
                memory.used
            );
            assert!(memory.used <= budget);
            for fate in meeting.fates(&memory) {
                assert!(fate != Fate::Excluded || scenario.settings.policy == Policy::SUMMARY);
                assert!(!matches!(fate, Fate::NoRoom { cost, .. } if cost <= budget - memory.used));
            }
        });
    });
}

#[test]
fn all_facts_give_plus_two_wherever_each_is_held() {
    let held = (arbitrary::holders(4), 0..4_usize).prop_map(|(holders, one)| holders.with(one));
    check(1200, (select(english()), vec(held, 12)), |(template, holders)| {
        let scenario = Scenario { layout: Layout::Own(holders), ..scene(&template, Pattern::Psp, Policy::EVERYTHING) };
        assert_eq!(play(&scenario).1.margin, 2);
    });
}

#[test]
fn balance_first_gives_plus_two_in_all_4096_layouts_of_every_template() {
    for case in english().into_iter().map(Case::new) {
        for budget in [40, 60, 80] {
            let landscape = block_on(Landscape::survey(
                &case,
                Settings { policy: Policy::BALANCED, budget, ..Settings::default() },
                &Unhurried,
            ))
            .unwrap();
            assert_eq!(
                landscape.bars.iter().map(|bar| (bar.margin, bar.layouts)).collect::<Vec<_>>(),
                [(2, 4096)],
                "{} at {budget}",
                case.template.id
            );
        }
    }
}

#[test]
fn no_policy_sees_the_answer_key_and_tags_never_change_what_is_kept() {
    check(500, (arbitrary::scenario(), any::<Index>()), |(scenario, key)| {
        let memory = |scenario: &Scenario| {
            with_meeting(scenario, |meeting| meeting.remember_by(&meeting.case.labels, &scenario.settings))
        };
        let rekeyed =
            scenario.apply(Action::Edit(TemplateEdit::Correct(key.index(scenario.template.options.len())))).unwrap();
        assert_eq!(memory(&scenario), memory(&adjusted(&rekeyed, |settings| settings.tags = TagMode::Shuffled)));
    });
}

#[test]
fn private_facts_are_dealt_evenly() {
    for (layout, seed) in Pattern::standard().iter().flat_map(|&layout| (0..20).map(move |seed| (layout, seed))) {
        let scenario = adjusted(&scanners(layout, Policy::RAREST), |settings| settings.seed = seed);
        let holders = scenario.holders();
        let roles = scenario.template.roles();
        for role in GROUPS.map(Some).into_iter().chain([None]) {
            let load = |agent| {
                (0..12)
                    .filter(|&fact| {
                        holders[fact] == Holders::only(agent) && role.is_none_or(|role| roles[fact] == role)
                    })
                    .count()
            };
            let loads = [0, 1, 2, 3].map(load);
            assert!(loads.iter().max().unwrap() - loads.iter().min().unwrap() <= 1);
        }
    }
}

#[test]
fn moving_a_fact_or_raising_disclosure_reshuffles_nothing() {
    check(300, (arbitrary::scenario(), any::<Index>(), arbitrary::holders(8)), |(scenario, fact, holders)| {
        let draws = scenario.draws();
        let before = scenario.holders();
        let moved = fact.index(scenario.template.facts.len());
        let mut after = before.clone();
        after[moved] = holders.resized(8, scenario.template.agents);
        for agent in 0..scenario.template.agents {
            let said =
                |holders: &[Holders], disclosure| Discussion::scripted(holders, &draws, disclosure).said_by(agent);
            let quiet = said(&before, 40);
            assert_eq!(said(&before, 70).into_iter().filter(|fact| quiet.contains(fact)).collect::<Vec<_>>(), quiet);
            assert!(
                said(&after, 40).iter().filter(|&&fact| fact != moved).eq(quiet.iter().filter(|&&fact| fact != moved))
            );
        }
    });
}

#[test]
fn a_fact_surfaces_as_often_as_its_holders_allow() {
    let scenario = |seed| {
        adjusted(&scanners(Pattern::Psp, Policy::EVERYTHING), |settings| {
            (settings.seed, settings.disclosure) = (seed, 30)
        })
    };
    let (roles, said): (_, Vec<usize>) =
        (template("scanners-1").roles(), (0..1000).flat_map(|seed| kept(&scenario(seed))).collect());
    let rate =
        |role: Role, facts: f64| said.iter().filter(|&&fact| roles[fact] == role).count() as f64 / facts / 1000.0;
    assert!(
        (rate(Role::Support, 5.0) - 0.3).abs() < 0.02
            && (rate(Role::Decoy, 3.0) - (1.0 - 0.7_f64.powi(4))).abs() < 0.02
    );
}

#[test]
fn dragging_one_copy_moves_only_that_copy() {
    let drag = |scenario: &Scenario, from, to| scenario.apply(Action::Drag(vec![Drag { fact: 5, from, to }])).unwrap();
    let private = drag(&scanners(Pattern::Psp, Policy::RAREST), Place::Everyone, Place::Agent(0));
    let two = private.apply(Action::ToggleHolder { fact: 5, agent: 2 }).unwrap();
    assert_eq!(drag(&two, Place::Agent(0), Place::Agent(1)).holders()[5].tag_text(), "[A2,A3]");
    assert_eq!(drag(&private, Place::Agent(0), Place::Nobody).holders()[5], Holders::NOBODY);
    assert_eq!(drag(&two, Place::Agent(2), Place::Everyone).layout, Layout::Pattern(Pattern::Psp));
}

#[test]
fn any_edit_leaves_a_usable_scenario_or_is_refused() {
    check(200, (arbitrary::scenario(), vec(arbitrary::edit(), 20)), |(mut scenario, edits)| {
        for edit in edits {
            scenario = scenario.apply(Action::Edit(edit)).unwrap_or(scenario);
            assert_eq!(scenario.template.problems(), []);
            assert_eq!(with_meeting(&scenario, |meeting| meeting.holders.len()), scenario.template.facts.len());
        }
    });
}

#[test]
fn the_verifier_names_what_is_unfair() {
    let edited = |edit| verify(&scanners(Pattern::Psp, Policy::RAREST).apply(Action::Edit(edit)).unwrap().template);
    assert_eq!(
        edited(TemplateEdit::FactText(0, "It is the Best.".into())),
        [Warning::HintWord { fact: 0, word: "best".into() }]
    );
    assert_eq!(
        edited(TemplateEdit::FactText(0, "Это лучший вариант.".into())),
        [Warning::HintWord { fact: 0, word: "лучший".into() }]
    );
    assert_eq!(edited(TemplateEdit::FactLabel(0, Label::default())), [Warning::Unlabelled(1)]);
    assert!(edited(TemplateEdit::Correct(0)).contains(&Warning::CorrectDoesNotLeadOverAll));
    let mut reworded = (*template("scanners-1")).clone();
    reworded.facts[0].label.is_unchecked = true;
    assert_eq!(verify(&reworded), [Warning::Unchecked(1)]);
}

#[test]
fn the_landscape_counts_every_layout_and_its_examples_are_true() {
    let start = scanners(Pattern::Psp, Policy::RAREST);
    let landscape =
        block_on(Landscape::survey(&Case::new(start.template.clone()), start.settings, &Unhurried)).unwrap();
    assert_eq!((landscape.bars.iter().map(|bar| bar.layouts).sum::<usize>(), landscape.is_sample), (4096, false));
    for bar in landscape.bars {
        assert_eq!(play(&Scenario { layout: Layout::Own(bar.example), ..start.clone() }).1.margin, bar.margin);
    }
    let mut large = (*start.template).clone();
    large.facts.extend_from_within(..3);
    assert!(block_on(Landscape::survey(&Case::new(Arc::new(large)), start.settings, &Unhurried)).unwrap().is_sample);
}
