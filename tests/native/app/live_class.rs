//! A phone's way through a class, and the sealed line between it and the teacher.

use hidden_profile_core::{
    app::classes::{
        ClassEvent, broker,
        clock::{ClockEvent, Moment},
        line::{Fault, Heard, Line, Message, Side},
        place::{Place, PlaceEvent, Step},
        register::Register,
    },
    classroom::round::Remedy,
    formats::{
        broker::{Broker, Login},
        fragment::Fragment,
        invitation::{self, Channel},
        report_code,
    },
};
use serde_json::{Value, json};

use super::{
    backup::{file_of, restore},
    classes::Desk,
};
use crate::support::{case, read};

const CONNECTED: [u8; 4] = [0x20, 2, 0, 0];
const SUBSCRIBED: [u8; 5] = [0x90, 3, 0, 1, 1];

fn channel(secret: u128) -> Channel {
    let login = Login { user: "me".into(), password: "a/#@&b".into() };
    Channel { broker: Broker { address: "wss://example.org/mqtt".into(), login }, secret }
}

fn connected(secret: u128, side: Side) -> Line {
    let mut line = Line::open(&channel(secret), side, 1).unwrap();
    assert!(line.take_output().ends_with(b"\0\x02me\0\x06a/#@&b"));
    line.hear(&[&CONNECTED[..], &SUBSCRIBED].concat()).unwrap();
    line.take_output();
    line
}

#[test]
fn a_message_is_read_only_with_the_key_and_only_as_it_was_sent() {
    let (mut phone, body) = (connected(1, Side::Phone(255)), json!({"vote": "Nora"}));
    phone.say(&body, [3; 24], 5.0).unwrap();
    let mut packet = phone.take_output();
    assert!(!phone.is_delivered() && !String::from_utf8_lossy(&packet).contains("Nora"));
    let hear = |secret: u128, packet: &[u8]| {
        let mut teacher = connected(secret, Side::Teacher);
        packet.chunks(7).flat_map(|piece| teacher.hear(piece).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(hear(1, &packet), [Heard::Message(Message { sender: "00000000000000ff".into(), body, sent: None })]);
    assert_eq!(hear(2, &packet), [Heard::Unreadable]);
    let sender = packet.windows(4).position(|window| window == b"00ff").unwrap();
    packet[sender] = b'1';
    assert_eq!(hear(1, &packet), [Heard::Unreadable]);
    assert_eq!(Line::open(&channel(1), Side::Teacher, 1).unwrap().hear(&[0x20, 2, 0, 5]), Err(Fault::Refused));
}

#[test]
fn a_brokers_address_is_a_websocket_that_the_page_can_reach() {
    assert_eq!(broker::address(" example.org/mqtt ", true).as_deref(), Ok("wss://example.org/mqtt"));
    assert!(broker::address("ws://192.0.2.1:8001", false).is_ok() && broker::address("ws://localhost:1", true).is_ok());
    assert!(broker::address("ws://192.0.2.1:8001", true).unwrap_err().contains("wss://"));
    assert!(["", "mqtt://example.org:1883", "two words"].iter().all(|typed| broker::address(typed, false).is_err()));
}

#[test]
fn a_login_is_refused_in_the_address() {
    for typed in ["wss://me:secret@example.org", "me:se/cret@example.org/mqtt", "ws://me@localhost"] {
        assert!(broker::address(typed, false).unwrap_err().contains("students’ link"), "{typed}");
    }
}

#[test]
fn the_phones_login_is_stored_and_in_their_link_and_in_no_backup() {
    let mut desk = Desk::new(case("hire-en"), 8);
    desk.send(ClassEvent::GoLive(channel(1)));
    let link = invitation::write(&desk.class.header.invitation(0, 0.0), "en").unwrap().to_string();
    assert_eq!(invitation::read(&Fragment::parse(&link).unwrap()).unwrap().channel, Some(channel(1)));
    let stored = desk.records();
    assert_eq!(Register::read(&stored).classes[0].channel, Some(channel(1)));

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
    let stored: Vec<_> = backup.lines().filter_map(hidden_profile_core::formats::backup::read_record).collect();
    assert_eq!(Register::read(&stored).classes[0].channel.clone().unwrap().broker, broker);
    assert_eq!(file_of(&stored), backup.replace("teacher:chalk-and-talk@", ""));
}

fn message(body: Value) -> Message {
    Message { sender: "phone".into(), body, sent: Some(0.0) }
}

#[test]
fn a_phone_follows_the_room_but_never_past_a_question() {
    let mut desk = Desk::new(case("hire-en"), 8);
    desk.send(ClassEvent::GoLive(channel(1)));
    let link = desk.class.header.invitation(0, 0.0);
    let mut place = Place::new(&link, 1);
    let cue = |desk: &mut Desk, event: ClockEvent| {
        desk.send(ClassEvent::Clock(event));
        PlaceEvent::Hear(message(desk.class.header.cue(desk.class.clock).write().unwrap()), 60_000.0)
    };
    let act = |place: &mut Place, events: Vec<PlaceEvent>| {
        events.into_iter().for_each(|event| place.apply(event, &link));
        assert_eq!(Place::read(&place.write()).as_ref(), Some(&*place));
        place.rounds[place.invitation(&link).round].step
    };
    let send = |desk: &mut Desk, place: &Place| {
        desk.send(ClassEvent::from_phones(&[Heard::Message(message(place.message(&link).unwrap()))]))
    };

    assert_eq!(
        act(
            &mut place,
            vec![
                PlaceEvent::Sit(1, 2),
                PlaceEvent::Next,
                cue(&mut desk, ClockEvent::Go(Moment::Read)),
                PlaceEvent::Choose(0)
            ]
        ),
        Step::Read
    );
    assert!(place.is_ahead(0) && place.lead == 60_000.0);
    assert_eq!(act(&mut place, vec![cue(&mut desk, ClockEvent::Go(Moment::Vote)), PlaceEvent::Back]), Step::Discuss);
    let early = place.clone();
    send(&mut desk, &early);
    let rest = [
        PlaceEvent::Choose(0),
        PlaceEvent::Next,
        PlaceEvent::Choose(1),
        PlaceEvent::Next,
        PlaceEvent::Tick(3, true),
        PlaceEvent::Next,
    ];
    assert_eq!(act(&mut place, rest.into()), Step::Done);

    // Its code completes what the phone had sent, and neither that nor a stale message is a second claim.
    let report = place.report(0).unwrap();
    desk.send(ClassEvent::Receive(vec![(report_code::write(link.class, &report), report, None)]));
    let by_code = desk.csv();
    for state in [&place, &early] {
        send(&mut desk, state);
        assert_eq!((desk.csv(), desk.class.returns[0].claims()[&(1, 2)].len()), (by_code.clone(), 1));
    }
    assert_eq!(desk.class.results(0)[1].votes, [[1, 0, 0], [0, 1, 0]]);

    desk.send(ClassEvent::SecondRound(case("mystery-en"), Remedy::List));
    assert_eq!(act(&mut place, vec![cue(&mut desk, ClockEvent::Round(1)), PlaceEvent::Choose(2)]), Step::Read);
    send(&mut desk, &place);
    assert_eq!((&desk.class.results(1)[1].votes[0], desk.csv()), (&vec![0, 0, 1], by_code));
}
