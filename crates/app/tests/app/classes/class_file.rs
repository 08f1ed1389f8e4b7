//! A class as one file.

use app::{
    classes::{Broker, ClassEvent, ClassFile, Login, header_record::results_prefix, invitation::Channel},
    shared::storage::Stamp,
};
use testing::case;

use super::teacher::{Teacher, from_phone, names, report};
use crate::support::apply;

fn results(teacher: &Teacher) -> Vec<(String, String)> {
    teacher.records().into_iter().filter(|(key, _)| key.starts_with(&results_prefix(teacher.class.header.id))).collect()
}

fn file_of(teacher: &Teacher) -> String {
    ClassFile::write(&teacher.class.header, results(teacher))
}

/// Returns what the teacher is told.
fn open(teacher: &mut Teacher, file: &str) -> Option<String> {
    let arrival =
        ClassFile::read(file).unwrap().arrive(&teacher.class_list(), &results(teacher), Stamp { random: 9, time: 0.0 });
    apply(&mut teacher.disk, &arrival.changes);
    teacher.class = teacher.stored().into_iter().find(|class| class.header.id == teacher.class.header.id).unwrap();
    arrival.remark
}

#[test]
fn a_class_goes_to_the_lectern_and_back_and_no_file_costs_a_result() {
    let [mut home, mut lectern] = [(); 2].map(|()| Teacher::new(case("hire-en"), 8));
    home.send(names('a', 0..8));
    let prepared = file_of(&home);
    assert_eq!((open(&mut lectern, &prepared), &lectern.class), (None, &home.class));

    lectern.send(from_phone("a", report(0, 0, [0, 1, 1], &[2]), 1));
    assert!(open(&mut lectern, &prepared).unwrap().contains("nothing was changed"));
    assert_eq!((open(&mut home, &file_of(&lectern)), home.stored()), (None, vec![lectern.class.clone()]));

    home.send(from_phone("b", report(1, 0, [0; 3], &[]), 1));
    lectern.send(from_phone("c", report(1, 0, [2; 3], &[]), 1));
    let before = home.class.clone();
    assert!(open(&mut home, &file_of(&lectern)).unwrap().contains("“Class 1 (this computer’s copy)”"));
    assert_eq!(home.class, lectern.class);
    assert!(home.stored().iter().any(|class| class.round_results == before.round_results));
}

#[test]
fn a_class_file_has_no_login_and_can_store_only_its_own_class() {
    let mut teacher = Teacher::new(case("hire-en"), 8);
    let login = Login { user: "pupils".into(), password: "sesame".into() };
    teacher
        .send(ClassEvent::GoLive(Channel { broker: Broker { address: "wss://example.org".into(), login }, secret: 1 }));
    let file = file_of(&teacher);
    let channel = teacher.class.header.channel.clone();
    open(&mut teacher, &file);
    assert!(!file.contains("sesame") && teacher.class.header.channel == channel);

    let stray = ClassFile::write(&teacher.class.header, vec![("template/x".into(), "{}".into())]);
    assert!([&stray, &file[..file.len() / 2], "{}", ""].iter().all(|text| ClassFile::read(text).is_err()));
}
