//! The reveal, the key and a rehearsal.

use std::sync::Arc;

use app::{
    classes::{
        Ballot, CASES, Class, ClassEvent, Exercise, GroupCondition, HandQuestion, Remedy, TeacherEntry, Turnout, Way,
        key, report_code, slides,
    },
    shared::report::Body,
};
use engine::Holders;
use testing::case;

use super::teacher::{Teacher, from_phone, report};

#[test]
fn with_no_twists_the_reveal_starts_with_the_decoy_ahead_and_the_lead_flips_on_the_way() {
    for id in CASES {
        let mut teacher =
            Teacher::new(Exercise { twists: Vec::new(), ..Exercise::clone(&case(&format!("{id}-en"))) }.into(), 8);
        let template = teacher.class.header.seating.rounds[0].exercise.template.clone();
        let mut leaders = Vec::new();
        let mut shown = 0;
        for slide in slides(&teacher.class, 0) {
            let Body::Facts(columns) = slide.body else { continue };
            assert_eq!(slide.title.contains(&template.options[template.correct]), shown == template.facts.len());
            leaders.push((slide.role, columns.iter().position(|column| column.leads)));
            shown += columns.iter().flat_map(|column| &column.cards).filter(|card| card.is_new).count();
            assert!(columns.iter().all(|column| column.cards.len() <= 5));
        }
        leaders.dedup();
        assert_eq!([0, 1, 3].map(|step| leaders[step].1), [template.decoy, template.decoy, Some(template.correct)]);
        assert_eq!((leaders.len(), shown), (6, template.facts.len()));

        teacher.send(ClassEvent::SecondRound(case("hire-ru"), Remedy::Collector));
        for (group, decision) in [(0, 0), (1, 1)] {
            teacher.send(ClassEvent::Enter {
                round: 1,
                group,
                entry: TeacherEntry { decision: Some(decision), ..TeacherEntry::default() },
            });
        }
        let compared =
            slides(&teacher.class, 1).into_iter().find(|slide| slide.title == "Did the remedy help?").unwrap();
        let Body::Bars(panels) = compared.body else { panic!("it has no bars") };
        let figures: Vec<_> = panels.iter().map(|panel| format!("{}: {}", panel.title, panel.bars[0].figure)).collect();
        assert_eq!(figures, ["Round 2, no remedy: 0 of 1", "Round 2: Someone who asks: 1 of 1"]);
    }
}

#[test]
fn only_a_hidden_profile_is_called_one() {
    let shared = |exercise: &Exercise| Exercise::dealt(&exercise.template, 4, &[Holders::everyone(4); 40]);
    let explains = |exercise: Arc<Exercise>| {
        slides(&Teacher::new(exercise, 8).class, 0).iter().any(|slide| slide.title.contains("hidden profile"))
    };
    assert_eq!([case("hire-en"), shared(&case("hire-en")).into()].map(explains), [true, false]);
}

#[test]
fn a_weight_reaches_the_key_and_the_reveal_and_never_a_student() {
    let plain = Exercise { case: None, ..Exercise::clone(&case("hire-en")) };
    let mut weighed = plain.clone();
    let facts = &mut Arc::make_mut(&mut weighed.template).facts;
    facts.iter_mut().find(|fact| fact.label.evidence().is_some()).unwrap().label.weight = 10;
    let [plain, weighed] = [plain, weighed].map(|exercise| Teacher::new(exercise.into(), 7).class);
    assert_eq!(plain.header.invitation(0, 0.0), weighed.header.invitation(0, 0.0));

    assert!(format!("{:?}", key::pages(&weighed.header, 0)).contains(" ×10"));
    for slide in slides(&weighed, 0) {
        let Body::Facts(columns) = slide.body else { continue };
        for column in columns.into_iter().filter(|column| column.score.is_some()) {
            let counters = column.cards.iter().map(|card| card.counter).chain(column.counters);
            let points = counters.map(|own| own.stance.map_or(0, |stance| stance.sign()) * i32::from(own.weight));
            assert_eq!(Some(points.sum()), column.score);
        }
    }
}

