//! The fewest drags that change the simulated decider's pick.
//!
//! Drags go to an agent or to Everyone, never to Nobody: the point is that ownership alone flips the result.

use crate::{
    choices,
    draws::Draws,
    holders::{Drag, Holders, Place},
    margin::Scores,
    pace::Pace,
    trial::{Case, Judgement, Meeting, Settings},
};

/// Each phase's cap on work, as layouts tried times facts. It covers every four drags of a standard template.
const WORK_CAP: usize = 150_000 * 12;
/// How many layouts the greedy phase carries from one drag to the next.
const BEAM_WIDTH: usize = 24;

choices! {
    /// An option leads when the simulated decider picks it alone.
    Goal in "goal" {
        /// The correct option is not among the picks.
        CorrectLoses = "wrong",
        /// A tie will do.
        CorrectLosesLead = "lose",
        CorrectLeads = "win",
        DecoyLeads = "decoy",
    }
}

/// How far a board is from a goal, in the units of [`Judgement::leanings`]. The nearer sorts first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    shortfall: i32,
    tie_break: i32,
}

impl Distance {
    fn is_there(self) -> bool {
        self.shortfall <= 0
    }
}

impl Goal {
    pub fn is_met(self, case: &Case, judgement: &Judgement) -> bool {
        self.distance(case, &judgement.leanings).is_there()
    }

    fn distance(self, case: &Case, leanings: &Scores) -> Distance {
        let correct = case.template.correct;
        let margin = case.margin(leanings);
        let (shortfall, tie_break) = match self {
            Goal::CorrectLoses => (1 + leanings.lead(correct), margin),
            Goal::CorrectLosesLead => (leanings.lead(correct), margin),
            Goal::CorrectLeads => (1 - leanings.lead(correct), -margin),
            Goal::DecoyLeads => (1 - leanings.lead(case.rival), margin),
        };
        Distance { shortfall, tie_break }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flip {
    /// Every way with fewer than `at_least` drags was tried, so a way of that length is the shortest.
    Found {
        drags: Vec<Drag>,
        at_least: usize,
    },
    /// Every layout that drags can reach was tried.
    Impossible,
    NotFound {
        at_least: usize,
    },
}

/// Where some drags take one fact.
struct Route {
    holders: Holders,
    drags: Vec<Drag>,
}

/// Some drags that the exhaustive phase has yet to add to.
struct PartialWay {
    holders: Vec<Holders>,
    drags: Vec<Drag>,
    /// The first fact that it may still move.
    next_fact: usize,
}

/// A layout that the greedy phase carries on to its next drag.
struct Candidate {
    distance: Distance,
    holders: Vec<Holders>,
    drags: Vec<Drag>,
}

pub struct Search<'a> {
    pub case: &'a Case,
    pub draws: &'a Draws,
    pub settings: Settings,
    pub goal: Goal,
    pub pace: &'a dyn Pace,
}

impl Search<'_> {
    /// Tries every way with one drag, then two, and so on while the cap allows; then goes on greedily.
    /// None without labels, or for a policy that needs a model.
    pub async fn run(&self, start: &[Holders]) -> Option<Flip> {
        let routes: Vec<Vec<Route>> = start.iter().enumerate().map(|(fact, &held)| self.routes(fact, held)).collect();
        let longest: usize = routes.iter().filter_map(|routes| Some(routes.last()?.drags.len())).sum();
        let mut allowance = WORK_CAP / start.len();
        for length in 0..=longest {
            let mut open = vec![PartialWay { holders: start.to_vec(), drags: Vec::new(), next_fact: 0 }];
            while let Some(PartialWay { mut holders, drags, next_fact }) = open.pop() {
                if length == 0 && self.distance(&holders)?.is_there() {
                    return Some(Flip::Found { drags, at_least: 0 });
                }
                for fact in next_fact..start.len() {
                    for route in routes[fact].iter().take_while(|route| drags.len() + route.drags.len() <= length) {
                        holders[fact] = route.holders;
                        let way = || [drags.as_slice(), &route.drags].concat();
                        if drags.len() + route.drags.len() < length {
                            open.push(PartialWay { holders: holders.clone(), drags: way(), next_fact: fact + 1 });
                        } else if self.distance(&holders)?.is_there() {
                            return Some(Flip::Found { drags: way(), at_least: length });
                        } else if allowance == 0 {
                            return self.greedy(start, length).await;
                        } else {
                            allowance -= 1;
                        }
                    }
                    holders[fact] = start[fact];
                    if start.len() > 32 || fact == next_fact {
                        self.pace.yield_now(0.8 * (1.0 - (allowance * start.len()) as f64 / WORK_CAP as f64)).await;
                    }
                }
            }
        }
        Some(Flip::Impossible)
    }

