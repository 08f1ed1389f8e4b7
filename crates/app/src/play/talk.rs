//! The scripted discussion, played one statement at a time.

use engine::Discussion;

/// Long enough to read a fact that is new, and short enough not to bore with one that is not.
const NEW_MILLISECONDS: f64 = 1900.0;
const REPEAT_MILLISECONDS: f64 = 800.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    /// The statements made so far, from 1.
    pub heard: usize,
    pub is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utterance {
    pub agent: usize,
    pub fact: usize,
    pub is_repeat: bool,
}

impl Playback {
    /// None if nobody says anything.
    pub fn start(discussion: &Discussion) -> Option<Self> {
        Self { heard: 0, is_paused: false }.next(discussion)
    }

    /// None once all has been said.
    pub fn next(self, discussion: &Discussion) -> Option<Self> {
        (self.heard < discussion.statements.len()).then_some(Self { heard: self.heard + 1, ..self })
    }

    pub fn utterance(self, discussion: &Discussion) -> Option<Utterance> {
        let (last, earlier) = discussion.statements.get(..self.heard)?.split_last()?;
        let is_repeat = earlier.iter().any(|said| said.claim == last.claim);
        Some(Utterance { agent: last.agent, fact: discussion.claims[last.claim].fact, is_repeat })
    }
}

impl Utterance {
    pub fn milliseconds(self) -> f64 {
        if self.is_repeat { REPEAT_MILLISECONDS } else { NEW_MILLISECONDS }
    }
}
