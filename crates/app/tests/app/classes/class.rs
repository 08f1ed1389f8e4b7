//! A class changes by events, and loses nothing.

use std::{collections::BTreeMap, sync::Arc};

use app::{
    backup::backup_file,
    classes::{
        CASES, Class, ClassEdit, ClassEvent, ClassList, ClockEvent, Exercise, GroupCondition, Moment, PastedCodes,
        Remedy, Seating, StudentEvent, StudentReport, StudentState, TeacherEntry, Turnout, invitation,
        legacy::{self, ClassDesign, class_link},
        qr, report_code, round_csv, slides,
    },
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

pub(super) struct Desk {
    pub class: Class,
    disk: BTreeMap<String, String>,
    time: u64,
}

impl Desk {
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
        // Ids that share their tag, which the register must keep apart.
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
    StudentReport { round: 0, group, seat, choices: choices.map(Some), mentioned: Some(ticked.to_vec()), amends: None }
}

#[test]
fn a_second_section_is_a_second_class_and_an_absence_moves_nobody() {
    let mut tab_runs = Desk::new(case("hire-en"), 24);
    tab_runs.send(names('a', 0..27));
    tab_runs.send(ClassEvent::HandOut(0));
    let printed = tab_runs.class.header.seating.clone();
    tab_runs.send(names('a', (0..27).filter(|&number| number != printed.groups[5][1])));
    let seating = tab_runs.class.header.seating.clone();
    assert_eq!((&seating.groups, seating.present(), seating.orphaned(0)), (&printed.groups, 26, vec![(5, 1)]));
    assert_eq!(seating.seats_with_sheets(0), printed.seats_with_sheets(0));
    tab_runs.send(names('a', 0..28));
    assert_eq!(tab_runs.class.header.seating.students[..27], printed.students);

    tab_runs.send(ClassEvent::Edit(ClassEdit::Exercise(case("mystery-en"))));
    tab_runs.send(names('b', 0..12));
    let listed = |class: &Class| {
        (class.header.name.clone(), class.header.seating.names()[0].clone(), class.header.seating.present())
    };
    assert!(
        tab_runs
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
    let phone = |(phone, group, seat): (u8, _, _)| {
        ClassEvent::Receive(vec![(phone.to_string(), report(group, seat, [0, 1, 1], &[2]), Some(1))])
    };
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
        let mut tab_runs = Desk::new(case("hire-en"), 9);
        for event in events {
            let before = tab_runs.stored();
            tab_runs.send(event);
            let after = tab_runs.stored();
            assert!(after.contains(&tab_runs.class));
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
                        let is_still_listed = |place: &usize| kept.names().contains(&seating.students[*place].name);
                        let mut staying = (0..seating.students.len())
                            .filter(|&place| !seating.students[place].is_absent)
                            .filter(is_still_listed);
                        assert!(staying.all(|place| kept.students[place] == seating.students[place]));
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
            let table = round.tables[number];
            for seat in 0..group.students.len() {
                let mut now: Vec<String> =
                    handout.for_seat(table, seat).clues.into_iter().map(|clue| clue.text).collect();
                assert!(round.sheets(table)[seat % table.hands].iter().map(|&fact| text(fact)).eq(&now));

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
    let class_list = ClassList::read(&Vec::from_iter(disk.clone()));
    let before = disk.clone();
    let link = class_list.released[0].link.clone();
    let (design, _) = class_link::read(&Fragment::parse(&link).unwrap(), builtin::opening().into());
    let (class, changes) = class_list.open_released(&design, &link, Stamp { random: 5, time: 0.0 });
    apply(&mut disk, &changes);
    assert!(before.iter().all(|(key, text)| disk[key] == *text));
    let tab_runs = Desk { class, disk, time: 0 };
    assert_eq!((tab_runs.stored(), tab_runs.class_list().released), (vec![tab_runs.class.clone()], vec![]));
    assert_eq!(tab_runs.class_list().opened_from(&link), Some(&tab_runs.class.header));
    assert_eq!(tab_runs.class.header.seating.names(), ["A", "B", "C", "D"]);
    assert_eq!(tab_runs.csv().replace(",round\r", "\r").replace(",1\r", "\r"), read("tests/fixtures/v1/class.csv"));
}

#[test]
fn a_stored_class_of_this_release_opens_with_its_results() {
    let disk = BTreeMap::from_iter(records("tests/fixtures/v2/class-backup.jsonl"));
    let mut tab_runs = Desk { disk, ..Desk::new(case("hire-en"), 4) };
    tab_runs.class = tab_runs.stored().remove(0);
    assert_eq!(tab_runs.csv(), read("tests/fixtures/v2/class.csv"));
    let link = invitation::read(&Fragment::parse(read("tests/fixtures/v2/join-link.txt").trim()).unwrap());
    assert_eq!(link, Ok(tab_runs.class.header.invitation(0, f64::MAX)));
    tab_runs.class.round_results[0].reports.clear();
    assert_eq!(tab_runs.paste(&read("tests/fixtures/v2/class-code.txt")).summary(0), "Added 1 code.");
    assert_eq!(tab_runs.csv(), read("tests/fixtures/v2/class.csv"));
}

#[test]
fn codes_are_counted_once_and_strangers_are_named() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    let id = tab_runs.class.header.id;
    let code = |seat: usize, choices, ticked: &[usize]| report_code::write(id, &report(0, seat, choices, ticked));
    let good = [code(0, [0, 0, 0], &[0]), code(1, [0, 0, 1], &[]), code(2, [0, 1, 1], &[])];
    let bad = [
        good[0].replacen("HP-0", "HP-1", 1),
        report_code::write(id + 1, &report(0, 3, [0; 3], &[])),
        report_code::write(id, &report(9, 0, [0; 3], &[])),
    ];
    let pasted = tab_runs.paste(&[&good[..], &bad, &good[..1]].concat().join("\n"));
    assert_eq!(pasted.summary(0), "Added 3 codes. Already counted: 1.");
    for ((refusal, code), cause) in pasted.refusals.iter().zip(&bad).zip(["mistyped", "another class", "does not have"])
    {
        assert!(refusal.starts_with(code) && refusal.contains(cause), "{refusal}");
    }
    let results = tab_runs.class.results(0);
    assert_eq!((pasted.refusals.len(), Turnout::of(&results).returned().as_str()), (3, "3 of 8 in; group 2 missing"));
    let shared = results[0].mentioned(true)[1];
    assert_eq!(
        (results[0].decision, results[0].is_disputed, &results[0].votes),
        (Some(0), true, &[vec![3, 0, 0], vec![1, 2, 0]])
    );
    // The fourth seat's facts are unknown, and not unmentioned.
    assert_eq!(results[0].mentioned(false)[1], 12);
    assert_eq!(tab_runs.csv().lines().last().unwrap(), format!("hire,2,split,4,,,,{shared},,16,,,,,,,,1"));

    tab_runs.paste(&code(0, [2, 1, 2], &[]));
    assert_eq!(tab_runs.class.results(0)[0].votes[0], [3, 0, 0]);
    tab_runs.send(ClassEvent::Pick { round: 0, source: code(0, [2, 1, 2], &[]) });
    assert_eq!(
        (&tab_runs.class.results(0)[0].votes[0], tab_runs.class.results(0)[0].decision),
        (&vec![2, 0, 1], Some(1))
    );
    tab_runs.send(ClassEvent::Enter {
        round: 0,
        group: 1,
        entry: TeacherEntry { votes: [vec![10], vec![4]], ..TeacherEntry::default() },
    });
    assert_eq!(tab_runs.class.results(0)[1].votes, [vec![], vec![4, 0, 0]]);
}

#[test]
fn the_reveal_starts_with_the_decoy_ahead_and_the_lead_flips_on_the_way() {
    for id in CASES {
        let mut tab_runs = Desk::new(case(&format!("{id}-en")), 8);
        let template = tab_runs.class.header.seating.rounds[0].exercise.template.clone();
        let mut leaders = Vec::new();
        let mut shown = 0;
        for slide in slides(&tab_runs.class, 0) {
            let Body::Facts(columns) = slide.body else { continue };
            assert_eq!(slide.title.contains(&template.options[template.correct]), shown == template.facts.len());
            leaders.push((slide.role, columns.iter().position(|column| column.leads)));
            shown += columns.iter().flat_map(|column| &column.cards).filter(|card| card.is_new).count();
            assert!(columns.iter().all(|column| column.cards.len() <= 5));
        }
        leaders.dedup();
        assert_eq!([0, 1, 3].map(|step| leaders[step].1), [template.decoy, template.decoy, Some(template.correct)]);
        assert_eq!((leaders.len(), shown), (6, template.facts.len()));

        tab_runs.send(ClassEvent::SecondRound(case("hire-ru"), Remedy::Collector));
        for (group, decision) in [(0, 0), (1, 1)] {
            tab_runs.send(ClassEvent::Enter {
                round: 1,
                group,
                entry: TeacherEntry { decision: Some(decision), ..TeacherEntry::default() },
            });
        }
        let compared =
            slides(&tab_runs.class, 1).into_iter().find(|slide| slide.title == "Did the remedy help?").unwrap();
        let Body::Bars(panels) = compared.body else { panic!("it has no bars") };
        let figures: Vec<_> = panels.iter().map(|panel| format!("{}: {}", panel.title, panel.bars[0].figure)).collect();
        assert_eq!(figures, ["Round 2, no remedy: 0 of 1", "Round 2: Someone who asks: 1 of 1"]);
    }
}

#[test]
fn pressing_the_present_phase_leaves_its_timer_alone() {
    let mut tab_runs = Desk::new(case("hire-en"), 4);
    for event in [ClockEvent::Go(Moment::Discuss), ClockEvent::Extend(-510.0), ClockEvent::Go(Moment::Discuss)] {
        tab_runs.send(ClassEvent::Clock(event));
    }
    assert_eq!(tab_runs.class.clock.face(10.0).as_deref(), Some("1:30"));
    assert!(tab_runs.class.clock.remark(10.0).unwrap().contains("two minutes"));
}

#[test]
fn links_fit_a_code_hold_no_answer_and_are_refused_when_cut() {
    let site = "https://a-long-user-name.github.io/hidden-profile-playground/";
    let own = russian().into_iter().map(|template| {
        let holders = Pattern::Psp.deal(&template, &Scenario::new(template.clone()).draws());
        Arc::new(Exercise::dealt(&template, 4, &holders))
    });
    for exercise in own.chain([case("hire-ru")]) {
        let mut tab_runs = Desk::new(exercise, 599);
        tab_runs.send(ClassEvent::Edit(ClassEdit::Controls(2)));
        let everyone = tab_runs.class.header.invitation(0, 0.0);
        assert_eq!(everyone.groups[148].1.condition, GroupCondition::Control);
        assert!(qr::code(&everyone.for_seat(148, 0).address(site).unwrap()).is_some());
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
    use StudentEvent::{Back, Choose, Next, Sit};
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    tab_runs.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    let id = tab_runs.class.header.id;
    let links = [0, 1].map(|round| tab_runs.class.header.invitation(round, 0.0));
    let mut place = StudentState::new(&links[0], 1);
    let mut code_after = |round: usize, events: &[StudentEvent]| {
        events.iter().for_each(|event| place.apply(event.clone(), &links[round]));
        report_code::write(id, &place.report(0).unwrap())
    };
    let first = code_after(0, &[Sit(0, 0), Choose(0), Next, Choose(0), Next, Choose(0), Next, Next]);
    let corrected = code_after(0, &[Back, Back, Back, Choose(1), Next, Next, Next]);
    let moved = code_after(0, &[Sit(1, 0)]);
    assert_eq!(code_after(1, &[Sit(0, 3)]), moved);

    let mut after = |code: &str| {
        tab_runs.paste(code);
        Vec::from_iter(tab_runs.class.results(0).iter().map(|group| (group.joined, group.decision)))
    };
    assert_eq!(after(&corrected), [(1, Some(1)), (0, None)]);
    assert_eq!(after(&first), [(1, Some(1)), (0, None)]);
    assert_eq!(after(&moved), [(0, None), (1, Some(1))]);
    assert_eq!(tab_runs.stored(), [tab_runs.class]);
}

#[test]
fn a_code_that_the_teachers_entry_overrides_is_pointed_out() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    let entry = TeacherEntry { votes: [vec![0, 0, 1], Vec::new()], ..TeacherEntry::default() };
    tab_runs.send(ClassEvent::Enter { round: 0, group: 1, entry });
    let codes = [0, 1].map(|group| report_code::write(tab_runs.class.header.id, &report(group, 0, [0; 3], &[])));
    assert!(tab_runs.paste(&codes.join("\n")).summary(0).ends_with("the codes of these groups: 2."));
    assert!(tab_runs.class.results(0).iter().map(|group| group.is_overridden).eq([false, true]));
}

#[test]
fn an_own_exercise_outlasts_the_choice_of_another() {
    let own = |name: &str| Arc::new(Exercise { case: None, ..(*case(name)).clone() });
    let mut tab_runs = Desk::new(own("hire-en"), 8);
    tab_runs.send(ClassEvent::Edit(ClassEdit::Exercise(case("mystery-en"))));
    tab_runs.send(ClassEvent::SecondRound(own("investment-en"), Remedy::List));
    tab_runs.send(ClassEvent::SecondRound(case("hire-ru"), Remedy::List));
    assert_eq!(tab_runs.class_list().own_exercises(), [own("investment-en"), own("hire-en")]);
    assert_eq!(tab_runs.class_list().only_in(&tab_runs.class.header).count(), 2);
}

#[test]
fn a_phone_that_changes_seat_leaves_its_neighbours_equal_report() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    let first = report(0, 0, [0, 1, 1], &[2]);
    let moved = StudentReport { seat: 1, amends: Some(first.next_amendment()), ..first.clone() };
    for (phone, report, revision) in [("a", &first, 1), ("b", &first, 1), ("b", &moved, 2)] {
        tab_runs.send(ClassEvent::Receive(vec![(phone.into(), report.clone(), Some(revision))]));
    }
    assert_eq!(tab_runs.class.results(0)[0].missing, [2, 3]);
}

#[test]
fn a_corrected_list_keeps_those_who_are_only_counted() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    let mut present_after = |event: ClassEvent| {
        tab_runs.send(event);
        tab_runs.class.header.seating.present()
    };
    let count = |count: usize| ClassEvent::Edit(ClassEdit::Count(count));
    let events = [names('a', 0..20), count(24), names('a', 1..21), names('a', 1..23), count(9), names('b', 0..12)];
    assert_eq!(events.map(&mut present_after), [20, 24, 24, 24, 24, 12]);
}

#[test]
fn no_case_is_played_twice() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    tab_runs.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    tab_runs.send(ClassEvent::Edit(ClassEdit::Exercise(case("investment-en"))));
    assert_eq!(tab_runs.class.header.seating.rounds.len(), 2);
    tab_runs.send(ClassEvent::Edit(ClassEdit::Exercise(case("mystery-en"))));
    assert_eq!(tab_runs.class.header.seating.rounds.len(), 1);
}

