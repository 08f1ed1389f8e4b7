//! What happens in the room: the timer, and the votes and mentions that the teacher enters.

use super::groups::{Class, Deal, Seating};
use crate::choices;

choices! {
    #[derive(Default)]
    Phase in "phase" {
        #[default]
        Read = "read",
        Discuss = "discuss",
        Vote = "vote",
    }
}

impl Phase {
    pub fn minutes(self) -> u32 {
        match self {
            Phase::Read => 5,
            Phase::Discuss => 10,
            Phase::Vote => 4,
        }
    }
}

/// It goes by the wall clock, so that it runs on through a reload.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timer {
    pub phase: Phase,
    /// The time left when it was last started or stopped.
    pub seconds: f64,
    /// Milliseconds since 1970, while it runs.
    pub started: Option<f64>,
}

impl Timer {
    pub fn at(phase: Phase) -> Self {
        Self { phase, seconds: f64::from(phase.minutes() * 60), started: None }
    }

    pub fn left(self, now: f64) -> f64 {
        (self.seconds - self.started.map_or(0.0, |started| (now - started).max(0.0) / 1000.0)).max(0.0)
    }

    pub fn toggled(self, now: f64) -> Self {
        Self { seconds: self.left(now), started: self.started.is_none().then_some(now), ..self }
    }

    pub fn extended(self, seconds: f64, now: f64) -> Self {
        Self { seconds: (self.left(now) + seconds).max(0.0), started: self.started.map(|_| now), ..self }
    }
}

impl Default for Timer {
    fn default() -> Self {
        Self::at(Phase::default())
    }
}

/// Everything about a class that is not in its link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    pub names: Vec<String>,
    /// By group. It may be shorter than the list of groups.
    pub tallies: Vec<Tally>,
    pub timer: Timer,
    /// How many steps of the debrief have been shown.
    pub revealed: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The votes for each option, before the discussion and after.
    pub votes: [Vec<usize>; 2],
    pub decision: Option<usize>,
    pub mentioned: Vec<usize>,
}

/// So many out of so many.
pub type Count = [usize; 2];

/// One condition's tallies added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Correct votes before, correct group decisions, and correct votes after.
    pub correct: [Count; 3],
    /// Shared facts mentioned and private ones, in the groups that have any ticked.
    pub mentions: [Count; 2],
}

impl Tally {
    /// The shared facts that were mentioned, and the others.
    pub fn mentions(&self, deal: &Deal) -> [Count; 2] {
        let mut counts = [[0; 2]; 2];
        for fact in 0..deal.holders.len() {
            add(&mut counts[usize::from(!deal.is_shared(fact))], [usize::from(self.mentioned.contains(&fact)), 1]);
        }
        counts
    }
}

impl Notes {
    pub fn tally(&self, group: usize) -> Tally {
        self.tallies.get(group).cloned().unwrap_or_default()
    }

    pub fn tally_mut(&mut self, group: usize) -> &mut Tally {
        self.tallies.resize(self.tallies.len().max(group + 1), Tally::default());
        &mut self.tallies[group]
    }

    pub fn totals(&self, class: &Class, seating: &Seating, of_controls: bool) -> Totals {
        let (mut totals, correct) = (Totals::default(), class.template.correct);
        let votes = |votes: &[usize]| {
            [votes.get(correct).copied().unwrap_or(0), votes.iter().fold(0, |sum, &count| count.saturating_add(sum))]
        };
        for (tally, group) in
            self.tallies.iter().zip(&seating.groups).filter(|(_, group)| group.is_control == of_controls)
        {
            let decision = [usize::from(tally.decision == Some(correct)), usize::from(tally.decision.is_some())];
            totals
                .correct
                .iter_mut()
                .zip([votes(&tally.votes[0]), decision, votes(&tally.votes[1])])
                .for_each(|(total, count)| add(total, count));
            if !tally.mentioned.is_empty() {
                totals
                    .mentions
                    .iter_mut()
                    .zip(tally.mentions(&seating.deals[group.deal]))
                    .for_each(|(total, count)| add(total, count));
            }
        }
        totals
    }
}

fn add(total: &mut Count, count: Count) {
    *total = [total[0].saturating_add(count[0]), total[1].saturating_add(count[1])];
}

/// Names as they are pasted: one on each line, or all on one line with commas or semicolons between.
pub fn names(pasted: &str) -> Vec<String> {
    let separators: &[char] = if pasted.trim().contains('\n') { &['\n'] } else { &[',', ';', '\t'] };
    pasted.split(separators).map(|name| name.trim().replace('\t', " ")).filter(|name| !name.is_empty()).collect()
}
