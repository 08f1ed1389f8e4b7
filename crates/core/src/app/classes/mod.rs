//! A teacher's class. It has an id for life, and changes only by a [`ClassEvent`].
//!
//! An edit that would cost it a roster, a seating that students have, or a result, makes a new class instead.

pub mod broker;
pub mod clock;
pub mod codes;
mod edit;
pub mod inviting;
pub mod key;
pub mod line;
pub mod place;
pub mod register;
pub mod reveal;
mod stored;
pub mod turnout;

use std::sync::Arc;

use clock::{Clock, ClockEvent};
pub use edit::Edit;
use register::Register;
pub use stored::{PREFIX, results_prefix, without_login};

use super::{Stamp, store::Change};
use crate::{
    classroom::{
        cohort::{Cohort, MAX_SEATS},
        exercise::Exercise,
        returns::{Filed, Report, Returns, TeacherEntry},
        round::{MAX_ROUNDS, Remedy, Round},
        summary::{GroupResult, summarise},
    },
    formats::invitation::Channel,
};

/// A class that was left live does not call its broker when it is looked at another day.
const LIVE_MILLISECONDS: f64 = 12.0 * 3_600_000.0;

/// All of a class but its results and its clock, which are stored apart so that two windows never write over each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub id: u32,
    pub name: String,
    pub created: f64,
    pub cohort: Arc<Cohort>,
    /// The teacher's own exercises that it has had, and no longer uses. Oldest first.
    pub set_aside: Vec<Arc<Exercise>>,
    pub hides_facts: bool,
    /// Kept when it stops, so that links which are out work again.
    pub channel: Option<Channel>,
    pub live_since: Option<f64>,
    /// The key of the first release's link that opens it.
    pub origin: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub header: Header,
    pub returns: [Returns; MAX_ROUNDS],
    pub clock: Clock,
    pub is_stored: bool,
}

#[derive(Clone, Debug)]
pub enum ClassEvent {
    /// Stores a class that has only been looked at.
    Keep,
    Rename(String),
    Edit(Edit),
    HideFacts(bool),
    /// A round's sheets or link have gone to students.
    HandOut(usize),
    /// Sets the second round, unless that is out already.
    SecondRound(Arc<Exercise>, Remedy),
    GoLive(Channel),
    StopLive,
    Clock(ClockEvent),
    /// Each with its source, and its revision if that is a phone.
    Receive(Vec<(String, Report, Option<u32>)>),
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

impl Header {
    pub fn live_channel(&self, now: f64) -> Option<&Channel> {
        self.channel.as_ref().filter(|_| self.live_since.is_some_and(|since| now - since < LIVE_MILLISECONDS))
    }

    /// Those in use come last.
    pub fn own_exercises(&self) -> impl DoubleEndedIterator<Item = &Arc<Exercise>> {
        let in_use = self.cohort.rounds.iter().map(|round| &round.exercise);
        self.set_aside.iter().chain(in_use).filter(|exercise| exercise.case.is_none())
    }

    fn keep_exercises_of(&mut self, before: &Self) {
        let is_unused = |own: &&Arc<Exercise>| self.cohort.rounds.iter().all(|round| round.exercise != **own);
        self.set_aside = before.own_exercises().filter(is_unused).cloned().collect();
    }
}

impl Class {
    /// Nothing is stored until its first event.
    pub fn new(cohort: Cohort, register: &Register, stamp: Stamp) -> Self {
        let header = Header {
            id: register.free_id(stamp.random as u32),
            name: register.free_name(),
            created: stamp.time,
            cohort: cohort.into(),
            set_aside: Vec::new(),
            hides_facts: false,
            channel: None,
            live_since: None,
            origin: None,
        };
        Self { header, returns: Default::default(), clock: Clock::default(), is_stored: false }
    }

    pub fn results(&self, round: usize) -> Vec<GroupResult> {
        summarise(&self.header.cohort, round, &self.returns[round])
    }