#[test]
fn every_cases_twists_join_different_students_and_undo_what_everyone_knew() {
    for id in CASES {
        let [english, russian] = ["en", "ru"].map(|code| case(&format!("{id}-{code}")));
        let positions = |exercise: &Exercise| {
            Vec::from_iter(exercise.told_twists().into_iter().map(|twist| (twist.facts, twist.undoes)))
        };
        assert_eq!(positions(&english), positions(&russian));
        assert!(english.twists.len() >= 5 && positions(&english).len() == english.twists.len());
        let holders = english.holders();
        for (facts, undone) in positions(&english) {
            let first = holders[facts[0]];
            assert!(
                facts.iter().all(|&fact| holders[fact].count() == 1)
                    && facts.iter().any(|&fact| holders[fact] != first)
            );
            assert!(!undone.is_empty() && undone.iter().all(|&fact| holders[fact].count() == 4));
        }
    }
}

#[test]
fn the_reveal_tells_the_vote_then_the_beliefs_then_each_twist_and_only_then_the_answer() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(from_phone("a", report(0, 0, [0, 0, 1], &[]), 1));
    let all = slides(&teacher.class, 0);
    let titles: Vec<&str> = all.iter().map(|slide| slide.title.as_str()).collect();
    assert_eq!(titles[..3], ["What you chose", "Everyone knew this.", "Station leader and Doctor, stand up."]);
    assert_eq!(titles[9..11], ["And some of you knew this.", "Between you, you knew: Nora."]);
    let (Body::Bars(votes), Body::Facts(beliefs)) = (&all[0].body, &all[1].body) else { panic!("{all:?}") };
    assert!(votes.iter().flat_map(|panel| &panel.bars).all(|bar| bar.tone == votes[0].bars[0].tone));
    assert!(
        matches!(&all[9].body, Body::Facts(rest) if rest.iter().all(|column| column.score.is_none() && !column.leads))
    );
    for slide in &all[2..9] {
        let Body::Twist(turn) = &slide.body else { panic!("{slide:?}") };
        let was_shown = |text: &str| beliefs.iter().flat_map(|column| &column.cards).any(|card| card.text == text);
        assert!(turn.beliefs.iter().all(|belief| was_shown(&belief.text)));
        assert!(format!("{:?}", key::pages(&teacher.class.header, 0)).contains(&turn.meaning));
    }
}

#[test]
fn a_teachers_twists_reach_no_student_and_start_no_new_class() {
    let mut teacher =
        Teacher::new(Exercise { case: None, twists: Vec::new(), ..Exercise::clone(&case("hire-en")) }.into(), 8);
    teacher.send(ClassEvent::HandOut(0));
    let told_to_phones = |class: &Class| class.header.teacher_state(class.clock).write();
    let before = told_to_phones(&teacher.class);
    let mut twists = case("hire-en").twists.clone();
    twists[0].facts[0] = "A fact that has since been reworded".into();
    teacher.send(ClassEvent::Twists { round: 0, twists: twists.clone() });
    assert_eq!(told_to_phones(&teacher.class), before);
    let [exercise] = &teacher.class_list().own_exercises()[..] else { panic!("it has an earlier version") };
    assert_eq!((&exercise.twists, exercise.told_twists().len()), (&twists, 6));
}

#[test]
fn a_rehearsal_is_marked_on_every_slide_and_has_only_what_its_way_brings_back() {
    let mut teacher = Teacher::new(case("hire-en"), 80);
    let mentions = |class: &Class| slides(class, 0).iter().any(|slide| slide.title == "Which facts came up?");
    let by_hands = teacher.class.rehearsal(0);
    let first_votes = HandQuestion { ballot: Ballot::FirstVote, condition: GroupCondition::Split };
    assert_eq!((by_hands.tally(0).chose(first_votes, 0), mentions(&by_hands)), ([80, 80], false));

    teacher.choose(Way::Chat);
    teacher.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    let by_chat = teacher.class.rehearsal(1);
    assert!(mentions(&by_chat) && Turnout::of(&by_chat.results(1)).returned() == "80 of 80 in");
    assert!(slides(&by_chat, 1).iter().all(|slide| slide.is_simulated));
    assert!(slides(&teacher.class, 1).iter().all(|slide| !slide.is_simulated));
    assert_ne!(report_code::tag(by_chat.header.id), report_code::tag(teacher.class.header.id));
}
