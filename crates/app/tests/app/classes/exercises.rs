//! The built-in cases, and teachers' own exercises.

use app::{
    classes::{
        CASES, Handout, Seating,
        drafts::{Draft, ExerciseImport, Lean, OpenQuestion},
        exercise_file,
    },
    play::play_link::TemplateSource,
    shared::links::fragment::Fragment,
};
use engine::{Holders, Profile};
use testing::{case, content, read};

#[test]
fn every_case_is_a_true_hidden_profile_that_play_refuses() {
    for id in CASES {
        let [english, russian] = ["en", "ru"].map(|code| case(&format!("{id}-{code}")));
        assert_eq!((english.template.labels(), english.holders()), (russian.template.labels(), russian.holders()));
        for exercise in [english, russian] {
            let template = &exercise.template;
            let profile = Profile::of(template, &exercise.holders()).unwrap();
            assert!((30..=40).contains(&template.facts.len()) && !exercise.story.is_empty(), "{id}");
            assert!(exercise.roles.iter().all(|role| !role.name.is_empty() && !role.briefing.is_empty()));
            assert_eq!(profile.alone, vec![vec![template.decoy.unwrap()]; 4], "{id}");
            assert_eq!(profile.pooled.leader(), Some(template.correct));
            for name in [id, exercise.case.as_deref().unwrap()] {
                assert!(TemplateSource::of(&Fragment::parse(&format!("#/play?t={name}")).unwrap()).is_err());
            }
        }
    }
    assert!(["hire", "hire-de", "../hire-en", "hire-en-x"].iter().all(|name| exercise_file::path(name).is_none()));
}

#[test]
fn a_handout_keeps_the_form_that_links_have() {
    let linked = serde_json::json!({
        "story": "", "task": "Who?", "options": ["Al", "Bo"], "roles": [{"name": "Chef", "briefing": ""}],
        "clues": [["Al is calm", 0, [1, 3]], ["It rains", null, [2], [1]]],
    });
    let handout: Handout = serde_json::from_value(linked.clone()).unwrap();
    assert_eq!(handout.clues[0].roles, Holders::NOBODY.with(0).with(2));
    assert_eq!(serde_json::to_value(&handout).unwrap(), linked);
}

fn draft(text: &str) -> Draft {
    read_exercise(text.as_bytes()).unwrap()
}

/// With every suggestion confirmed.
fn read_exercise(bytes: &[u8]) -> Result<Draft, String> {
    let mut import = ExerciseImport::begin(&content(bytes))?;
    if import.has_places() {
        import.confirm()?;
    }
    Ok(import.draft)
}

fn shape(name: &str) -> Draft {
    draft(&read(&format!("tests/fixtures/exercises/{name}")))
}

/// Each fact's option and holders, in order.
fn held(draft: &Draft) -> Vec<String> {
    let holders = |holders: Holders| holders.resized(8, 3).agents().map(|role| role.to_string()).collect::<String>();
    let mut held: Vec<_> =
        draft.facts.iter().map(|fact| format!("{} {}", fact.option, holders(fact.holders.unwrap()))).collect();
    held.sort();
    held
}

#[test]
fn three_shapes_give_one_exercise_and_ask_only_for_what_they_lack() {
    let [lists, table, grid] = ["bullets-by-role.txt", "named-roles.csv", "tick-grid.csv"].map(shape);
    for draft in [&lists, &table, &grid] {
        assert!(draft.roles.iter().map(|role| &role.name).eq(["Foreman", "Safety officer", "Planner"]));
        assert_eq!(draft.options, ["Rowan", "Sasha"]);
        assert_eq!(held(draft), ["Rowan 012", "Rowan 012", "Rowan 1", "Rowan 2", "Sasha 0", "Sasha 012", "Sasha 1"]);
        assert_eq!(Draft::read(&draft.write()).write(), draft.write());
    }
    assert_eq!(table.questions(), []);
    assert_eq!(grid.questions(), [OpenQuestion::Task, OpenQuestion::Answer]);
    assert_eq!(lists.questions(), [OpenQuestion::Answer]);
    assert!(grid.finish().unwrap_err()[0].starts_with("2 things"));

    let answered = Draft { task: table.task.clone(), correct: "Sasha".into(), ..grid };
    for exercise in [table, answered].map(|draft| draft.finish().unwrap()) {
        let seating = Seating::new(exercise.clone().into(), 10, 1);
        let round = &seating.rounds[0];
        let setup = seating.rounds[0].setups[0];
        assert_eq!((seating.size, round.holders(setup)), (3, exercise.holders()));
        assert_eq!(
            Draft::read(&exercise_file::write(&exercise)).finish().unwrap().template.facts,
            exercise.template.facts
        );
        let sheet = round.handout().for_seat(setup, 1);
        let headings: Vec<_> =
            sheet.by_option().into_iter().map(|facts| (facts.option.unwrap(), facts.positions.len())).collect();
        assert_eq!((sheet.roles[0].name.as_str(), headings), ("Safety officer", vec![("Rowan", 3), ("Sasha", 2)]));
    }
}

