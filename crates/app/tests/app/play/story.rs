//! Whatever a story says will happen does happen, and the talk ends where the board stands.

use std::{cell::RefCell, sync::Arc};

use app::{
    play::{Beat, BoardResult, NoStory, Playback, Rightness, Story, Verdict},
    shared::text::LANGUAGES,
    templates::builtin,
};
use engine::{
    Action, Case, Choice, Drag, Label, Layout, Pattern, Place, Policy, Role, Scenario, Settings, Stance, Template,
    memory::Fate,
};
use proptest::{collection::vec, prelude::*, sample::select};
use testing::{
    arbitrary::{self, check},
    english, template,
};

fn story(template: &Arc<Template>) -> Result<Story, NoStory> {
    Story::of(&Case::new(template.clone()))
}

/// Whether all that the scene's sentence says holds, with the margin on the same side as the pick.
fn ends_as_told(beat: Beat, scenario: &Scenario) -> bool {
    let board_result = BoardResult::by_rule(scenario);
    let verdict = Verdict::of(&board_result).unwrap();
    match beat {
        Beat::GoesWrong => verdict.outcome == Rightness::Wrong,
        Beat::Fixed => verdict.outcome == Rightness::Right && verdict.margin > 0,
        Beat::Broken | Beat::Rescue => verdict.picks == [board_result.case.rival] && verdict.margin < 0,
    }
}

#[test]
fn each_everyday_story_has_four_scenes_that_end_as_told_on_most_seeds() {
    for (language, id) in LANGUAGES.iter().flat_map(|language| builtin::EVERYDAY.map(|id| (language, id))) {
        let template = template(&builtin::translation(id, language.code));
        assert!(template.facts.iter().all(|fact| fact.text.split(' ').count() <= 7), "{}", template.id);
        let scenes = story(&template).unwrap().scenes;
        assert!(scenes.iter().map(|scene| scene.beat).eq(Beat::ALL.iter().copied()), "{}", template.id);
        assert_eq!((scenes[0].scenario.settings.policy, scenes[0].scenario.settings.budget), (Policy::FIRST, 45));
        let holds_on = |seed| {
            scenes.iter().all(|scene| {
                let settings = Settings { seed, ..scene.scenario.settings };
                ends_as_told(scene.beat, &Scenario { settings, ..scene.scenario.clone() })
            })
        };
        let seeds = (1..=100).filter(|&seed| holds_on(seed)).count();
        println!("{}: {seeds} of 100 seeds", template.id);
        assert!(seeds > 80, "{}: {seeds}", template.id);
    }
}

#[test]
fn the_opening_is_a_true_hidden_profile_told_with_its_own_fact() {
    let story = story(&Arc::new(builtin::opening())).unwrap();
    let board_result = BoardResult::by_rule(&story.scenes[0].scenario);
    assert!(board_result.profile.as_ref().unwrap().is_hidden(board_result.case.template.correct));
    assert_eq!(
        story.sentence(Beat::GoesWrong, &board_result),
        "Together, 4 AI agents know that Park Row is best. But what everyone knows crowds their small shared memory. \
         They forget “Park Row stays warm all winter”, which only Agent 4 knew."
    );
}

/// Two or three options with a few points each, as people type them, and the answer that follows.
fn small_decision() -> impl Strategy<Value = Arc<Template>> {
    let label = (0..3_usize, arbitrary::choice::<Stance>(), select(vec![1, 1, 1, 1, 3, 10]))
        .prop_map(|(option, stance, weight)| Label { weight, ..Label::relevant(option, stance) });
    (select(english()), vec(label, 1..=12), 2..=3_usize, 2..=6_usize).prop_map(|(base, labels, options, agents)| {
        let mut template = Template { decoy: None, agents, ..Template::clone(&base) };
        template.options.truncate(options);
        template.facts.truncate(labels.len());
        for (fact, label) in template.facts.iter_mut().zip(labels) {
            fact.label = Label { option: label.option.map(|option| option % options), ..label };
        }
        template.correct = engine::Scores::of(options, template.labels().into_iter()).best()[0];
        Arc::new(template)
    })
}

