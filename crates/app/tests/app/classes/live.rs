//! A phone's way through a class, and the sealed connection between it and the teacher.

use app::{
    backup::backup_file,
    classes::{
        Broker, ClassEvent, ClassList, ClockEvent, IncomingReport, LiveMessage, LiveSide, Login, Moment, MqttFault,
        MqttSession, Received, Reception, Remedy, RetryWait, SeatId, StudentEvent, StudentState, StudentStep,
        VoteCounts, Way, broker_address,
        invitation::{self, Channel},
        report_code,
    },
    shared::links::fragment::Fragment,
};
use serde_json::{Value, json};
use testing::{case, read};

use super::teacher::{Teacher, sit};
use crate::backup::{file_of, restore};

const CONNECTED: [u8; 4] = [0x20, 2, 0, 0];
const SUBSCRIBED: [u8; 5] = [0x90, 3, 0, 1, 1];

fn channel(secret: u128) -> Channel {
    let login = Login { user: "me".into(), password: "a/#@&b".into() };
    Channel { broker: Broker { address: "wss://example.org/mqtt".into(), login }, secret }
}

fn connected(secret: u128, side: LiveSide) -> MqttSession {
    let mut session = MqttSession::open(&channel(secret), side, 1).unwrap();
    assert!(session.take_output().ends_with(b"\0\x02me\0\x06a/#@&b"));
    session.hear(&[&CONNECTED[..], &SUBSCRIBED].concat()).unwrap();
    session.take_output();
    session
}

#[test]
fn a_message_is_read_only_with_the_key_and_only_as_it_was_sent() {
    let mut phone = connected(1, LiveSide::Phone(255));
    let body = json!({"vote": "Nora"});
    phone.say(&body, [3; 24], 5.0).unwrap();
    let mut packet = phone.take_output();
    assert!(phone.reception() == Reception::Sending && !String::from_utf8_lossy(&packet).contains("Nora"));
    let hear = |secret: u128, packet: &[u8]| {
        let mut teacher = connected(secret, LiveSide::Teacher);
        packet.chunks(7).flat_map(|piece| teacher.hear(piece).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(
        hear(1, &packet),
        [Received::Message(LiveMessage { sender: "00000000000000ff".into(), body, sent: None })]
    );
    assert_eq!(hear(2, &packet), [Received::Unreadable]);
    let sender = packet.windows(4).position(|window| window == b"00ff").unwrap();
    packet[sender] = b'1';
    assert_eq!(hear(1, &packet), [Received::Unreadable]);
    assert_eq!(
        MqttSession::open(&channel(1), LiveSide::Teacher, 1).unwrap().hear(&[0x20, 2, 0, 5]),
        Err(MqttFault::Refused)
    );
}

#[test]
fn a_message_waits_for_the_broker_and_is_said_once() {
    let mut session = MqttSession::open(&channel(1), LiveSide::Teacher, 1).unwrap();
    let is_sent = |session: &mut MqttSession, body: u8| {
        session.take_output();
        session.say(&json!(body), [3; 24], 5.0).unwrap();
        !session.take_output().is_empty()
    };
    assert!(!is_sent(&mut session, 1) && session.reception() == Reception::Calling);
    session.hear(&[&CONNECTED[..], &SUBSCRIBED].concat()).unwrap();
    assert_eq!(session.reception(), Reception::Clear);
    assert_eq!([1, 1, 2].map(|body| is_sent(&mut session, body)), [true, false, true]);
}

#[test]
fn a_connection_that_is_silent_between_two_pings_is_dead() {
    const PONG: [u8; 2] = [0xd0, 0];
    let mut session = connected(1, LiveSide::Teacher);
    assert_eq!(session.ping(), Ok(()));
    session.hear(&PONG).unwrap();
    assert_eq!([session.ping(), session.ping()], [Ok(()), Err(MqttFault::Broken)]);
    assert_eq!(MqttSession::open(&channel(1), LiveSide::Teacher, 1).unwrap().ping(), Err(MqttFault::Broken));
}

#[test]
fn the_wait_before_a_retry_grows_to_a_limit_and_differs_between_phones() {
    let mut wait = RetryWait::default();
    let shortest = [false, false, false, true].map(|had_connected| wait.after_drop(had_connected, 0));
    assert_eq!(shortest, [1000.0, 2000.0, 2000.0, 500.0]);
    assert_eq!(wait.after_drop(true, 128), 750.0);
}

#[test]
fn a_phones_record_and_the_teachers_message_keep_their_form() {
    let record = concat!(
        r##"{"cue":{"clock":{"moment":"discuss","round":0,"timer":{"phase":"discuss","seconds":600.0,"started":2.0}},"##,
        r##""link":"LINK"},"lead":1.5,"phone":"00000000000000ff","revision":3,"rounds":[{"report":{"amends":[7,1],"##,
        r##""choices":[0,null,1],"group":0,"mentioned":[2],"round":0,"seat":0},"seat":[1,2],"step":"tick"},"##,
        r##"{"report":{"choices":[null,null,null],"group":0,"round":0,"seat":0},"step":"read"}],"seat":[1,2],"version":1}"##,
    );
    let record = record.replace("LINK", read("tests/fixtures/v2/join-link.txt").trim());
    let student = StudentState::read(&record).unwrap();
    assert_eq!(student.seat, Some(SeatId { group: 1, seat: 2 }));
    assert_eq!(student.write(), record);
}

#[test]
fn a_brokers_address_is_a_websocket_that_the_page_can_reach() {
    assert_eq!(broker_address::address(" example.org/mqtt ", true).as_deref(), Ok("wss://example.org/mqtt"));
    assert!(
        broker_address::address("ws://192.0.2.1:8001", false).is_ok()
            && broker_address::address("ws://localhost:1", true).is_ok()
    );
    assert!(broker_address::address("ws://192.0.2.1:8001", true).unwrap_err().contains("wss://"));
    assert!(
        ["", "mqtt://example.org:1883", "two words"].iter().all(|typed| broker_address::address(typed, false).is_err())
    );
}

#[test]
fn a_login_is_refused_in_the_address() {
    for typed in ["wss://me:secret@example.org", "me:se/cret@example.org/mqtt", "ws://me@localhost"] {
        assert!(broker_address::address(typed, false).unwrap_err().contains("students’ link"), "{typed}");
    }
}

#[test]
fn the_phones_login_is_stored_and_in_their_link_and_in_no_backup() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::GoLive(channel(1)));
    let link = invitation::write(&teacher.class.header.invitation(0, 0.0), "en").unwrap().to_string();
    assert_eq!(invitation::read(&Fragment::parse(&link).unwrap()).unwrap().channel, Some(channel(1)));
    let stored = teacher.records();
    assert_eq!(ClassList::read(&stored).classes[0].channel, Some(channel(1)));

    let backup = file_of(&stored);
    assert!(backup.contains("example.org") && !backup.contains("a/#@&b"));
    assert_eq!(restore(&backup, &stored).summary(), "There was nothing to add.");
}