#[test]
fn what_a_file_leaves_unclear_is_asked_and_nothing_is_dealt_unasked() {
    let mut own = draft(
        "task,options,correct,fact,stance,holders\nWho?,Al|Bo,Bo,Highly intelligent,+,1.3\n,,,Al beat Bo,?,none\n,,,Bo is kind,+,2",
    );
    assert_eq!(own.questions(), [OpenQuestion::Option(0), OpenQuestion::Holders(0), OpenQuestion::Option(1)]);
    assert_eq!(own.facts[1].lean, None);
    own.facts[0].option = "Al".into();
    own.facts[0].holders = Some(Draft::everyone());
    own.facts[1].lean = Some(Lean::Neither);
    let seating = Seating::new(own.finish().unwrap().into(), 4, 1);
    let round = &seating.rounds[0];
    assert_eq!(round.sheets(round.setups[0]), [vec![0], vec![0, 2]]);

    let sheets = draft(
        "Choose\nWho is best?\nOptions\n- Al\n- Bo\nChef only\nAl\n- Calm\nBo\n- Slow\nWaiter only\nAl\n- Calm\n- Rude",
    );
    assert_eq!((sheets.title.as_str(), sheets.task.as_str()), ("Choose", "Who is best?"));
    assert_eq!(sheets.facts.len(), 3);
    assert!(read_exercise(b"Dear all, see you soon.").unwrap_err().starts_with("No facts"));
    let crowd: String = (0..9).map(|role| format!("Role r{role}\n- A fact\n")).collect();
    assert!(read_exercise(crowd.as_bytes()).unwrap_err().contains("at most 8 roles"));
}

#[test]
fn no_break_spaces_and_another_name_for_the_signs_change_nothing() {
    for (file, from, to) in [("bullets-by-role.txt", "- ", "-\u{a0}"), ("tick-grid.csv", "+/-", "Good or bad")] {
        let text = read(&format!("tests/fixtures/exercises/{file}"));
        assert_eq!(read_exercise(text.replace(from, to).as_bytes()), read_exercise(text.as_bytes()));
    }
}

#[test]
fn every_line_of_a_briefing_is_kept() {
    let text = "Foreman's private information\nYou run the floor.\nYou know them both.\n- Rowan is late.\nPlanner's private information\n- Sasha is calm.";
    assert_eq!(draft(text).roles[0].briefing, "You run the floor.\nYou know them both.");
}

#[test]
fn a_draft_keeps_its_answers_when_options_and_roles_change() {
    let mut draft = Draft::read(&shape("named-roles.csv").write());
    draft.set_options(vec!["Sasha".into(), "Rowan".into()]);
    assert_eq!(held(&draft), held(&shape("named-roles.csv")));
    draft.set_options(vec!["Sacha".into(), "Rowan".into()]);
    assert_eq!((draft.questions(), draft.correct.as_str()), (vec![], "Sacha"));

    draft.set_options(vec!["Rowan Lee".into(), "Sacha Moss".into()]);
    assert_eq!((draft.questions(), draft.correct.as_str()), (vec![], "Sacha Moss"));
    let mut unknown = draft.clone();
    unknown.set_options(vec!["R. Lee".into(), "S. Moss".into()]);
    assert!(unknown.questions().contains(&OpenQuestion::Answer));

    draft.roles.push(Default::default());
    let holds = |draft: &Draft, role| {
        draft.facts.iter().filter(|fact| fact.holders.is_some_and(|own| own.contains(role))).count()
    };
    assert_eq!([0, 1, 2, 3].map(|role| holds(&draft, role)), [4, 5, 4, 3]);
    draft.remove_role(0);
    assert_eq!([0, 1, 2].map(|role| holds(&draft, role)), [5, 4, 3]);
    assert!(matches!(draft.questions()[..], [OpenQuestion::Holders(_)]));
}

#[test]
fn an_imported_exercise_keeps_its_weights_and_takes_no_unchecked_label() {
    let table = "task,options,correct,fact,option,stance,holders,weight,unchecked\n\
        Who?,Al|Bo,Bo,Al is calm,Al,for,all,,\n,,,Al stole,Al,against,A2,deal-breaker,\n";
    let exercise = draft(table).finish().unwrap();
    assert_eq!(exercise.template.labels().iter().map(|label| label.points()).collect::<Vec<_>>(), [1, -10]);
    let file = exercise_file::write(&exercise).to_string();
    assert_eq!(draft(&file).finish().unwrap().template.facts, exercise.template.facts);
    assert_eq!(draft(&table.replace("breaker,", "breaker,yes")).facts[1].lean, None);
    for wrong in [table.replace("deal-breaker", "11"), file.replace(":10", ":11")] {
        assert!(read_exercise(wrong.as_bytes()).unwrap_err().contains("from 1 to 10"), "{wrong}");
    }
}
