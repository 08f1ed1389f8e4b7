//! The opening story is what usually happens, and the talk ends where the board stands.

use app::{
    play::{BoardResult, Playback, Rightness, Scene, Verdict},
    shared::text::LANGUAGES,
    templates::builtin,
};
use engine::{Choice, Scenario, Settings};
use testing::{
    arbitrary::{self, check},
    template,
};

use crate::support::original;

/// Whether all that the scene's sentence says holds, with the margin on the same side as the pick.
fn ends_as_told(scene: Scene, scenario: &Scenario) -> bool {
    let board_result = BoardResult::by_rule(scenario);
    let verdict = Verdict::of(&board_result).unwrap();
    let alone = &board_result.profile.as_ref().unwrap().alone;
    let is_misled = verdict.picks == [board_result.case.rival] && verdict.margin < 0;
    match scene {
        Scene::Fixed => verdict.outcome == Rightness::Right && verdict.margin > 0,
        Scene::GoesWrong => is_misled,
        Scene::Broken => is_misled && alone.iter().all(|picks| picks == &[board_result.case.template.correct]),
    }
}

#[test]
fn each_scene_ends_as_told_on_its_own_seed_and_on_most_others_in_every_language() {
    for (language, &scene) in
        LANGUAGES.iter().flat_map(|language| Scene::ALL.iter().map(move |scene| (language, scene)))
    {
        let told = scene.on(template(&builtin::opening_id(language.code)));
        let on_seed = |seed| Scenario { settings: Settings { seed, ..told.settings }, ..told.clone() };
        let share = (1..=1000).filter(|&seed| ends_as_told(scene, &on_seed(seed))).count() as f64 / 1000.0;
        println!("{} {scene:?}: {share}", language.code);
        assert!(ends_as_told(scene, &told) && share > 0.8, "{} {scene:?}: {share}", language.code);
        assert_eq!(
            (Scene::of(&told, true), Scene::of(&told, false), Scene::of(&on_seed(1), true)),
            (Some(scene), None, None)
        );
    }
}

#[test]
fn the_first_scene_is_a_true_hidden_profile_whose_shared_facts_all_fit() {
    for language in LANGUAGES {
        let board_result = BoardResult::by_rule(&Scene::GoesWrong.on(template(&builtin::opening_id(language.code))));
        assert!(board_result.profile.as_ref().unwrap().is_hidden(board_result.case.template.correct));
        assert!(board_result.left_out().iter().all(|left| board_result.holders[left.fact].count() == 1));
    }
    assert_eq!(Scene::of(&original(), true), None);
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