#[test]
fn a_login_in_an_older_address_still_works_and_is_in_no_backup() {
    let login = Login { user: "teacher".into(), password: "chalk-and-talk".into() };
    let broker = Broker { address: "ws://127.0.0.1:18830/mqtt".into(), login };
    let link = Fragment::parse(&read("tests/fixtures/v2/profile-join-link.txt")).unwrap();
    assert_eq!(invitation::read(&link).unwrap().channel.unwrap().broker, broker);

    let backup = read("tests/fixtures/v2/profile-backup.jsonl");
    let stored: Vec<_> = backup.lines().filter_map(backup_file::read_record).collect();
    assert_eq!(ClassList::read(&stored).classes[0].channel.clone().unwrap().broker, broker);
    assert_eq!(file_of(&stored), backup.replace("teacher:chalk-and-talk@", ""));
}

fn message(body: Value) -> LiveMessage {
    LiveMessage { sender: "phone".into(), body, sent: Some(0.0) }
}

#[test]
fn a_phone_follows_the_class_but_never_past_a_question() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::GoLive(channel(1)));
    let link = teacher.class.header.invitation(0, 0.0);
    let mut student = StudentState::new(&link, 1);
    let teacher_state = |teacher: &mut Teacher, event: ClockEvent| {
        teacher.send(ClassEvent::Clock(event));
        StudentEvent::Hear(message(teacher.class.header.teacher_state(teacher.class.clock).write().unwrap()), 60_000.0)
    };
    let act = |student: &mut StudentState, events: Vec<StudentEvent>| {
        events.into_iter().for_each(|event| student.apply(event, &link));
        assert_eq!(StudentState::read(&student.write()).as_ref(), Some(&*student));
        student.rounds[student.invitation(&link).round].step
    };
    let send = |teacher: &mut Teacher, student: &StudentState| {
        teacher.send(ClassEvent::from_phones(&[Received::Message(message(student.message(&link).unwrap()))]))
    };

    assert_eq!(
        act(
            &mut student,
            vec![
                sit(1, 2),
                StudentEvent::Next,
                teacher_state(&mut teacher, ClockEvent::Go(Moment::Read)),
                StudentEvent::Choose(0)
            ]
        ),
        StudentStep::Read
    );
    assert!(student.is_ahead(0) && student.lead == 60_000.0);
    assert_eq!(
        act(&mut student, vec![teacher_state(&mut teacher, ClockEvent::Go(Moment::Vote)), StudentEvent::Back]),
        StudentStep::Discuss
    );
    let early = student.clone();
    send(&mut teacher, &early);
    let rest = [
        StudentEvent::Choose(0),
        StudentEvent::Next,
        StudentEvent::Choose(1),
        StudentEvent::Next,
        StudentEvent::Tick(3, true),
        StudentEvent::Next,
    ];
    assert_eq!(act(&mut student, rest.into()), StudentStep::Done);

    // Its code completes what the phone had sent, and neither that nor a stale message is a second claim.
    let report = student.report(0).unwrap();
    teacher.send(ClassEvent::Receive(vec![IncomingReport {
        source: report_code::write(link.class, &report),
        report,
        revision: None,
    }]));
    let by_code = teacher.csv();
    for state in [&student, &early] {
        send(&mut teacher, state);
        assert_eq!(
            (teacher.csv(), teacher.class.round_results[0].claims()[&SeatId { group: 1, seat: 2 }].len()),
            (by_code.clone(), 1)
        );
    }
    assert_eq!(teacher.class.results(0)[1].votes, VoteCounts { before: vec![1, 0, 0], after: vec![0, 1, 0] });

    teacher.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    assert_eq!(
        act(&mut student, vec![teacher_state(&mut teacher, ClockEvent::Round(1)), StudentEvent::Choose(2)]),
        StudentStep::Read
    );
    send(&mut teacher, &student);
    assert_eq!((&teacher.class.results(1)[1].votes.before, teacher.csv()), (&vec![0, 0, 1], by_code));
}

