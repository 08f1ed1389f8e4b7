//! A class changes by events, and loses nothing.

use std::sync::Arc;

use app::classes::{Class, ClassEdit, ClassEvent, ClockEvent, Exercise, Remedy, SeatId, TeacherEntry, report_code};
use proptest::{collection::vec, prelude::*, sample::select};
use testing::{arbitrary::check, case};

use super::teacher::{Teacher, from_phone, names, report};

#[test]
fn a_second_section_is_a_second_class_and_an_absence_moves_nobody() {
    let mut teacher = Teacher::new(case("hire-en"), 24);
    teacher.send(names('a', 0..27));
    teacher.send(ClassEvent::HandOut(0));
    let printed = teacher.class.header.seating.clone();
    teacher.send(names('a', (0..27).filter(|&number| number != printed.groups[5][1])));
    let seating = teacher.class.header.seating.clone();
    assert_eq!(
        (&seating.groups, seating.present(), seating.orphaned(0)),
        (&printed.groups, 26, vec![SeatId { group: 5, seat: 1 }])
    );
    assert_eq!(seating.seats_with_sheets(0), printed.seats_with_sheets(0));
    teacher.send(names('a', 0..28));
    assert_eq!(teacher.class.header.seating.students[..27], printed.students);

    teacher.send(ClassEvent::Edit(ClassEdit::Exercise(case("mystery-en"))));
    teacher.send(names('b', 0..12));
    let listed = |class: &Class| {
        (class.header.name.clone(), class.header.seating.names()[0].clone(), class.header.seating.present())
    };
    assert!(
        teacher
            .stored()
            .iter()
            .map(listed)
            .eq([("Class 1".into(), "a0".into(), 28), ("Class 2".into(), "b0".into(), 12)])
    );
    assert!(ClassEdit::roster("Ann\nBo").unwrap_err().contains("This list has 2"));
}

fn events() -> impl Strategy<Value = ClassEvent> {
    let exercises = || select(vec![case("hire-en"), case("mystery-ru")]);
    let entry = |(round, group, decision)| ClassEvent::Enter {
        round,
        group,
        entry: TeacherEntry { decision: Some(decision), ..TeacherEntry::default() },
    };
    let phone =
        |(phone, group, seat): (u8, _, _)| from_phone(&phone.to_string(), report(group, seat, [0, 1, 1], &[2]), 1);
    prop_oneof![
        3 => (select(vec!['a', 'b']), 0..4_usize, 0..14_usize).prop_map(|(letter, from, to)| names(letter, from..to)),
        4 => prop_oneof![
            exercises().prop_map(ClassEdit::Exercise),
            (0..40_usize).prop_map(ClassEdit::Count),
            (0..10_usize).prop_map(ClassEdit::Size),
            (0..4_usize).prop_map(ClassEdit::Controls),
            Just(ClassEdit::Reshuffle),
        ].prop_map(ClassEvent::Edit),
        1 => (0..2_usize).prop_map(ClassEvent::HandOut),
        1 => exercises().prop_map(|exercise| ClassEvent::SecondRound(exercise, Remedy::List)),
        1 => (0..2_usize, 0..3_usize, 0..3_usize).prop_map(entry),
        1 => (any::<u8>(), 0..3_usize, 0..5_usize).prop_map(phone),
        1 => (0..2_usize).prop_map(|round| ClassEvent::Clock(ClockEvent::Round(round))),
    ]
}

#[test]
fn no_sequence_of_edits_loses_a_roster_a_printed_seating_or_a_result() {
    check(150, vec(events(), 1..14), |events| {
        let mut teacher = Teacher::new(case("hire-en"), 9);
        for event in events {
            let before = teacher.stored();
            teacher.send(event);
            let after = teacher.stored();
            assert!(after.contains(&teacher.class));
            for (position, old) in before.iter().enumerate() {
                let new = &after[position];
                let seating = &old.header.seating;
                let names = seating.names();
                let keeps_roster = |class: &Class| {
                    2 * names.iter().filter(|name| class.header.seating.names().contains(name)).count() >= names.len()
                };
                assert!(new.header.id == old.header.id && after.iter().any(keeps_roster));
                assert!(
                    after[..position]
                        .iter()
                        .all(|other| report_code::tag(other.header.id) != report_code::tag(new.header.id))
                );
                for (number, round) in seating.rounds.iter().enumerate() {
                    let kept = &new.header.seating;
                    let round_results = &new.round_results[number];
                    assert!(old.round_results[number].is_empty() || round.is_out);
                    assert!(
                        old.round_results[number]
                            .reports
                            .keys()
                            .all(|source| round_results.reports.contains_key(source))
                    );
                    assert!(
                        old.round_results[number].entries.keys().all(|group| round_results.entries.contains_key(group))
                    );
                    if round.is_out {
                        assert_eq!(&kept.rounds[number], round);
                        assert!(kept.groups.iter().zip(&seating.groups).all(|(seats, old)| seats.starts_with(old)));
                        let is_still_listed =
                            |position: &usize| kept.names().contains(&seating.students[*position].name);
                        let mut staying = (0..seating.students.len())
                            .filter(|&position| !seating.students[position].is_absent)
                            .filter(is_still_listed);
                        assert!(staying.all(|position| kept.students[position] == seating.students[position]));
                    }
                }
            }
        }
    });
}