#[test]
fn only_a_hidden_profile_is_called_one() {
    let shared = |exercise: &Exercise| Exercise::dealt(&exercise.template, 4, &[Holders::everyone(4); 40]);
    let explains = |exercise: Arc<Exercise>| {
        slides(&Desk::new(exercise, 8).class, 0).iter().any(|slide| slide.title.contains("hidden profile"))
    };
    assert_eq!([case("hire-en"), shared(&case("hire-en")).into()].map(explains), [true, false]);
}

#[test]
fn the_teacher_can_correct_reported_votes_and_ticks() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    tab_runs.send(ClassEvent::Receive(vec![("a".into(), report(0, 0, [0, 1, 1], &[2]), Some(1))]));
    let result = tab_runs.class.results(0).remove(0);
    let mut entry = TeacherEntry::default();
    assert_eq!([3, 4].map(|count| result.with_vote(&entry, 0, 2, count)), [Some(vec![1, 0, 3]), None]);
    result.tick(&mut entry, result.mentions.iter().position(|mention| *mention == Some(true)).unwrap(), false);
    tab_runs.send(ClassEvent::Enter { round: 0, group: 0, entry });
    assert!(tab_runs.stored()[0].results(0)[0].mentions.iter().all(|mention| *mention == Some(false)));
}

#[test]
fn a_corrected_name_keeps_its_seat_when_another_leaves_at_once() {
    let list = |text: &str| ClassEvent::Edit(ClassEdit::Names(text.split(',').map(str::to_owned).collect()));
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    tab_runs.send(list("Ann Lee,Bob Ray,Cy Dunn,Dee Fox,Hal Jonse,Ida King"));
    tab_runs.send(ClassEvent::HandOut(0));
    tab_runs.send(list("Ann Lee,Cy Dunn,Dee Fox,Hal Jones,Ida King"));
    let students = &tab_runs.class.header.seating.students;
    assert_eq!(
        [1, 4].map(|at| (&*students[at].name, students[at].is_absent)),
        [("Bob Ray", true), ("Hal Jones", false)]
    );
}
