//! The scripted discussion: each speaker in turn states the facts it holds.

use crate::{draws::Draws, holders::Holders};

/// A fact that was stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub fact: usize,
    /// Who stated it.
    pub contributors: Holders,
    /// Who held it. Only the private-only and shared-only controls may look at this.
    pub holders: Holders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub agent: usize,
    /// A position in [`Discussion::claims`].
    pub claim: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discussion {
    /// In order of first appearance.
    pub claims: Vec<Claim>,
    /// In the order spoken.
    pub statements: Vec<Statement>,
}

impl Discussion {
    /// `disclosure` is the percentage chance that a holder states a fact.
    pub fn scripted(holders: &[Holders], draws: &Draws, disclosure: u8) -> Self {
        let mut claims: Vec<Claim> = Vec::with_capacity(holders.len());
        let mut statements = Vec::with_capacity(holders.len() * draws.speakers.len());
        let mut claim_of = vec![usize::MAX; holders.len()];
        for &agent in &draws.speakers {
            let reluctance = draws.reluctance[agent].as_slice();
            for &fact in &draws.speech[agent] {
                let held_by = holders[fact];
                if !held_by.contains(agent) || reluctance[fact] >= disclosure {
                    continue;
                }
                let claim = &mut claim_of[fact];
                if *claim == usize::MAX {
                    *claim = claims.len();
                    claims.push(Claim { fact, contributors: Holders::NOBODY, holders: held_by });
                }
                let contributors = &mut claims[*claim].contributors;
                *contributors = contributors.with(agent);
                statements.push(Statement { agent, claim: *claim });
            }
        }
        Self { claims, statements }
    }

    /// The facts that one agent stated, in its order.
    pub fn said_by(&self, agent: usize) -> Vec<usize> {
        let own = self.statements.iter().filter(|statement| statement.agent == agent);
        own.map(|statement| self.claims[statement.claim].fact).collect()
    }
}