#[test]
fn whatever_a_story_says_is_true_of_its_board() {
    let lengths = RefCell::new(Vec::new());
    check(
        400,
        prop_oneof![4 => small_decision(), 1 => arbitrary::scenario().prop_map(|any| any.template)],
        |template| {
            let Ok(story) = story(&template) else { return };
            lengths.borrow_mut().push(story.scenes.len());
            let case = Case::new(template.clone());
            assert_eq!(case.scores(&mut (0..template.facts.len())).unwrap().leader(), Some(template.correct));
            assert_eq!(case.roles[story.lost], Role::Support);
            for scene in &story.scenes {
                let board_result = BoardResult::by_rule(&scene.scenario);
                let holders = |fact: usize| board_result.holders[fact].count();
                let is_kept = |fact: usize| board_result.fates[fact] == Fate::Kept;
                let mut facts = 0..template.facts.len();
                assert!(ends_as_told(scene.beat, &scene.scenario), "{:?}", scene.beat);
                assert_eq!(story.beat_of(&scene.scenario, Some(scene.beat)), Some(scene.beat));
                assert!(match (scene.beat, scene.scenario.settings.policy == Policy::RAREST) {
                    (Beat::GoesWrong, true) => !is_kept(story.lost) && holders(story.lost) == template.agents,
                    (Beat::GoesWrong, false) => {
                        let is_crowded = facts.any(|fact| is_kept(fact) && holders(fact) == template.agents);
                        is_crowded && !is_kept(story.lost) && holders(story.lost) == 1
                    }
                    (Beat::Fixed, _) => is_kept(story.lost),
                    (Beat::Broken | Beat::Rescue, is_rarest) =>
                        is_rarest
                            && facts.all(|fact| match case.roles[fact] {
                                Role::Support => holders(fact) == template.agents,
                                Role::Decoy => holders(fact) == 1,
                                _ => true,
                            }),
                });
            }
            if let [_, fixed, _, rescue] = &story.scenes[..] {
                let place = |scenario: &Scenario, fact: usize| scenario.holders()[fact].places(template.agents)[0];
                let moved = (0..template.facts.len())
                    .filter(|&fact| fixed.scenario.holders()[fact] != rescue.scenario.holders()[fact]);
                let drags = moved.map(|fact| Drag {
                    fact,
                    from: place(&rescue.scenario, fact),
                    to: place(&fixed.scenario, fact),
                });
                assert!(ends_as_told(Beat::Fixed, &rescue.scenario.apply(Action::Drag(drags.collect())).unwrap()));
            }
        },
    );
    assert!([2, 4].iter().all(|length| lengths.borrow().contains(length)));
}

#[test]
fn a_decision_has_no_story_only_if_it_ties_or_no_fact_misleads() {
    check(400, small_decision(), |template| {
        let misleads = |label: &Label| (label.option == Some(template.correct)) == (label.points() < 0);
        let helps =
            |label: &Label| label.points() > 0 || label.option == Some(template.correct) || template.options.len() == 2;
        let can_mislead = template.labels().iter().any(|label| misleads(label) && helps(label));
        match story(&template) {
            Err(NoStory::Tie(level)) => assert!(level.len() > 1 && level.contains(&template.correct)),
            Err(why) => assert!(why == NoStory::NoDeal && !can_mislead, "{why:?}"),
            Ok(_) => assert!(can_mislead),
        }
    });
}

#[test]
fn the_rescue_follows_drags_and_ends_with_any_other_change() {
    let story = story(&Arc::new(builtin::opening())).unwrap();
    let broken = &story.scenes[2].scenario;
    let dragged =
        broken.apply(Action::Drag(vec![Drag { fact: 0, from: Place::Everyone, to: Place::Agent(0) }])).unwrap();
    assert_eq!(story.beat_of(broken, None), Some(Beat::Broken));
    assert_eq!([None, Some(Beat::Broken)].map(|pressed| story.beat_of(&dragged, pressed)), [None, Some(Beat::Rescue)]);
    let roomy = Scenario { settings: Settings { budget: 90, ..broken.settings }, ..dragged };
    assert_eq!(story.beat_of(&roomy, Some(Beat::Rescue)), None);
    let saved = BoardResult::by_rule(&Scenario { layout: Layout::Pattern(Pattern::Psp), ..broken.clone() });
    assert!(story.sentence(Beat::Rescue, &saved).starts_with("You saved them"));
    assert!(story.sentence(Beat::Rescue, &BoardResult::by_rule(broken)).starts_with("Your turn"));
}

#[test]
fn the_talk_keeps_only_what_was_said_so_far_and_ends_on_the_boards_memory() {
    check(200, arbitrary::scenario(), |scenario| {
        let whole = BoardResult::by_rule(&scenario);
        let mut playback = Playback::start(&whole.discussion);
        let mut said = Vec::new();
        let mut last = whole.after(0);
        while let Some(now) = playback {
            let utterance = now.utterance(&whole.discussion).unwrap();
            assert!(whole.holders[utterance.fact].contains(utterance.agent));
            assert_eq!(utterance.is_repeat, said.contains(&utterance.fact));
            said.push(utterance.fact);
            last = whole.after(now.heard);
            assert!(last.lines().iter().all(|line| said.contains(&line.fact)));
            playback = now.next(&whole.discussion);
        }
        assert_eq!((last.decider_input, last.judgement), (whole.decider_input, whole.judgement));
    });
}