    /// Follows the most promising few layouts, one drag at a time, moving each fact at most once.
    async fn greedy(&self, start: &[Holders], at_least: usize) -> Option<Flip> {
        let agents = self.case.template.agents;
        let width = (WORK_CAP / (start.len().pow(3) * agents)).clamp(1, BEAM_WIDTH);
        let mut beam = vec![Candidate { distance: Distance::default(), holders: start.to_vec(), drags: Vec::new() }];
        let rounds = start.len().min(WORK_CAP * 4 / (start.len().pow(2) * agents)).max(1);
        for round in 0..rounds {
            for Candidate { holders, drags, .. } in std::mem::take(&mut beam) {
                for fact in (0..start.len()).filter(|&fact| holders[fact] == start[fact]) {
                    for (drag, moved) in single_drags(fact, start[fact], agents) {
                        let mut holders = holders.clone();
                        holders[fact] = moved;
                        let drags = [drags.as_slice(), &[drag]].concat();
                        let distance = self.distance(&holders)?;
                        if distance.is_there() {
                            return Some(Flip::Found { drags, at_least });
                        }
                        let rank = beam.partition_point(|other| other.distance <= distance);
                        if rank < width && beam.iter().all(|other| other.holders != holders) {
                            beam.insert(rank, Candidate { distance, holders, drags });
                            beam.truncate(width);
                        }
                    }
                    self.pace.yield_now(0.8 + 0.2 * round as f64 / rounds as f64).await;
                }
            }
        }
        Some(Flip::NotFound { at_least })
    }

    fn distance(&self, holders: &[Holders]) -> Option<Distance> {
        let meeting = Meeting::hold(self.case, self.draws, holders, self.settings.disclosure);
        let memory = meeting.remember(&self.settings).ok()?;
        Some(self.goal.distance(self.case, &meeting.leanings(&memory, &self.settings)?))
    }

    /// The shortest route to each set of holders that a fact can reach, shortest first.
    fn routes(&self, fact: usize, start: Holders) -> Vec<Route> {
        let mut routes = vec![Route { holders: start, drags: Vec::new() }];
        let mut visited = 0;
        while visited < routes.len() {
            for (drag, holders) in single_drags(fact, routes[visited].holders, self.case.template.agents) {
                if routes.iter().all(|route| route.holders != holders) {
                    routes.push(Route { holders, drags: [routes[visited].drags.as_slice(), &[drag]].concat() });
                }
            }
            visited += 1;
        }
        routes.split_off(1)
    }
}

/// Every drag of one fact, with the holders it leaves.
pub fn single_drags(fact: usize, holders: Holders, agents: usize) -> Vec<(Drag, Holders)> {
    let mut drags = Vec::new();
    for from in holders.places(agents) {
        for to in [Place::Everyone].into_iter().chain((0..agents).map(Place::Agent)).filter(|&to| to != from) {
            drags.push((Drag { fact, from, to }, holders.dragged(from, to, agents)));
        }
    }
    drags
}
