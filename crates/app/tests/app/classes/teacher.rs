//! A teacher with a store, and the reports that reach them.

use std::{collections::BTreeMap, sync::Arc};

use app::{
    classes::{
        Class, ClassEdit, ClassEvent, ClassList, ClassSettings, Exercise, IncomingReport, PastedCodes, SeatId, Seating,
        StudentEvent, StudentReport, StudentState, Way, invitation::Invitation, round_csv,
    },
    shared::storage::Stamp,
};

use crate::support::apply;

pub(super) struct Teacher {
    pub class: Class,
    pub disk: BTreeMap<String, String>,
    pub time: u64,
}

impl Teacher {
    pub(super) fn new(exercise: Arc<Exercise>, students: usize) -> Self {
        let class =
            Class::new(Seating::new(exercise, students, 17), &ClassList::default(), Stamp { random: 1, time: 0.0 });
        Self { class, disk: BTreeMap::new(), time: 0 }
    }

    pub(super) fn choose(&mut self, way: Way) {
        self.send(ClassEvent::Settings(ClassSettings { way, ..self.class.header.settings.clone() }));
    }

    pub(super) fn records(&self) -> Vec<(String, String)> {
        Vec::from_iter(self.disk.clone())
    }

    pub(super) fn class_list(&self) -> ClassList {
        ClassList::read(&self.records())
    }

    pub(super) fn send(&mut self, event: ClassEvent) {
        self.time += 1;
        // Ids that share their tag, which the class list must keep apart.
        let stamp = Stamp { random: (self.time << 32) + 1, time: self.time as f64 };
        let class_list = self.class_list();
        apply(&mut self.disk, &self.class.apply(event, &class_list, stamp));
    }

    pub(super) fn stored(&self) -> Vec<Class> {
        let records = self.records();
        self.class_list().classes.into_iter().map(|header| Class::read(header, &records).0).collect()
    }

    pub(super) fn paste(&mut self, text: &str) -> PastedCodes {
        let pasted = PastedCodes::of(text, &self.class, &self.class_list());
        self.send(pasted.event());
        pasted
    }

    pub(super) fn csv(&self) -> String {
        round_csv::write(&self.class.header.seating.rounds[0].exercise.template, 0, &self.class.tally(0))
    }
}

pub(super) fn names(letter: char, numbers: impl Iterator<Item = usize>) -> ClassEvent {
    ClassEvent::Edit(ClassEdit::Names(numbers.map(|number| format!("{letter}{number}")).collect()))
}

pub(super) fn report(group: usize, seat: usize, choices: [usize; 3], ticked: &[usize]) -> StudentReport {
    StudentReport {
        round: 0,
        group,
        seat,
        choices: choices.map(Some).into(),
        mentioned: Some(ticked.to_vec()),
        ..StudentReport::default()
    }
}

pub(super) fn from_phone(phone: &str, report: StudentReport, revision: u32) -> ClassEvent {
    ClassEvent::Receive(vec![IncomingReport { source: phone.to_owned(), report, revision: Some(revision) }])
}

pub(super) fn sit(group: usize, seat: usize) -> StudentEvent {
    StudentEvent::Sit(SeatId { group, seat })
}

/// A phone that has answered everything. Its choices are options' numbers.
pub(super) fn finished(link: &Invitation, phone: u64, seat: StudentEvent, choices: [usize; 3]) -> StudentState {
    let mut student = StudentState::new(link, phone);
    let answers = choices.into_iter().flat_map(|option| [StudentEvent::Choose(option), StudentEvent::Next]);
    [seat].into_iter().chain(answers).chain([StudentEvent::Next]).for_each(|event| student.apply(event, link));
    student
}
