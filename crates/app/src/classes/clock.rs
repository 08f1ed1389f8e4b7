//! Where a class is: its round, its part of that round, and the timer.

use engine::{Choice, choices};
use serde::{Deserialize, Serialize};

use super::timer::{TimedPhase, Timer};
use crate::t;

const WARNING_SECONDS: f64 = 120.0;
/// A phase that was left longer ago than this was only tried out, and starts afresh.
const RESUME_MILLISECONDS: f64 = 15.0 * 60_000.0;

choices! {
    #[derive(Default, PartialOrd, Ord, Serialize, Deserialize)]
    #[serde(rename_all = "kebab-case")]
    Moment in "moment" {
        #[default]
        Join = "join",
        Read = "read",
        Discuss = "discuss",
        Vote = "vote",
        Collect = "collect",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    pub round: usize,
    pub moment: Moment,
    /// It means nothing in a moment that is not timed.
    pub timer: Timer,
    /// For each timed phase, how it was last left, so that a mistaken press costs no timer.
    #[serde(default, skip_serializing_if = "has_no_exit")]
    pub exits: Exits,
}

type Exits = [Option<Exit>; TimedPhase::ALL.len()];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exit {
    seconds_left: f64,
    time: f64,
}

fn has_no_exit(exits: &Exits) -> bool {
    exits.iter().all(Option::is_none)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClockEvent {
    /// Goes to the start of a round, unless the class is in it already.
    Round(usize),
    /// Starts or resumes a moment's timer, unless the class is there already.
    Go(Moment),
    Toggle,
    Extend(f64),
}

impl Moment {
    pub fn phase(self) -> Option<TimedPhase> {
        TimedPhase::from_id(self.id())
    }

    pub fn step(self, by: isize) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(by).min(Self::ALL.len() - 1)]
    }
}

impl Clock {
    pub fn after(self, event: ClockEvent, rounds: usize, now: f64) -> Self {
        match event {
            ClockEvent::Round(round) if round != self.round && round < rounds => Self { round, ..Self::default() },
            ClockEvent::Go(moment) if moment != self.moment => self.moved_to(moment, now),
            ClockEvent::Toggle => Self { timer: self.timer.toggled(now), ..self },
            ClockEvent::Extend(seconds) => Self { timer: self.timer.extended(seconds, now), ..self },
            ClockEvent::Round(_) | ClockEvent::Go(_) => self,
        }
    }

    fn moved_to(mut self, moment: Moment, now: f64) -> Self {
        if let Some(phase) = self.moment.phase() {
            self.exits[phase as usize] = Some(Exit { seconds_left: self.timer.left(now), time: now });
        }
        let running = |phase: TimedPhase| {
            let exit = self.exits[phase as usize].filter(|exit| now - exit.time < RESUME_MILLISECONDS);
            let fresh = Timer::at(phase);
            Timer { seconds: exit.map_or(fresh.seconds, |exit| exit.seconds_left), ..fresh }.toggled(now)
        };
        Self { moment, timer: moment.phase().map_or_else(Timer::default, running), ..self }
    }

    /// Such as "4:05", in a moment that is timed.
    pub fn face(self, now: f64) -> Option<String> {
        let left = self.timer.left(now).ceil() as usize;
        self.moment.phase().map(|_| format!("{}:{:02}", left / 60, left % 60))
    }

    pub fn remark(self, now: f64) -> Option<String> {
        match (self.moment.phase()?, self.timer.left(now)) {
            (_, ..=0.0) => Some(t!("projector.time-up")),
            (TimedPhase::Discuss, ..=WARNING_SECONDS) => Some(t!("projector.warning")),
            _ => None,
        }
    }
}
