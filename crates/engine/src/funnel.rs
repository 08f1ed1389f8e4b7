//! Where evidence is lost: each fact followed from held, to said, to kept.

use crate::{choices, holders::Holders, memory::Memory, trial::Meeting};

choices! {
    Stage in "funnel" {
        Held = "held",
        Said = "said",
        Kept = "kept",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    pub holders: Holders,
    pub said_by: Holders,
    /// None where there is no memory to look in, or no telling what it holds.
    pub kept: Option<bool>,
}

impl Trail {
    pub fn reaches(self, stage: Stage) -> Option<bool> {
        match stage {
            Stage::Held => Some(self.holders != Holders::NOBODY),
            Stage::Said => Some(self.said_by != Holders::NOBODY),
            Stage::Kept => self.kept,
        }
    }
}

/// A trail for each fact of a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Funnel(pub Vec<Trail>);

impl Funnel {
    pub fn scripted(meeting: &Meeting, memory: Option<&Memory>) -> Self {
        let trail = |(fact, &holders): (usize, &Holders)| {
            let claim = meeting.discussion.claims.iter().find(|claim| claim.fact == fact);
            let kept = memory.map(|memory| memory.kept.iter().any(|claim| claim.fact == fact));
            Trail { holders, said_by: claim.map_or(Holders::NOBODY, |claim| claim.contributors), kept }
        };
        Self(meeting.holders.iter().enumerate().map(trail).collect())
    }

    pub fn facts_at(&self, stage: Stage) -> Option<Vec<usize>> {
        let mut facts = Vec::new();
        for (fact, trail) in self.0.iter().enumerate() {
            if trail.reaches(stage)? {
                facts.push(fact);
            }
        }
        Some(facts)
    }
}
