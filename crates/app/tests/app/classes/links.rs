//! The students' link, the typed class code, and the teacher's link.

use std::sync::Arc;

use app::{
    classes::{
        ClassEdit, ClassEvent, ClassList, Exercise, GroupCondition, LinkedClass, Remedy, SeatId, Way, class_code,
        invitation::{self, Invitation},
        link_to, link_to_new, qr, report_code,
    },
    shared::links::{fragment::Fragment, payload},
};
use engine::{Choice, Pattern, Scenario};
use proptest::sample::select;
use testing::{arbitrary::check, case, russian};

use super::teacher::Teacher;

#[test]
fn links_fit_a_code_hold_no_answer_and_are_refused_when_cut() {
    let site = "https://a-long-user-name.github.io/hidden-profile-playground/";
    let own = russian().into_iter().map(|template| {
        let holders = Pattern::Psp.deal(&template, &Scenario::new(template.clone()).draws());
        Arc::new(Exercise::dealt(&template, 4, &holders))
    });
    for exercise in own.chain([case("hire-ru")]) {
        let mut teacher = Teacher::new(exercise, 599);
        teacher.send(ClassEvent::Edit(ClassEdit::Controls(2)));
        let everyone = teacher.class.header.invitation(0, 0.0);
        assert_eq!(everyone.groups[148].setup.condition, GroupCondition::Control);
        assert!(qr::code(&everyone.for_seat(SeatId { group: 148, seat: 0 }).address(site).unwrap()).is_some());
        let link = invitation::write(&everyone, "en").unwrap().to_string();
        let read = |link: &str| invitation::read(&Fragment::parse(link)?);
        assert_eq!(read(&link), Ok(everyone));
        assert!((8..link.len() - 2).step_by(3).all(|end| read(&link[..end]).is_err()));
        if let Some(packed) = Fragment::parse(&link).unwrap().get("d") {
            let content = payload::unpack(packed).unwrap();
            assert!(content.as_object().unwrap().keys().eq(["clues", "options", "roles", "story", "task"]));
        }
    }
}

#[test]
fn a_link_means_its_own_class_the_newest_or_a_new_one() {
    let bare = Fragment::parse("#/class").unwrap();
    assert_eq!(ClassList::default().follow_link(&bare), LinkedClass::New);

    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::HandOut(0));
    let first = teacher.class.header.clone();
    teacher.send(ClassEvent::Edit(ClassEdit::Reshuffle));
    let class_list = teacher.class_list();
    assert_eq!(class_list.follow_link(&bare), LinkedClass::Stored(teacher.class.header.into()));
    assert_eq!(class_list.follow_link(&link_to(first.id)), LinkedClass::Stored(first.into()));
    assert_eq!(class_list.follow_link(&link_to_new()), LinkedClass::New);
    assert_eq!(class_list.follow_link(&link_to(77)), LinkedClass::Missing);
}

#[test]
fn a_typed_class_code_gives_the_links_own_sheets_and_reports() {
    let cases = select(vec![case("hire-en"), case("mystery-ru"), case("investment-en")]);
    check(
        60,
        (cases, 3..=600_usize, 2..=8_usize, 0..3_usize, 0..2_usize, select(Way::ALL)),
        |(exercise, students, size, controls, round, way)| {
            let mut teacher = Teacher::new(exercise, students);
            teacher.choose(way);
            teacher.send(ClassEvent::Edit(ClassEdit::Size(size)));
            teacher.send(ClassEvent::Edit(ClassEdit::Controls(controls)));
            teacher.send(ClassEvent::SecondRound(case("hire-ru"), Remedy::List));
            let linked = teacher.class.header.invitation(round, 0.0);
            let code = class_code::write(&linked).unwrap();
            let typed = class_code::read(&code.to_lowercase().replace('-', " ")).unwrap().invitation;
            assert_eq!(typed, Invitation { class: report_code::tag(linked.class) as u32, ..linked });
            assert!(class_code::read(&code[..code.len() - 1]).is_err());
        },
    );
}
