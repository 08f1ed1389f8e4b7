//! A class without its results.

use std::sync::Arc;

use super::{
    exercises::{Exercise, Twist},
    groups::Seating,
    live::is_still_live,
    settings::{ClassSettings, Way},
    students::invitation::Channel,
};

/// All of a class but its results and its clock, which are stored apart so that two windows never write over each other.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassHeader {
    pub id: u32,
    pub name: String,
    pub created: f64,
    pub seating: Arc<Seating>,
    /// The teacher's own exercises that it has had, and no longer uses. Oldest first.
    pub set_aside: Vec<Arc<Exercise>>,
    pub settings: ClassSettings,
    /// Kept when it stops, so that links which are out work again.
    pub channel: Option<Channel>,
    pub live_since: Option<f64>,
    /// The key of the first release's link that opens it.
    pub origin: Option<String>,
}

impl ClassHeader {
    pub fn live_channel(&self, now: f64) -> Option<&Channel> {
        self.channel.as_ref().filter(|_| self.live_since.is_some_and(|since| is_still_live(since, now)))
    }

    /// Whether a link that is made now would bring answers back by the chosen way.
    pub fn is_ready(&self, now: f64) -> bool {
        match self.settings.way {
            Way::Hands | Way::Chat => true,
            Way::Form => self.settings.form_link().is_some(),
            Way::Live => self.live_channel(now).is_some(),
        }
    }

    /// Those in use come last.
    pub fn own_exercises(&self) -> impl DoubleEndedIterator<Item = &Arc<Exercise>> {
        let in_use = self.seating.rounds.iter().map(|round| &round.exercise);
        self.set_aside.iter().chain(in_use).filter(|exercise| exercise.case.is_none())
    }

    pub fn set_twists(&mut self, round: usize, twists: Vec<Twist>) {
        if let Some(round) = Arc::make_mut(&mut self.seating).rounds.get_mut(round) {
            Arc::make_mut(&mut round.exercise).twists = twists;
        }
    }

    pub(crate) fn keep_exercises_of(&mut self, before: &Self) {
        let is_unused = |own: &&Arc<Exercise>| self.seating.rounds.iter().all(|round| round.exercise != **own);
        self.set_aside = before.own_exercises().filter(is_unused).cloned().collect();
    }
}