    /// Whether a report could have come from one of this class's sheets.
    pub fn admits(&self, report: &Report) -> bool {
        let Some(round) = self.header.cohort.rounds.get(report.round) else { return false };
        let template = &round.exercise.template;
        report.group < round.tables.len()
            && report.seat < MAX_SEATS
            && report.choices.iter().flatten().all(|&option| option < template.options.len())
            && report.mentioned.iter().flatten().all(|&place| place < template.facts.len())
    }

    /// Returns what to store. Afterwards this may be a new class, with another id.
    pub fn apply(&mut self, event: ClassEvent, register: &Register, stamp: Stamp) -> Vec<Change> {
        let (before, mut changes) = (self.header.clone(), Vec::new());
        match event {
            ClassEvent::Keep => {}
            ClassEvent::Rename(name) => self.header.name = name,
            ClassEvent::Edit(edit) => self.edit(edit, register, stamp),
            ClassEvent::HideFacts(hides) => self.header.hides_facts = hides,
            ClassEvent::HandOut(round) => self.hand_out(round),
            ClassEvent::SecondRound(exercise, remedy) => self.set_second_round(exercise, remedy),
            ClassEvent::GoLive(new) => {
                let secret = before.channel.as_ref().map_or(new.secret, |old| old.secret);
                (self.header.channel, self.header.live_since) = (Some(Channel { secret, ..new }), Some(stamp.time));
            }
            ClassEvent::StopLive => self.header.live_since = None,
            ClassEvent::Clock(event) => {
                self.clock = self.clock.after(event, self.header.cohort.rounds.len(), stamp.time);
                self.hand_out(self.clock.round);
                changes.push(self.store_clock());
            }
            ClassEvent::Receive(reports) => {
                changes.extend(reports.into_iter().filter_map(|report| self.receive(report, stamp.time)))
            }
            ClassEvent::Enter { round, group, entry } if round < before.cohort.rounds.len() => {
                self.hand_out(round);
                self.returns[round].entries.insert(group, entry);
                changes.push(self.store_entry(round, group));
            }
            ClassEvent::Enter { .. } => {}
            ClassEvent::Pick { round, source } => changes.extend(self.pick(round, source)),
        }
        if self.header.id == before.id && self.header.cohort != before.cohort {
            self.header.keep_exercises_of(&before);
        }
        if !std::mem::replace(&mut self.is_stored, true) || self.header != before {
            changes.push(self.header.store());
        }
        changes
    }

    fn hand_out(&mut self, round: usize) {
        if self.header.cohort.rounds.get(round).is_some_and(|round| !round.is_out) {
            Arc::make_mut(&mut self.header.cohort).rounds[round].is_out = true;
        }
    }

    fn set_second_round(&mut self, exercise: Arc<Exercise>, remedy: Remedy) {
        let cohort = Arc::make_mut(&mut self.header.cohort);
        if cohort.rounds.get(1).is_none_or(|round| !round.is_out) {
            cohort.rounds.truncate(1);
            cohort.rounds.push(Round::new(exercise, &cohort.groups, cohort.groups.len().div_ceil(2), Some(remedy)));
        }
    }

    fn receive(&mut self, (source, report, revision): (String, Report, Option<u32>), now: f64) -> Option<Change> {
        let round = self.admits(&report).then_some(report.round)?;
        let earlier = self.returns[round].reports.get(&source);
        if earlier.is_some_and(|earlier| earlier.revision >= revision || earlier.report == report) {
            return None;
        }
        // A phone that moves to another seat is the later claim there.
        let is_same_seat = |filed: &&Filed| (filed.report.group, filed.report.seat) == (report.group, report.seat);
        let arrived = earlier.filter(is_same_seat).map_or(now, |filed| filed.arrived);
        self.hand_out(round);
        self.returns[round].reports.insert(source.clone(), Filed { report, revision, arrived });
        Some(self.store_report(round, &source))
    }

    fn pick(&mut self, round: usize, source: String) -> Option<Change> {
        let report = &self.returns.get(round)?.reports.get(&source)?.report;
        let seat = (report.group, report.seat);
        self.returns[round].picks.insert(seat, source);
        Some(self.store_pick(round, seat))
    }
}
