//! A phone's way through a class, and the sealed line between it and the teacher.

use app::{
    backup::backup_file,
    classes::{
        Broker, ClassEvent, ClassList, ClockEvent, LiveMessage, LiveSide, Login, Moment, MqttFault, MqttSession,
        Received, Remedy, StudentEvent, StudentState, StudentStep, broker_address,
        invitation::{self, Channel},
        report_code,
    },
    shared::links::fragment::Fragment,
};
use serde_json::{Value, json};
use testing::{case, read};

use super::class::Desk;
use crate::backup::{file_of, restore};

const CONNECTED: [u8; 4] = [0x20, 2, 0, 0];
const SUBSCRIBED: [u8; 5] = [0x90, 3, 0, 1, 1];

fn channel(secret: u128) -> Channel {
    let login = Login { user: "me".into(), password: "a/#@&b".into() };
    Channel { broker: Broker { address: "wss://example.org/mqtt".into(), login }, secret }
}

fn connected(secret: u128, side: LiveSide) -> MqttSession {
    let mut line = MqttSession::open(&channel(secret), side, 1).unwrap();
    assert!(line.take_output().ends_with(b"\0\x02me\0\x06a/#@&b"));
    line.hear(&[&CONNECTED[..], &SUBSCRIBED].concat()).unwrap();
    line.take_output();
    line
}

#[test]
fn a_message_is_read_only_with_the_key_and_only_as_it_was_sent() {
    let mut phone = connected(1, LiveSide::Phone(255));
    let body = json!({"vote": "Nora"});
    phone.say(&body, [3; 24], 5.0).unwrap();
    let mut packet = phone.take_output();
    assert!(!phone.is_delivered() && !String::from_utf8_lossy(&packet).contains("Nora"));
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
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    tab_runs.send(ClassEvent::GoLive(channel(1)));
    let link = invitation::write(&tab_runs.class.header.invitation(0, 0.0), "en").unwrap().to_string();
    assert_eq!(invitation::read(&Fragment::parse(&link).unwrap()).unwrap().channel, Some(channel(1)));
    let stored = tab_runs.records();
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
fn a_phone_follows_the_room_but_never_past_a_question() {
    let mut tab_runs = Desk::new(case("hire-en"), 8);
    tab_runs.send(ClassEvent::GoLive(channel(1)));
    let link = tab_runs.class.header.invitation(0, 0.0);
    let mut place = StudentState::new(&link, 1);
    let teacher_state = |tab_runs: &mut Desk, event: ClockEvent| {
        tab_runs.send(ClassEvent::Clock(event));
        StudentEvent::Hear(
            message(tab_runs.class.header.teacher_state(tab_runs.class.clock).write().unwrap()),
            60_000.0,
        )
    };
    let act = |place: &mut StudentState, events: Vec<StudentEvent>| {
        events.into_iter().for_each(|event| place.apply(event, &link));
        assert_eq!(StudentState::read(&place.write()).as_ref(), Some(&*place));
        place.rounds[place.invitation(&link).round].step
    };
    let send = |tab_runs: &mut Desk, place: &StudentState| {
        tab_runs.send(ClassEvent::from_phones(&[Received::Message(message(place.message(&link).unwrap()))]))
    };

    assert_eq!(
        act(
            &mut place,
            vec![
                StudentEvent::Sit(1, 2),
                StudentEvent::Next,
                teacher_state(&mut tab_runs, ClockEvent::Go(Moment::Read)),
                StudentEvent::Choose(0)
            ]
        ),
        StudentStep::Read
    );
    assert!(place.is_ahead(0) && place.lead == 60_000.0);
    assert_eq!(
        act(&mut place, vec![teacher_state(&mut tab_runs, ClockEvent::Go(Moment::Vote)), StudentEvent::Back]),
        StudentStep::Discuss
    );
    let early = place.clone();
    send(&mut tab_runs, &early);
    let rest = [
        StudentEvent::Choose(0),
        StudentEvent::Next,
        StudentEvent::Choose(1),
        StudentEvent::Next,
        StudentEvent::Tick(3, true),
        StudentEvent::Next,
    ];
    assert_eq!(act(&mut place, rest.into()), StudentStep::Done);

    // Its code completes what the phone had sent, and neither that nor a stale message is a second claim.
    let report = place.report(0).unwrap();
    tab_runs.send(ClassEvent::Receive(vec![(report_code::write(link.class, &report), report, None)]));
    let by_code = tab_runs.csv();
    for state in [&place, &early] {
        send(&mut tab_runs, state);
        assert_eq!((tab_runs.csv(), tab_runs.class.round_results[0].claims()[&(1, 2)].len()), (by_code.clone(), 1));
    }
    assert_eq!(tab_runs.class.results(0)[1].votes, [[1, 0, 0], [0, 1, 0]]);

    tab_runs.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    assert_eq!(
        act(&mut place, vec![teacher_state(&mut tab_runs, ClockEvent::Round(1)), StudentEvent::Choose(2)]),
        StudentStep::Read
    );
    send(&mut tab_runs, &place);
    assert_eq!((&tab_runs.class.results(1)[1].votes[0], tab_runs.csv()), (&vec![0, 0, 1], by_code));
}
