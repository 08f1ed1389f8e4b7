//! A set of agents, and the places on the board where its facts show.

/// A set of agents, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Holders(u8);

impl Holders {
    pub const NOBODY: Self = Self(0);

    pub fn only(agent: usize) -> Self {
        Self(1 << agent)
    }

    pub fn everyone(agents: usize) -> Self {
        Self(((1_u16 << agents) - 1) as u8)
    }

    pub fn contains(self, agent: usize) -> bool {
        self.0 >> agent & 1 == 1
    }

    pub fn with(self, agent: usize) -> Self {
        Self(self.0 | 1 << agent)
    }

    pub fn without(self, agent: usize) -> Self {
        Self(self.0 & !(1 << agent))
    }

    pub fn toggled(self, agent: usize) -> Self {
        Self(self.0 ^ 1 << agent)
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn agents(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |&agent| self.contains(agent))
    }

    /// "[A1,A3]", or nothing for nobody.
    pub fn tag_text(self) -> String {
        let mut text = String::new();
        for agent in self.agents() {
            text += if text.is_empty() { "[A" } else { ",A" };
            text.push(char::from(b'1' + agent as u8));
        }
        if text.is_empty() { text } else { text + "]" }
    }

    /// The holders once there are `after` agents in place of `before`. A shared fact stays shared.
    pub fn resized(self, before: usize, after: usize) -> Self {
        let everyone = Self::everyone(after);
        if self == Self::everyone(before) { everyone } else { Self(self.0 & everyone.0) }
    }

    /// The places on the board where a fact with these holders shows.
    pub fn places(self, agents: usize) -> Vec<Place> {
        match self.count() {
            0 => vec![Place::Nobody],
            count if count == agents => vec![Place::Everyone],
            _ => self.agents().map(Place::Agent).collect(),
        }
    }

    /// The holders after the copy at `from` is dragged to `to`. Other copies stay where they are.
    pub fn dragged(self, from: Place, to: Place, agents: usize) -> Self {
        let others = match from {
            Place::Agent(agent) => self.without(agent),
            Place::Everyone | Place::Nobody => Self::NOBODY,
        };
        match to {
            Place::Everyone => Self::everyone(agents),
            Place::Agent(agent) => others.with(agent),
            Place::Nobody => others,
        }
    }
}

/// A region of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Everyone,
    Agent(usize),
    Nobody,
}

/// One copy of a fact, moved from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drag {
    pub fact: usize,
    pub from: Place,
    pub to: Place,
}
