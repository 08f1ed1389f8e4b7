//! Everything that a seed decides, drawn before any layout is known.
//!
//! Frozen: links rely on these exact values. Orders come from sorting raw draws, so they do not depend on how `rand`
//! shuffles, and a fact added at the end does not reorder the others.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use xxhash_rust::xxh64::xxh64;

use crate::template::Template;

/// Each purpose has its own stream of numbers, so that one never disturbs another.
#[derive(Clone, Copy)]
pub enum Stream {
    Speakers = 1,
    Speech = 2,
    Disclosure = 3,
    DealAgents = 4,
    DealFacts = 5,
    RandomPolicy = 6,
    Tags = 7,
    FactsForModel = 8,
    Landscape = 9,
    Students = 10,
    Lines = 11,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draws {
    root: u64,
    /// The agents in speaking order.
    pub speakers: Vec<usize>,
    /// For each agent, every fact in the order that the agent would state it.
    pub speech: Vec<Vec<usize>>,
    /// For each agent and fact, a number below 100. The fact is stated when disclosure is above it.
    pub reluctance: Vec<Vec<u8>>,
    /// Every fact, in the order of the random policy.
    pub random_order: Vec<usize>,
}

impl Draws {
    pub fn new(template: &Template, seed: u32) -> Self {
        let root = xxh64(template.id.as_bytes(), u64::from(seed));
        let agents = template.agents;
        let facts = template.facts.len();
        let reluctance = |agent: usize| {
            let mut numbers = stream(root, Stream::Disclosure, agent);
            (0..facts).map(|_| below(&mut numbers, 100) as u8).collect()
        };
        Self {
            root,
            speakers: shuffled(stream(root, Stream::Speakers, 0), agents),
            speech: (0..agents).map(|agent| shuffled(stream(root, Stream::Speech, agent), facts)).collect(),
            reluctance: (0..agents).map(reluctance).collect(),
            random_order: shuffled(stream(root, Stream::RandomPolicy, 0), facts),
        }
    }

    /// The numbers below `count` in a seeded order.
    pub fn order(&self, purpose: Stream, count: usize) -> Vec<usize> {
        shuffled(self.numbers(purpose), count)
    }

    pub fn numbers(&self, purpose: Stream) -> Xoshiro256PlusPlus {
        stream(self.root, purpose, 0)
    }
}

/// A number below `limit`, the same on every platform.
pub fn below(numbers: &mut Xoshiro256PlusPlus, limit: usize) -> usize {
    ((u64::from(numbers.next_u32()) * limit as u64) >> 32) as usize
}

/// The positions of `keys` from the smallest key up, with ties in their first order.
pub fn ascending(keys: impl Iterator<Item = u32>) -> Vec<usize> {
    let mut packed: Vec<u64> =
        keys.zip(0..).map(|(key, position): (u32, u64)| u64::from(key) << 32 | position).collect();
    packed.sort_unstable();
    packed.into_iter().map(|entry| entry as u32 as usize).collect()
}

fn stream(root: u64, purpose: Stream, agent: usize) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(xxh64(&[purpose as u8, agent as u8], root))
}

fn shuffled(mut numbers: Xoshiro256PlusPlus, count: usize) -> Vec<usize> {
    ascending((0..count).map(|_| numbers.next_u32()))
}
