//! Which reports count.

use app::classes::{
    ClassEvent, Remedy, StudentEvent, StudentReport, StudentState, StudentStep, TeacherEntry, Turnout, VoteColumn,
    VoteCounts, Way, report_code,
};
use testing::case;

use super::teacher::{Teacher, finished, from_phone, report, sit};

#[test]
fn codes_are_counted_once_and_strangers_are_named() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let id = teacher.class.header.id;
    let code = |seat: usize, choices, ticked: &[usize]| report_code::write(id, &report(0, seat, choices, ticked));
    let good = [code(0, [0, 0, 0], &[0]), code(1, [0, 0, 1], &[]), code(2, [0, 1, 1], &[])];
    let bad = [
        good[0].replacen("HP-0", "HP-1", 1),
        report_code::write(id + 1, &report(0, 3, [0; 3], &[])),
        report_code::write(id, &report(9, 0, [0; 3], &[])),
    ];
    let pasted = teacher.paste(&[&good[..], &bad, &good[..1]].concat().join("\n"));
    assert_eq!(pasted.summary(0), "Added 3 codes. Already counted: 1.");
    for ((refusal, code), cause) in pasted.refusals.iter().zip(&bad).zip(["mistyped", "another class", "does not have"])
    {
        assert!(refusal.starts_with(code) && refusal.contains(cause), "{refusal}");
    }
    let results = teacher.class.results(0);
    assert_eq!((pasted.refusals.len(), Turnout::of(&results).returned().as_str()), (3, "3 of 8 in; group 2 missing"));
    let shared = results[0].mentioned(true)[1];
    assert_eq!(
        (results[0].decision, results[0].is_disputed, &results[0].votes),
        (Some(0), true, &VoteCounts { before: vec![3, 0, 0], after: vec![1, 2, 0] })
    );
    // The fourth seat's facts are unknown, and not unmentioned.
    assert_eq!(results[0].mentioned(false)[1], 12);
    assert_eq!(teacher.csv().lines().last().unwrap(), format!("hire,2,split,4,,,,{shared},,16,,,,,,,,1"));

    teacher.paste(&code(0, [2, 1, 2], &[]));
    assert_eq!(teacher.class.results(0)[0].votes.before, [3, 0, 0]);
    teacher.send(ClassEvent::SetRemoved { round: 0, source: good[0].clone(), is_removed: true });
    assert_eq!(
        (&teacher.class.results(0)[0].votes.before, teacher.class.results(0)[0].decision),
        (&vec![2, 0, 1], Some(1))
    );
    teacher.send(ClassEvent::Enter {
        round: 0,
        group: 1,
        entry: TeacherEntry { votes: VoteCounts { before: vec![10], after: vec![4] }, ..TeacherEntry::default() },
    });
    assert_eq!(teacher.class.results(0)[1].votes, VoteCounts { before: vec![], after: vec![4, 0, 0] });
}

#[test]
fn a_students_later_code_replaces_the_earlier_in_any_order() {
    use StudentEvent::{Back, Choose, Next};
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.choose(Way::Chat);
    teacher.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    let id = teacher.class.header.id;
    let links = [0, 1].map(|round| teacher.class.header.invitation(round, 0.0));
    let mut student = StudentState::new(&links[0], 1);
    let mut code_after = |round: usize, events: &[StudentEvent]| {
        events.iter().for_each(|event| student.apply(event.clone(), &links[round]));
        report_code::write(id, &student.report(0).unwrap())
    };
    let first = code_after(0, &[sit(0, 0), Choose(0), Next, Choose(0), Next, Choose(0), Next, Next]);
    let corrected = code_after(0, &[Back, Back, Back, Choose(1), Next, Next, Next]);
    let moved = code_after(0, &[sit(1, 0), Choose(2), Next, Next, Next]);
    assert_eq!(code_after(1, &[sit(0, 3)]), moved);

    let mut after = |code: &str| {
        teacher.paste(code);
        Vec::from_iter(teacher.class.results(0).iter().map(|group| (group.joined, group.decision)))
    };
    assert_eq!(after(&corrected), [(1, Some(1)), (0, None)]);
    assert_eq!(after(&first), [(1, Some(1)), (0, None)]);
    assert_eq!(after(&moved), [(0, None), (1, Some(2))]);
    assert_eq!(teacher.stored(), [teacher.class]);
}

