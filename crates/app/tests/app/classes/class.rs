//! A class changes by events, and loses nothing.

use std::{collections::BTreeMap, sync::Arc};

use app::{
    backup::backup_file,
    classes::{
        CASES, Class, ClassEdit, ClassEvent, ClassList, ClockEvent, Exercise, GroupCondition, IncomingReport,
        LinkedClass, Moment, PastedCodes, Remedy, SeatId, Seating, StudentEvent, StudentReport, StudentState,
        TeacherEntry, Turnout, VoteColumn, VoteCounts, invitation,
        legacy::{self, ClassDesign, class_link},
        link_to, link_to_new, qr, report_code, round_csv, slides,
    },
    play::play_link::TemplateSource,
    shared::{
        links::{fragment::Fragment, payload},
        report::Body,
        storage::Stamp,
    },
    templates::builtin,
};
use engine::{Holders, Pattern, Scenario};
use proptest::{collection::vec, prelude::*, sample::select};
use testing::{
    arbitrary::{check, scenario},
    case, read, russian,
};

use crate::support::apply;

pub(super) struct Teacher {
    pub class: Class,
    disk: BTreeMap<String, String>,
    time: u64,
}

impl Teacher {
    pub(super) fn new(exercise: Arc<Exercise>, students: usize) -> Self {
        let class =
            Class::new(Seating::new(exercise, students, 17), &ClassList::default(), Stamp { random: 1, time: 0.0 });
        Self { class, disk: BTreeMap::new(), time: 0 }
    }

    pub(super) fn records(&self) -> Vec<(String, String)> {
        Vec::from_iter(self.disk.clone())
    }

    fn class_list(&self) -> ClassList {
        ClassList::read(&self.records())
    }

    pub(super) fn send(&mut self, event: ClassEvent) {
        self.time += 1;
        // Ids that share their tag, which the class list must keep apart.
        let stamp = Stamp { random: (self.time << 32) + 1, time: self.time as f64 };
        let class_list = self.class_list();
        apply(&mut self.disk, &self.class.apply(event, &class_list, stamp));
    }

    fn stored(&self) -> Vec<Class> {
        let records = self.records();
        self.class_list().classes.into_iter().map(|header| Class::read(header, &records).0).collect()
    }

    fn paste(&mut self, text: &str) -> PastedCodes {
        let pasted = PastedCodes::of(text, &self.class, &self.class_list());
        self.send(pasted.event());
        pasted
    }

    pub(super) fn csv(&self) -> String {
        round_csv::write(&self.class.header.seating.rounds[0].exercise.template, 0, &self.class.results(0))
    }
}

fn names(letter: char, numbers: impl Iterator<Item = usize>) -> ClassEvent {
    ClassEvent::Edit(ClassEdit::Names(numbers.map(|number| format!("{letter}{number}")).collect()))
}

fn report(group: usize, seat: usize, choices: [usize; 3], ticked: &[usize]) -> StudentReport {
    StudentReport {
        round: 0,
        group,
        seat,
        choices: choices.map(Some).into(),
        mentioned: Some(ticked.to_vec()),
        amends: None,
    }
}

fn from_phone(phone: &str, report: StudentReport, revision: u32) -> ClassEvent {
    ClassEvent::Receive(vec![IncomingReport { source: phone.to_owned(), report, revision: Some(revision) }])
}

