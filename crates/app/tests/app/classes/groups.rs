//! Groups, sheets, the timer and the site's address.

use app::classes::{GroupCondition, SIZES, Seating, TimedPhase, Timer, is_local, public_address, qr};
use testing::case;

#[test]
fn every_class_from_3_to_300_seats_everyone_once_and_each_group_has_every_fact() {
    let exercise = case("hire-en");
    let facts = exercise.template.facts.len();
    for (students, size) in (3..=300).flat_map(|students| SIZES.map(move |size| (students, size))) {
        let mut seating = Seating { size, ..Seating::new(exercise.clone(), students, 1) };
        seating.reseat(students % 3);
        let mut seated = seating.groups.concat();
        seated.sort_unstable();
        assert!(seated.into_iter().eq(0..students));

        let round = &seating.rounds[0];
        assert_eq!(round.setups[0].condition, GroupCondition::Split);
        for (&setup, seats) in round.setups.iter().zip(&seating.groups) {
            let sheets = round.sheets(setup);
            assert!(sheets.len() <= seats.len());
            assert!((0..facts).all(|fact| sheets.iter().any(|sheet| sheet.contains(&fact))));
            assert!(setup.condition != GroupCondition::Control || sheets.iter().all(|sheet| sheet.len() == facts));
        }
    }
}

#[test]
fn twenty_three_students_make_five_groups_with_spares_doubling_up() {
    let seating = Seating::new(case("hire-en"), 23, 17);
    assert_eq!(seating.groups.iter().map(Vec::len).collect::<Vec<_>>(), [5, 5, 5, 4, 4]);
    let round = &seating.rounds[0];
    let sheet = |seat| round.handout().for_seat(round.setups[0], seat);
    assert!(sheet(4) == sheet(0) && sheet(1) != sheet(0));
}

#[test]
fn a_qr_code_holds_up_to_its_stated_limit() {
    assert!(qr::code(&"x".repeat(1952)).is_some());
    assert!(qr::code(&"x".repeat(1953)).is_none());
}

#[test]
fn the_timer_goes_by_the_clock() {
    let running = Timer::at(TimedPhase::Read).toggled(1000.0);
    assert_eq!(
        [running.left(61_000.0), running.toggled(61_000.0).left(9e9), running.extended(60.0, 9e9).left(9e9)],
        [240.0, 240.0, 60.0]
    );
}

#[test]
fn typed_addresses() {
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
