//! A teacher's class. It has an id for life, and changes only by a [`ClassEvent`].
//!
//! An edit that would cost it a roster, a seating that students have, or a result, makes a new class instead.

mod records;

use std::sync::Arc;

use super::{
    class_list::ClassList,
    clock::{Clock, ClockEvent},
    edit::{ClassEdit, EditEffect},
    exercises::Exercise,
    groups::{MAX_ROUNDS, MAX_SEATS, Remedy, Round, Seating},
    header::ClassHeader,
    results::{
        FiledReport, IncomingReport, RoundResults, StudentReport, TeacherEntry,
        summary::{GroupResult, summarise},
    },
    settings::ClassSettings,
    students::invitation::Channel,
};
use crate::shared::storage::{Change, Stamp};

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub header: ClassHeader,
    pub round_results: [RoundResults; MAX_ROUNDS],
    pub clock: Clock,
    pub is_stored: bool,
}

#[derive(Clone, Debug)]
pub enum ClassEvent {
    /// Stores a class that has only been looked at.
    Keep,
    Rename(String),
    Edit(ClassEdit),
    Settings(ClassSettings),
    /// A round's sheets or link have gone to students.
    HandOut(usize),
    /// Sets the second round, unless that is out already.
    SecondRound(Arc<Exercise>, Remedy),
    GoLive(Channel),
    StopLive,
    Clock(ClockEvent),
    Receive(Vec<IncomingReport>),
    Enter {
        round: usize,
        group: usize,
        entry: TeacherEntry,
    },
    /// Counts this source's report for its seat.
    Pick {
        round: usize,
        source: String,
    },
}

impl Class {
    /// Nothing is stored until its first event.
    pub fn new(seating: Seating, class_list: &ClassList, stamp: Stamp) -> Self {
        let header = ClassHeader {
            id: class_list.free_id(stamp.random as u32),
            name: class_list.free_name(),
            created: stamp.time,
            seating: seating.into(),
            set_aside: Vec::new(),
            settings: ClassSettings::default(),
            channel: None,
            live_since: None,
            origin: None,
        };
        Self { header, round_results: Default::default(), clock: Clock::default(), is_stored: false }
    }

    pub fn results(&self, round: usize) -> Vec<GroupResult> {
        summarise(&self.header.seating, round, &self.round_results[round])
    }

    /// Whether a report could have come from one of this class's sheets.
    pub fn admits(&self, report: &StudentReport) -> bool {
        let Some(round) = self.header.seating.rounds.get(report.round) else { return false };
        let template = &round.exercise.template;
        report.group < round.setups.len()
            && report.seat < MAX_SEATS
            && report.choices.in_order().iter().flatten().all(|&option| option < template.options.len())
            && report.mentioned.iter().flatten().all(|&position| position < template.facts.len())
    }

    /// Returns what to store. Afterwards this may be a new class, with another id.
    pub fn apply(&mut self, event: ClassEvent, class_list: &ClassList, stamp: Stamp) -> Vec<Change> {
        let before = self.header.clone();
        let mut changes = Vec::new();
        match event {
            ClassEvent::Keep => {}
            ClassEvent::Rename(name) => self.header.name = name,
            ClassEvent::Edit(edit) => self.edit(edit, class_list, stamp),
            ClassEvent::Settings(settings) => self.header.settings = settings,
            ClassEvent::HandOut(round) => self.hand_out(round),
            ClassEvent::SecondRound(exercise, remedy) => self.set_second_round(exercise, remedy),
            ClassEvent::GoLive(new) => {
                let secret = before.channel.as_ref().map_or(new.secret, |old| old.secret);
                self.header.channel = Some(Channel { secret, ..new });
                self.header.live_since = Some(stamp.time);
            }
            ClassEvent::StopLive => self.header.live_since = None,
            ClassEvent::Clock(event) => {
                self.clock = self.clock.after(event, self.header.seating.rounds.len(), stamp.time);
                self.hand_out(self.clock.round);
                changes.push(self.store_clock());
            }
            ClassEvent::Receive(reports) => {
                for report in reports {
                    changes.extend(self.receive(report, stamp.time));
                }
            }
            ClassEvent::Enter { round, group, entry } => changes.extend(self.enter(round, group, entry)),
            ClassEvent::Pick { round, source } => changes.extend(self.pick(round, source)),
        }
        if self.header.id == before.id && self.header.seating != before.seating {
            self.header.keep_exercises_of(&before);
        }
        if !self.is_stored || self.header != before {
            self.is_stored = true;
            changes.push(self.header.store());
        }
        changes
    }

    fn hand_out(&mut self, round: usize) {
        if self.header.seating.rounds.get(round).is_some_and(|round| !round.is_out) {
            Arc::make_mut(&mut self.header.seating).rounds[round].is_out = true;
        }
    }

    fn set_second_round(&mut self, exercise: Arc<Exercise>, remedy: Remedy) {
        let seating = Arc::make_mut(&mut self.header.seating);
        if seating.rounds.get(1).is_none_or(|round| !round.is_out) {
            seating.rounds.truncate(1);
            seating.rounds.push(Round::new(exercise, &seating.groups, seating.groups.len().div_ceil(2), Some(remedy)));
        }
    }

    fn enter(&mut self, round: usize, group: usize, entry: TeacherEntry) -> Option<Change> {
        if round >= self.header.seating.rounds.len() {
            return None;
        }
        self.hand_out(round);
        self.round_results[round].entries.insert(group, entry);
        Some(self.store_entry(round, group))
    }

    fn receive(&mut self, IncomingReport { source, report, revision }: IncomingReport, now: f64) -> Option<Change> {
        if !self.admits(&report) {
            return None;
        }
        let round = report.round;
        let earlier = self.round_results[round].reports.get(&source);
        if earlier.is_some_and(|earlier| earlier.revision >= revision || earlier.report == report) {
            return None;
        }
        // A phone that moves to another seat is the later claim there.
        let is_same_seat = |filed: &&FiledReport| filed.report.seat_id() == report.seat_id();
        let arrived = earlier.filter(is_same_seat).map_or(now, |filed| filed.arrived);
        self.hand_out(round);
        self.round_results[round].reports.insert(source.clone(), FiledReport { report, revision, arrived });
        Some(self.store_report(round, &source))
    }

    fn pick(&mut self, round: usize, source: String) -> Option<Change> {
        let report = &self.round_results.get(round)?.reports.get(&source)?.report;
        let seat = report.seat_id();
        self.round_results[round].picks.insert(seat, source);
        Some(self.store_pick(round, seat))
    }

    fn edit(&mut self, edit: ClassEdit, class_list: &ClassList, stamp: Stamp) {
        let seating = self.header.seating.clone();
        let has_copy = class_list.has_copy(self.header.id, &seating.names());
        match edit.effect(&seating, has_copy) {
            EditEffect::Nothing => {}
            EditEffect::Amended(amended) => self.header.seating = amended.into(),
            EditEffect::NewClass => {
                let settings = self.header.settings.clone();
                *self = Class::new(edit.reseated(&seating, stamp), class_list, stamp);
                self.header.settings = settings;
            }
            EditEffect::Reseated => {
                // The first release's link has no names, so it still means this class.
                let only_names = matches!(&edit, ClassEdit::Names(names) if names.len() == seating.present());
                self.header.origin = self.header.origin.take().filter(|_| only_names);
                self.header.seating = edit.reseated(&seating, stamp).into();
            }
        }
    }
}