pub(super) fn sit(group: usize, seat: usize) -> StudentEvent {
    StudentEvent::Sit(SeatId { group, seat })
}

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
fn a_released_class_keeps_the_very_sheets_that_it_printed() {
    check(100, (scenario(), 3..30_usize, 3..=6_usize, 0..3_usize), |(scenario, students, size, controls)| {
        let Scenario { template, layout, settings } = scenario;
        let design = ClassDesign { template, layout, students, size, controls, seed: settings.seed };
        let seating = legacy::seating(&design, &[]);
        let round = &seating.rounds[0];
        let handout = seating.rounds[0].handout();
        let printed = design.seating();
        let text = |fact: usize| &design.template.facts[fact].text;
        for (number, group) in printed.groups.iter().enumerate() {
            assert_eq!(seating.groups[number], group.students);
            let deal = &printed.deals[group.deal];
            let setup = round.setups[number];
            for seat in 0..group.students.len() {
                let mut now: Vec<String> =
                    handout.for_seat(setup, seat).clues.into_iter().map(|clue| clue.text).collect();
                assert!(round.sheets(setup)[seat % setup.hands].iter().map(|&fact| text(fact)).eq(&now));

                let was_printed = |&fact: &usize| group.is_control || deal.holders[fact].contains(seat % deal.roles);
                let mut printed: Vec<String> = (0..deal.holders.len()).filter(was_printed).map(text).cloned().collect();
                printed.sort();
                now.sort();
                assert_eq!(now, printed);
            }
        }
    });
}

fn records(path: &str) -> Vec<(String, String)> {
    read(path).lines().filter_map(backup_file::read_record).collect()
}

#[test]
fn the_first_releases_class_opens_once_with_its_names_and_results() {
    let mut disk = BTreeMap::from_iter(records("tests/fixtures/v1/backup.jsonl"));
    let mut class_list = ClassList::read(&Vec::from_iter(disk.clone()));
    let before = disk.clone();
    let link = class_list.released[0].link.clone();
    let (design, _) = class_link::read(&Fragment::parse(&link).unwrap(), builtin::default().into());
    let source = TemplateSource::Builtin(design.template.id.clone());
    let follow =
        |class_list: &mut ClassList| class_list.follow_released_link(&design, &source, Stamp { random: 5, time: 0.0 });
    let LinkedClass::Converted { class, changes } = follow(&mut class_list) else { panic!("it was not converted") };
    assert_eq!((&class_list.classes, class_list.released.len()), (&vec![class.header.clone()], 0));
    apply(&mut disk, &changes);
    assert!(before.iter().all(|(key, text)| disk[key] == *text));
    let teacher = Teacher { class: *class, disk, time: 0 };
    assert_eq!((teacher.stored(), teacher.class_list().released), (vec![teacher.class.clone()], vec![]));
    assert_eq!(follow(&mut teacher.class_list()), LinkedClass::Stored(teacher.class.header.clone().into()));
    assert_eq!(teacher.class.header.seating.names(), ["A", "B", "C", "D"]);
    assert_eq!(teacher.csv().replace(",round\r", "\r").replace(",1\r", "\r"), read("tests/fixtures/v1/class.csv"));
}

