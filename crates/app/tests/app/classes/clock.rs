//! The projector's timer.

use app::classes::{ClassEvent, Clock, ClockEvent, Moment};
use testing::case;

use super::teacher::Teacher;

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
fn a_mistaken_press_costs_no_timer_and_an_old_trial_leaves_none_behind() {
    let go = |clock: Clock, moment: Moment, seconds: f64| clock.after(ClockEvent::Go(moment), 1, seconds * 1000.0);
    let reading = go(Clock::default(), Moment::Read, 0.0);
    let back = go(go(reading, Moment::Discuss, 100.0), Moment::Read, 103.0);
    assert_eq!(back.face(103_000.0).as_deref(), Some("3:20"));
    let later = go(go(back, Moment::Join, 110.0), Moment::Read, 3600.0);
    assert_eq!(later.face(3_600_000.0).as_deref(), Some("5:00"));
}