#[test]
fn an_own_exercise_outlasts_the_choice_of_another() {
    let own = |name: &str| Arc::new(Exercise { case: None, ..(*case(name)).clone() });
    let mut teacher = Teacher::new(own("hire-en"), 8);
    teacher.send(ClassEvent::Edit(ClassEdit::Exercise(case("mystery-en"))));
    teacher.send(ClassEvent::SecondRound(own("investment-en"), Remedy::List));
    teacher.send(ClassEvent::SecondRound(case("hire-ru"), Remedy::List));
    assert_eq!(teacher.class_list().own_exercises(), [own("investment-en"), own("hire-en")]);
    assert_eq!(teacher.class_list().only_in(&teacher.class.header).count(), 2);
}

#[test]
fn a_corrected_list_keeps_those_who_are_only_counted() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let mut present_after = |event: ClassEvent| {
        teacher.send(event);
        teacher.class.header.seating.present()
    };
    let count = |count: usize| ClassEvent::Edit(ClassEdit::Count(count));
    let events = [names('a', 0..20), count(24), names('a', 1..21), names('a', 1..23), count(9), names('b', 0..12)];
    assert_eq!(events.map(&mut present_after), [20, 24, 24, 24, 24, 12]);
}

#[test]
fn no_case_is_played_twice() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    teacher.send(ClassEvent::Edit(ClassEdit::Exercise(case("investment-en"))));
    assert_eq!(teacher.class.header.seating.rounds.len(), 2);
    teacher.send(ClassEvent::Edit(ClassEdit::Exercise(case("mystery-en"))));
    assert_eq!(teacher.class.header.seating.rounds.len(), 1);
}

#[test]
fn a_corrected_name_keeps_its_seat_when_another_leaves_at_once() {
    let list = |text: &str| ClassEvent::Edit(ClassEdit::Names(text.split(',').map(str::to_owned).collect()));
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(list("Ann Lee,Bob Ray,Cy Dunn,Dee Fox,Hal Jonse,Ida King"));
    teacher.send(ClassEvent::HandOut(0));
    teacher.send(list("Ann Lee,Cy Dunn,Dee Fox,Hal Jones,Ida King"));
    let students = &teacher.class.header.seating.students;
    assert_eq!(
        [1, 4].map(|at| (&*students[at].name, students[at].is_absent)),
        [("Bob Ray", true), ("Hal Jones", false)]
    );
}

#[test]
fn a_name_typed_just_before_another_sections_list_goes_with_that_list() {
    let rename = |name: &str| ClassEvent::Rename(name.to_owned());
    let listed_after = |events: Vec<ClassEvent>| {
        let mut teacher = Teacher::new(case("hire-en"), 8);
        events.into_iter().chain([names('b', 0..8)]).for_each(|event| teacher.send(event));
        let line = |class: &Class| format!("{}: {}", class.header.name, class.header.seating.names()[0]);
        teacher.stored().iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(
        listed_after(vec![rename("Monday"), names('a', 0..8), rename("T"), rename("Tuesday")]),
        ["Monday: a0", "Tuesday: b0"]
    );
    assert_eq!(
        listed_after(vec![names('a', 0..8), ClassEvent::HandOut(0), rename("Tuesday")]),
        ["Class 1: a0", "Tuesday: b0"]
    );
    // This is the first class's own first name.
    assert_eq!(listed_after(vec![names('a', 0..8), rename("M"), rename("Monday")]), ["Monday: a0", "Class 2: b0"]);
}