#[test]
fn a_code_that_the_teachers_entry_overrides_is_pointed_out() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let entry =
        TeacherEntry { votes: VoteCounts { before: vec![0, 0, 1], after: Vec::new() }, ..TeacherEntry::default() };
    teacher.send(ClassEvent::Enter { round: 0, group: 1, entry });
    let codes = [0, 1].map(|group| report_code::write(teacher.class.header.id, &report(group, 0, [0; 3], &[])));
    assert!(teacher.paste(&codes.join("\n")).summary(0).ends_with("the codes of these groups: 2."));
    assert!(teacher.class.results(0).iter().map(|group| group.is_overridden).eq([false, true]));
}

#[test]
fn a_phone_that_changes_seat_leaves_its_neighbours_equal_report() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let first = report(0, 0, [0, 1, 1], &[2]);
    let moved = StudentReport { seat: 1, amends: Some(first.next_amendment()), ..first.clone() };
    for (phone, report, revision) in [("a", &first, 1), ("b", &first, 1), ("b", &moved, 2)] {
        teacher.send(from_phone(phone, report.clone(), revision));
    }
    assert_eq!(teacher.class.results(0)[0].missing, [2, 3]);
}

#[test]
fn the_teacher_can_correct_reported_votes_and_ticks() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(from_phone("a", report(0, 0, [0, 1, 1], &[2]), 1));
    let result = teacher.class.results(0).remove(0);
    let mut entry = TeacherEntry::default();
    assert_eq!([3, 4].map(|count| result.with_vote(&entry, VoteColumn::Before, 2, count)), [Some(vec![1, 0, 3]), None]);
    result.tick(&mut entry, result.mentions.iter().position(|mention| *mention == Some(true)).unwrap(), false);
    teacher.send(ClassEvent::Enter { round: 0, group: 0, entry });
    assert!(teacher.stored()[0].results(0)[0].mentions.iter().all(|mention| *mention == Some(false)));
}

#[test]
fn a_finished_report_beats_an_earlier_empty_claim() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(from_phone("trial", StudentReport::default(), 1));
    teacher.send(from_phone("student", report(0, 0, [0, 1, 1], &[]), 1));
    let group = teacher.class.results(0).remove(0);
    assert_eq!((group.decision, group.joined), (Some(1), 1));
}

#[test]
fn a_removed_report_stays_out_until_it_is_put_back() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let trial = report(0, 0, [0, 1, 1], &[]);
    let code = report_code::write(teacher.class.header.id, &trial);
    teacher.send(from_phone("trial", trial.clone(), 1));
    let set = |is_removed| ClassEvent::SetRemoved { round: 0, source: "trial".into(), is_removed };
    teacher.send(set(true));
    teacher.send(from_phone("trial", trial, 1));
    assert!(teacher.paste(&code).refusals[0].contains("you removed"));
    assert_eq!(teacher.stored()[0].results(0)[0].joined, 0);
    teacher.send(set(false));
    assert_eq!(teacher.stored()[0].results(0)[0].decision, Some(1));
}

#[test]
fn two_students_in_one_seat_with_equal_answers_are_two() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let link = teacher.class.header.invitation(0, 0.0);
    let code = |student: &StudentState| report_code::write(link.class, &student.report(0).unwrap());
    let [first, mut second] = [1, 2].map(|phone| finished(&link, phone, sit(0, 0), [0, 1, 1]));
    let pasted = teacher.paste(&[code(&first), code(&second), code(&first)].join("\n"));
    assert_eq!(pasted.summary(0), "Added 2 codes. Already counted: 1.");
    assert_eq!(teacher.class.results(0)[0].votes.before, [2, 0, 0]);
    assert_eq!(Turnout::of(&teacher.class.results(0)).returned(), "2 of 8 in; group 2 missing");

    // One student's correction leaves the other's report alone.
    [StudentEvent::Back, StudentEvent::Choose(2), StudentEvent::Next]
        .into_iter()
        .for_each(|event| second.apply(event, &link));
    teacher.paste(&code(&second));
    assert_eq!(teacher.class.results(0)[0].votes.after, [0, 1, 1]);
}

#[test]
fn a_student_who_changes_group_is_asked_for_the_new_groups_decision() {
    let link = Teacher::new(case("hire-en"), 8).class.header.invitation(0, 0.0);
    for seat in [0, 1] {
        let mut student = finished(&link, 1, sit(0, 0), [0, 1, 2]);
        student.apply(sit(1, seat), &link);
        assert_eq!(student.report(0).unwrap().choices.in_order(), [Some(0), None, Some(2)]);
        assert!(student.rounds[0].step <= StudentStep::Discuss);
    }
}