#[test]
fn a_full_broker_is_not_called_a_wrong_login() {
    let answer = |code: u8| MqttSession::open(&channel(1), LiveSide::Teacher, 1).unwrap().hear(&[0x20, 2, 0, code]);
    assert_eq!([3, 4].map(answer), [Err(MqttFault::Full), Err(MqttFault::Refused)]);
}

#[test]
fn another_way_ends_a_live_class() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::GoLive(channel(1)));
    assert!(teacher.class.header.settings.way == Way::Live && teacher.class.header.is_ready(0.0));
    teacher.choose(Way::Chat);
    assert_eq!(teacher.class.header.invitation(0, 0.0).channel, None);
}

#[test]
fn a_phone_goes_back_with_a_mistaken_press_and_finishes_its_round_before_the_next() {
    use StudentEvent::{CatchUp, Choose, Next};
    let mut teacher = Teacher::new(case("hire-en"), 8);
    teacher.send(ClassEvent::GoLive(channel(1)));
    teacher.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    let link = teacher.class.header.invitation(0, 0.0);
    let mut cue = |event: ClockEvent| {
        teacher.send(ClassEvent::Clock(event));
        StudentEvent::Hear(message(teacher.class.header.teacher_state(teacher.class.clock).write().unwrap()), 0.0)
    };
    let after = |student: &mut StudentState, events: &[StudentEvent]| {
        events.iter().for_each(|event| student.apply(event.clone(), &link));
        *student = StudentState::read(&student.write()).unwrap();
        let round = student.invitation(&link).round;
        (round, student.rounds[round].step)
    };
    let student = &mut StudentState::new(&link, 1);
    assert_eq!(
        after(student, &[sit(0, 0), Choose(0), cue(ClockEvent::Go(Moment::Discuss))]),
        (0, StudentStep::Discuss)
    );
    assert_eq!(after(student, &[cue(ClockEvent::Go(Moment::Read))]), (0, StudentStep::Read));
    let latecomers_qr = [Moment::Discuss, Moment::Join].map(|moment| cue(ClockEvent::Go(moment)));
    assert_eq!(after(student, &latecomers_qr), (0, StudentStep::Discuss));

    assert_eq!(
        after(student, &[cue(ClockEvent::Round(1)), cue(ClockEvent::Go(Moment::Read))]),
        (0, StudentStep::Discuss)
    );
    assert_eq!(after(&mut student.clone(), &[CatchUp]), (1, StudentStep::Read));
    assert_eq!(after(student, &[Choose(1), Next, Choose(1), Next, Next]), (1, StudentStep::Read));
    assert!(student.report(0).unwrap().is_complete());
}
