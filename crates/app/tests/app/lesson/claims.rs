//! What the lesson says is true of the engine, in every language.

use app::{
    lesson::{Figures, PUZZLES, STEPS, Task, TwoForms},
    play::BoardResult,
    shared::text::LANGUAGES,
    templates::builtin::{DEFAULT_ID, translation},
};
use engine::{Action, Case, Flip, Layout, Pattern, Policy, Role, Scenario, Search, Unhurried};
use futures::executor::block_on;
use testing::{play, read, scene, template};

#[test]
fn every_puzzle_starts_unsolved_and_is_solved_at_par() {
    for language in LANGUAGES {
        let template = template(&translation(DEFAULT_ID, language.code));
        let mut pars = Vec::new();
        for puzzle in &PUZZLES {
            let mut board = puzzle.start.on(&template);
            let drags = block_on(puzzle.solution(&template, &Unhurried)).unwrap();
            let is_solved = |board: &_| puzzle.goal.is_met(&Case::new(template.clone()), &play(board).1);
            for &drag in &drags {
                assert!(!is_solved(&board), "{}", puzzle.id);
                board = board.apply(Action::Drag(vec![drag])).unwrap();
            }
            assert!(is_solved(&board) && !drags.is_empty(), "{} in {}", puzzle.id, language.code);
            // The text calls par the fewest moves, so the search must have ruled out every shorter way.
            let start = puzzle.start.on(&template);
            let case = Case::new(template.clone());
            let search = Search {
                case: &case,
                draws: &start.draws(),
                settings: start.settings,
                goal: puzzle.goal,
                pace: &Unhurried,
            };
            let shortest = Flip::Found { at_least: drags.len(), drags: drags.clone() };
            assert_eq!(block_on(search.run(&start.holders())), Some(shortest), "{}", puzzle.id);
            pars.push(drags.len());
        }
        println!("pars in {}: {pars:?}", language.code);
    }
}

#[test]
fn the_figures_bear_the_story_out_and_every_one_quoted_exists() {
    for language in LANGUAGES {
        let template = template(&translation(DEFAULT_ID, language.code));
        let figures = block_on(Figures::of(&template, &Unhurried)).unwrap().0;
        let value = |name: &str| {
            figures.iter().find(|(known, _)| known == name).unwrap_or_else(|| panic!("no figure {name}")).1.clone()
        };
        let number = |name: &str| value(name).trim_end_matches('%').parse::<i32>().unwrap();
        for (higher, lower) in [
            ("psp.rarest.shown", "psp.first.shown"),
            ("psp.rarest.shown", "psp.relevant.shown"),
            ("psp.rarest.shown", "psp.balanced.shown"),
            ("psp.all.hidden", "psp.all.shown"),
            ("spp.all.shown", "spp.all.hidden"),
            ("worst.balanced", "worst.rarest"),
            ("worst.balanced", "worst.first"),
        ] {
            assert!(number(higher) > number(lower), "{higher} in {}", language.code);
        }
        let classic = play(&scene(&template, Pattern::Psp, Policy::RAREST)).0;
        let kept = |role: Role| classic.kept.iter().filter(|claim| template.roles()[claim.fact] == role).count();
        assert_eq!((kept(Role::Decoy), kept(Role::Irrelevant)), (0, 4));
        assert!(number("spp.rarest.margin") < 0 && value("psp.balanced.hidden") == value("spp.balanced.hidden"));
        let text = read(&format!("public/lessons/{}.txt", language.code));
        text.split('{').skip(1).for_each(|rest| drop(value(rest.split(['}', '|']).next().unwrap())));

        for step in &STEPS {
            let start = step.start.on(&template);
            assert!(
                !matches!(step.task, Task::Act { is_done, .. } if is_done(&start.settings, play(&start).1.margin)),
                "{}",
                step.id
            );
            assert!(
                ["title", "before", "ask", "after"]
                    .iter()
                    .all(|part| text.contains(&format!("lesson.{}.{part} = ", step.id)))
            );
        }
        assert!(PUZZLES.iter().all(|puzzle| text.contains(&format!("lesson.{}.before = ", puzzle.id))));
    }
}

#[test]
fn a_memory_weighs_the_same_as_a_list_and_as_a_paragraph() {
    for language in LANGUAGES {
        for &layout in Pattern::standard() {
            let scenario = Scenario::new(template(&translation(DEFAULT_ID, language.code)));
            let forms = TwoForms::of(&BoardResult::by_rule(&Scenario { layout: Layout::Pattern(layout), ..scenario }));
            assert!(!forms.seesaws[0].piles[0].is_empty());
            assert_eq!(forms.seesaws[0], forms.seesaws[1]);
        }
    }
}
