//! The ways in which answers reach a teacher.

use app::{
    classes::{
        Ballot, ClassEdit, ClassEvent, ClassSettings, FormLink, GroupCondition, HandQuestion, Moment, StudentEvent,
        StudentStep, Way, hand_rows, invitation, key, slides,
    },
    shared::{links::fragment::Fragment, report::Body},
};
use testing::case;

use super::teacher::{Teacher, finished, from_phone, report, sit};

const FORM: &str = "https://forms.example.org/d/e/1Fa/viewform?usp=pp_url&entry.12=CODE&entry.3=Monday";

fn count(teacher: &mut Teacher, ballot: Ballot, condition: GroupCondition, counts: [usize; 3]) {
    for (option, count) in counts.into_iter().enumerate() {
        teacher.send(ClassEvent::CountHands { round: 0, question: HandQuestion { ballot, condition }, option, count });
    }
}

#[test]
fn a_show_of_hands_reaches_the_slides_and_the_csv_and_keeps_the_control_group_apart() {
    let mut teacher = Teacher::new(case("hire-en"), 80);
    teacher.send(ClassEvent::Edit(ClassEdit::Controls(1)));
    let rows =
        hand_rows(&teacher.class.header.seating, 0).into_iter().map(|row| format!("{} ({})", row.title, row.voters));
    let asked = [
        "First vote, groups 1–19 (76)",
        "Group’s decision, groups 1–19 (19)",
        "Group’s decision, group 20 (1)",
        "Last vote, groups 1–19 (76)",
    ];
    assert_eq!(Vec::from_iter(rows), asked);

    let untouched = teacher.csv();
    count(&mut teacher, Ballot::FirstVote, GroupCondition::Split, [60, 10, 6]);
    count(&mut teacher, Ballot::Decision, GroupCondition::Split, [15, 4, 0]);
    count(&mut teacher, Ballot::Decision, GroupCondition::Control, [0, 1, 0]);
    assert_eq!(teacher.stored(), [teacher.class.clone()]);
    let csv = teacher.csv();
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].ends_with(",round,groups: Marco,groups: Nora,groups: Timur"));
    assert_eq!(
        lines[21..],
        ["hire,all,split,76,,,,,,,,60,10,6,,,,1,15,4,0", "hire,all,control,4,,,,,,,,,,,,,,1,0,1,0"]
    );
    assert!(lines.iter().all(|line| line.split(',').count() == 21));
    let compared =
        slides(&teacher.class, 0).into_iter().find(|slide| slide.title.starts_with("How many groups")).unwrap();
    let Body::Bars(panels) = compared.body else { panic!("it has no bars") };
    assert_eq!(Vec::from_iter(panels[0].bars.iter().map(|bar| &bar.figure)), ["4 of 19", "1 of 1"]);

    count(&mut teacher, Ballot::FirstVote, GroupCondition::Split, [0; 3]);
    count(&mut teacher, Ballot::Decision, GroupCondition::Split, [0; 3]);
    count(&mut teacher, Ballot::Decision, GroupCondition::Control, [0; 3]);
    assert_eq!((teacher.csv(), teacher.stored()), (untouched, vec![teacher.class]));
}

#[test]
fn a_row_of_hands_hides_no_larger_number_of_reports() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    for seat in 0..3 {
        teacher.send(from_phone(&seat.to_string(), report(0, seat, [1; 3], &[]), 1));
    }
    let question = HandQuestion { ballot: Ballot::FirstVote, condition: GroupCondition::Split };
    count(&mut teacher, question.ballot, question.condition, [1, 0, 0]);
    assert_eq!(teacher.class.tally(0).chose(question, 1), [3, 3]);
    count(&mut teacher, question.ballot, question.condition, [1, 6, 0]);
    assert_eq!(teacher.class.tally(0).chose(question, 1), [6, 7]);
}

#[test]
fn a_forms_link_takes_the_code_in_place_of_the_word_and_nowhere_else() {
    let filled = |link: &str| FormLink::read(link).map(|form| (form.with_code("HP-1"), form.host));
    assert_eq!(filled(FORM), Ok((FORM.replace("CODE", "HP-1"), "forms.example.org".into())));
    assert_eq!(
        filled(" https://example.org/CODE?id=xCODE&CODE=1&r9=code+#top\n").unwrap().0,
        "https://example.org/CODE?id=xCODE&CODE=1&r9=HP-1#top"
    );
    for (link, problem) in [
        ("https://example.org/abc", "No answer"),
        ("https://example.org/?a=CODE&b=CODE", "More than one"),
        ("http://example.org/?a=CODE", "https://"),
        ("http://127.0.0.1.example.org/?a=CODE", "https://"),
        ("javascript://example.org/?a=CODE", "https://"),
        ("https://forms.example.org@example.net/?a=CODE", "https://"),
        ("https://example.net\\.example.org/?a=CODE", "https://"),
    ] {
        assert!(filled(link).unwrap_err().contains(problem), "{link}");
    }
}

#[test]
fn the_link_the_slide_and_the_plan_follow_the_way() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::Settings(ClassSettings { form: FORM.into(), ..ClassSettings::default() }));
    for (way, on_slide, in_plan) in [
        (Way::Hands, "Hands up", "Ask for hands"),
        (Way::Form, "submit the form", "submit your form"),
        (Way::Chat, "in the chat", "the whole chat"),
        (Way::Live, "“Sent”", "by themselves"),
    ] {
        teacher.choose(way);
        let header = &teacher.class.header;
        let link = invitation::write(&header.invitation(0, 0.0), "en").unwrap().to_string();
        let settings = invitation::read(&Fragment::parse(&link).unwrap()).unwrap().settings;
        assert_eq!((settings.way, link.contains("example.org")), (way, way == Way::Form));
        assert_eq!(settings.form_link(), header.settings.form_link());
        assert!(header.instruction(Moment::Collect).contains(on_slide));
        assert!(format!("{:?}", key::pages(header, 0)).contains(in_plan));
        assert_eq!(header.is_ready(0.0), way != Way::Live);
    }
}

#[test]
fn with_a_show_of_hands_a_phone_asks_for_no_ticks() {
    let link = Teacher::new(case("hire-en"), 8).class.header.invitation(0, 0.0);
    let mut student = finished(&link, 1, sit(0, 0), [0, 1, 1]);
    assert_eq!((student.rounds[0].step, student.report(0).unwrap().mentioned), (StudentStep::Done, None));
    student.apply(StudentEvent::Back, &link);
    assert_eq!(student.rounds[0].step, StudentStep::Vote);
}
