//! A teacher's class. It has an id for life, and changes only by a [`ClassEvent`].
//!
//! An edit that would cost it a roster, a seating that students have, or a result, makes a new class instead.

mod records;
mod rehearsal;
mod returns;

use std::sync::Arc;

use super::{
    class_list::ClassList,
    clock::{Clock, ClockEvent},
    edit::{ClassEdit, EditEffect},
    exercises::{Exercise, Twist},
    groups::{MAX_ROUNDS, Remedy, Round, Seating},
    header::ClassHeader,
    results::{HandQuestion, IncomingReport, RoundResults, TeacherEntry},
    settings::{ClassSettings, Way},
    students::invitation::Channel,
};
use crate::shared::storage::{Change, Stamp};

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub header: ClassHeader,
    pub round_results: [RoundResults; MAX_ROUNDS],
    pub clock: Clock,
    pub is_stored: bool,
    /// Its students are simulated, and it is never stored.
    pub is_rehearsal: bool,
    /// Its name before the one that has just been typed, which may turn out to be meant for a new class.
    pub former_name: Option<String>,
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
    CountHands {
        round: usize,
        question: HandQuestion,
        option: usize,
        count: usize,
    },
    /// Takes a report out of the results, or puts it back.
    SetRemoved {
        round: usize,
        source: String,
        is_removed: bool,
    },
    /// No student is given them, so they may change at any time.
    Twists {
        round: usize,
        twists: Vec<Twist>,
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
            settings: ClassSettings { way: Way::Hands, ..ClassSettings::default() },
            channel: None,
            live_since: None,
            origin: None,
        };
        Self::without_results(header)
    }

    fn without_results(header: ClassHeader) -> Self {
        Self {
            header,
            round_results: Default::default(),
            clock: Clock::default(),
            is_stored: false,
            is_rehearsal: false,
            former_name: None,
        }
    }

    /// What is kept of this class if the next edit starts a new one. A name typed just before goes to the new one,
    /// unless it was this class's first.
    pub fn header_if_left(&self, class_list: &ClassList) -> ClassHeader {
        let was_settled = |name: &String| self.header.seating.is_out() || !class_list.is_default_name(name);
        let name = self.former_name.clone().filter(was_settled).unwrap_or_else(|| self.header.name.clone());
        ClassHeader { name, ..self.header.clone() }
    }

    /// Returns what to store. Afterwards this may be a new class, with another id.
    pub fn apply(&mut self, event: ClassEvent, class_list: &ClassList, stamp: Stamp) -> Vec<Change> {
        let before = self.header.clone();
        let is_renaming = matches!(event, ClassEvent::Rename(_));
        let may_drop_exercise = matches!(event, ClassEvent::Edit(_) | ClassEvent::SecondRound(..));
        let mut changes = Vec::new();
        match event {
            ClassEvent::Keep => {}
            ClassEvent::Rename(name) => self.header.name = name,
            ClassEvent::Edit(edit) => changes.extend(self.edit(edit, class_list, stamp)),
            ClassEvent::Settings(settings) => {
                self.header.live_since.take_if(|_| settings.way != Way::Live);
                self.header.settings = settings;
            }
            ClassEvent::HandOut(round) => self.hand_out(round),
            ClassEvent::SecondRound(exercise, remedy) => self.set_second_round(exercise, remedy),
            ClassEvent::GoLive(new) => {
                let secret = before.channel.as_ref().map_or(new.secret, |old| old.secret);
                self.header.channel = Some(Channel { secret, ..new });
                self.header.live_since = Some(stamp.time);
                self.header.settings.way = Way::Live;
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
            ClassEvent::CountHands { round, question, option, count } => {
                changes.extend(self.count_hands(round, question, option, count))
            }
            ClassEvent::SetRemoved { round, source, is_removed } => {
                changes.extend(self.set_removed(round, &source, is_removed))
            }
            ClassEvent::Twists { round, twists } => self.header.set_twists(round, twists),
        }
        self.former_name = is_renaming.then(|| self.former_name.take().unwrap_or_else(|| before.name.clone()));
        if may_drop_exercise && self.header.id == before.id && self.header.seating != before.seating {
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

    /// Returns what to store for a class that is left behind.
    fn edit(&mut self, edit: ClassEdit, class_list: &ClassList, stamp: Stamp) -> Option<Change> {
        let seating = self.header.seating.clone();
        let has_copy = class_list.has_copy(self.header.id, &seating.names());
        match edit.effect(&seating, has_copy) {
            EditEffect::Nothing => {}
            EditEffect::Amended(amended) => self.header.seating = amended.into(),
            EditEffect::NewClass => {
                let left = self.header_if_left(class_list);
                let ClassHeader { name, settings, .. } = self.header.clone();
                *self = Class::new(edit.reseated(&seating, stamp), class_list, stamp);
                self.header.settings = settings;
                if name != left.name {
                    self.header.name = name;
                    return Some(left.store());
                }
            }
            EditEffect::Reseated => {
                // The first release's link has no names, so it still means this class.
                let only_names = matches!(&edit, ClassEdit::Names(names) if names.len() == seating.present());
                self.header.origin = self.header.origin.take().filter(|_| only_names);
                self.header.seating = edit.reseated(&seating, stamp).into();
            }
        }
        None
    }
}
