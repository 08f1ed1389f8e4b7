//! Groups, sheets and tallies.

use std::sync::Arc;

use hidden_profile::{
    classroom::{
        groups::{Class, GROUP_SIZES},
        qr,
        sheet::{is_local, public_address, sheets},
        tally::{Notes, Phase, Tally, Timer, names},
    },
    engine::layout::{Layout, Pattern},
    formats::{class_file, class_link, fragment::Fragment, payload},
    report,
};

use crate::{arbitrary, support::template};

fn class(students: usize, size: usize) -> Class {
    Class {
        template: template("scanners-1"),
        layout: Layout::Pattern(Pattern::Psp),
        students,
        size,
        controls: 0,
        seed: 17,
    }
}

#[test]
fn every_class_from_3_to_300_gets_valid_groups() {
    let classes = (3..=300).flat_map(|students| GROUP_SIZES.map(move |size| (students, size)));
    for ((students, size), (scenario, controls)) in classes.zip(arbitrary::samples((arbitrary::scenario(), 0..3_usize)))
    {
        let mut template = Arc::unwrap_or_clone(scenario.template);
        template.facts.iter_mut().enumerate().for_each(|(number, fact)| fact.text = number.to_string());
        let class = Class { template: Arc::new(template), layout: scenario.layout, students, size, controls, seed: 1 };
        let seating = class.seating();
        let sheets = sheets(&class, &seating);

        let mut seated: Vec<usize> = sheets.iter().map(|(student, _)| *student).collect();
        seated.sort_unstable();
        assert!(seated.into_iter().eq(0..students) && !seating.groups[0].is_control);
        for (number, group) in seating.groups.iter().enumerate() {
            let held: Vec<&String> =
                sheets.iter().filter(|(_, sheet)| sheet.group == number).flat_map(|(_, sheet)| &sheet.facts).collect();
            assert!(
                GROUP_SIZES.contains(&group.students.len())
                    && class.template.facts.iter().all(|fact| held.contains(&&fact.text))
            );
            assert!(!group.is_control || held.len() == group.students.len() * class.template.facts.len());
        }
    }
}

#[test]
fn twenty_three_students_make_five_groups_with_spares_doubling_up() {
    let class = class(23, 4);
    let (seating, sheets) = (class.seating(), sheets(&class, &class.seating()));
    assert_eq!(seating.groups.iter().map(|group| group.students.len()).collect::<Vec<_>>(), [5, 5, 5, 4, 4]);
    assert!(sheets[4].1.facts == sheets[0].1.facts && sheets[1].1.facts != sheets[0].1.facts);
}

#[test]
fn the_classic_layout_is_a_hidden_profile_at_every_size_and_its_reverse_is_not() {
    for size in GROUP_SIZES {
        assert_eq!(class(size, size).seating().deals[0].is_hidden, Some(true));
        assert_eq!(
            Class { layout: Layout::Pattern(Pattern::Spp), ..class(size, size) }.seating().deals[0].is_hidden,
            Some(false)
        );
    }
}

#[test]
fn a_sheets_link_holds_the_sheet_and_nothing_else() {
    let sheet = sheets(&class(4, 4), &class(4, 4).seating()).remove(2).1;
    let link = class_link::write_sheet(&sheet).unwrap().to_string();
    let fragment = Fragment::parse(&link).unwrap();
    assert_eq!(class_link::read_sheet(&fragment), Ok(sheet));
    assert!(
        payload::unpack(fragment.get("d").unwrap())
            .unwrap()
            .as_object()
            .unwrap()
            .keys()
            .eq(["facts", "options", "task"])
    );
    assert!(qr::code(&link).is_some() && qr::code(&"x".repeat(1952)).is_some());
    assert!(qr::code(&"x".repeat(1953)).is_none());
}

#[test]
fn tallies_add_up_and_the_first_slide_keeps_the_answer() {
    let class = Class { controls: 1, ..class(12, 4) };
    let tally =
        |decision| Tally { votes: [vec![4, 0, 0], vec![1, 3, 0]], decision: Some(decision), mentioned: vec![0, 5, 6] };
    let notes = Notes { tallies: vec![tally(0), tally(1), tally(1)], names: vec!["Ann".into()], ..Notes::default() };
    let totals = notes.totals(&class, &class.seating(), false);
    assert_eq!((totals.correct, totals.mentions), ([[0, 8], [1, 2], [6, 8]], [[4, 6], [2, 18]]));
    assert_eq!(
        class_file::csv(&class, &class.seating(), &notes).lines().nth(1),
        Some("scanners-1,1,split,4,Hallum Diagnostics,0,2,3,1,9,1 6 7,4,0,0,1,3,0")
    );

    let mut rekeyed = class.clone();
    Arc::make_mut(&mut rekeyed.template).correct = 2;
    let slides = |class: &Class| report::class::debrief(class, &class.seating(), &notes);
    assert!(slides(&class)[0] == slides(&rekeyed)[0] && slides(&class)[1] != slides(&rekeyed)[1]);
}

#[test]
fn the_timer_goes_by_the_clock() {
    let running = Timer::at(Phase::Read).toggled(1000.0);
    assert_eq!(
        [running.left(61_000.0), running.toggled(61_000.0).left(9e9), running.extended(60.0, 9e9).left(9e9)],
        [240.0, 240.0, 60.0]
    );
}

#[test]
fn pasted_names_and_addresses() {
    assert_eq!(
        [names("Li, Bo\r\n\n Ann\tLee \n"), names("Ann, Bo;Cy")],
        [vec!["Li, Bo", "Ann Lee"], vec!["Ann", "Bo", "Cy"]]
    );
    assert_eq!(
        [public_address(" example.org#/x"), public_address("javascript://x"), public_address("a b")],
        [Some("https://example.org/".into()), None, None]
    );
    assert_eq!(
        ["http://localhost:8000/", "http://127.0.0.1/", "http://[::1]:1/", "https://localhost.example.org/"]
            .map(is_local),
        [true, true, true, false]
    );
}