#[test]
fn a_stored_class_of_this_release_opens_with_its_results() {
    let disk = BTreeMap::from_iter(records("tests/fixtures/v2/class-backup.jsonl"));
    let mut teacher = Teacher { disk, ..Teacher::new(case("hire-en"), 4) };
    teacher.class = teacher.stored().remove(0);
    assert_eq!(teacher.csv(), read("tests/fixtures/v2/class.csv"));
    let link = invitation::read(&Fragment::parse(read("tests/fixtures/v2/join-link.txt").trim()).unwrap());
    assert_eq!(link, Ok(teacher.class.header.invitation(0, f64::MAX)));
    teacher.class.round_results[0].reports.clear();
    assert_eq!(teacher.paste(&read("tests/fixtures/v2/class-code.txt")).summary(0), "Added 1 code.");
    assert_eq!(teacher.csv(), read("tests/fixtures/v2/class.csv"));
}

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
    teacher.send(ClassEvent::Pick { round: 0, source: code(0, [2, 1, 2], &[]) });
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
fn the_reveal_starts_with_the_decoy_ahead_and_the_lead_flips_on_the_way() {
    for id in CASES {
        let mut teacher = Teacher::new(case(&format!("{id}-en")), 8);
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
fn pressing_the_present_phase_leaves_its_timer_alone() {
    let mut teacher = Teacher::new(case("hire-en"), 4);
    for event in [ClockEvent::Go(Moment::Discuss), ClockEvent::Extend(-510.0), ClockEvent::Go(Moment::Discuss)] {
        teacher.send(ClassEvent::Clock(event));
    }
    assert_eq!(teacher.class.clock.face(10.0).as_deref(), Some("1:30"));
    assert!(teacher.class.clock.remark(10.0).unwrap().contains("two minutes"));
}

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
fn a_students_later_code_replaces_the_earlier_in_any_order() {
    use StudentEvent::{Back, Choose, Next};
    let mut teacher = Teacher::new(case("hire-en"), 8);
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
    let moved = code_after(0, &[sit(1, 0)]);
    assert_eq!(code_after(1, &[sit(0, 3)]), moved);

    let mut after = |code: &str| {
        teacher.paste(code);
        Vec::from_iter(teacher.class.results(0).iter().map(|group| (group.joined, group.decision)))
    };
    assert_eq!(after(&corrected), [(1, Some(1)), (0, None)]);
    assert_eq!(after(&first), [(1, Some(1)), (0, None)]);
    assert_eq!(after(&moved), [(0, None), (1, Some(1))]);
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
fn only_a_hidden_profile_is_called_one() {
    let shared = |exercise: &Exercise| Exercise::dealt(&exercise.template, 4, &[Holders::everyone(4); 40]);
    let explains = |exercise: Arc<Exercise>| {
        slides(&Teacher::new(exercise, 8).class, 0).iter().any(|slide| slide.title.contains("hidden profile"))
    };
    assert_eq!([case("hire-en"), shared(&case("hire-en")).into()].map(explains), [true, false]);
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
fn records_are_written_as_the_last_release_wrote_them() {
    let disk = BTreeMap::from_iter(records("tests/fixtures/v2/class-backup.jsonl"));
    let mut teacher = Teacher { disk: disk.clone(), ..Teacher::new(case("hire-en"), 4) };
    teacher.class = Class { is_stored: false, ..teacher.stored().remove(0) };
    let results = std::mem::take(&mut teacher.class.round_results[0]);
    teacher.disk.clear();
    teacher.send(ClassEvent::Enter { round: 0, group: 1, entry: results.entries[&1].clone() });
    for (source, filed) in results.reports {
        teacher.time = filed.arrived as u64 - 1;
        teacher.send(ClassEvent::Receive(vec![IncomingReport { source, report: filed.report, revision: None }]));
    }
    assert_eq!(teacher.disk.len(), 3);
    for (key, text) in &teacher.disk {
        // A record may gain fields.
        let earlier: serde_json::Value = serde_json::from_str(&disk[key]).unwrap();
        let mut record: serde_json::Map<_, _> = serde_json::from_str(text).unwrap();
        record.retain(|field, _| earlier.get(field).is_some());
        assert_eq!(serde_json::Value::from(record), earlier);
    }
}

#[test]
fn a_weight_reaches_the_key_and_the_reveal_and_never_a_student() {
    let plain = Exercise { case: None, ..Exercise::clone(&case("hire-en")) };
    let mut weighed = plain.clone();
    let facts = &mut Arc::make_mut(&mut weighed.template).facts;
    facts.iter_mut().find(|fact| fact.label.evidence().is_some()).unwrap().label.weight = 10;
    let [plain, weighed] = [plain, weighed].map(|exercise| Teacher::new(exercise.into(), 7).class);
    assert_eq!(plain.header.invitation(0, 0.0), weighed.header.invitation(0, 0.0));

    assert!(format!("{:?}", app::classes::key::pages(&weighed.header.seating, 0)).contains(" ×10"));
    for slide in slides(&weighed, 0) {
        let Body::Facts(columns) = slide.body else { continue };
        for column in columns.into_iter().filter(|column| column.score.is_some()) {
            let counters = column.cards.iter().map(|card| card.counter).chain(column.counters);
            let points = counters.map(|own| own.stance.map_or(0, |stance| stance.sign()) * i32::from(own.weight));
            assert_eq!(Some(points.sum()), column.score);
        }
    }
}
