//! What a policy keeps, and the lines that a decider reads.

use crate::{
    choices,
    discussion::{Claim, Discussion},
    draws::{Draws, Stream, ascending},
    holders::Holders,
    label::Label,
    tokens::Basis,
};

choices! {
    /// What the decider is told of who said each line. It never changes which lines are kept.
    TagMode in "tags" {
        Shown = "shown",
        Hidden = "hidden",
        Shuffled = "shuffled",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    /// In the order of selection.
    pub kept: Vec<Claim>,
    /// None for a control.
    pub budget: Option<u32>,
    pub used: u32,
    /// What became of each claim of the discussion.
    fates: Vec<Fate>,
}

/// What became of a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    NotHeld,
    NotSaid,
    /// A control that takes no such facts never considered it.
    Excluded,
    /// When its turn came it cost more than the room left. Claims that go in together are priced as a whole.
    NoRoom {
        cost: u32,
        room: u32,
        paired: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub fact: usize,
    /// Nobody when tags are hidden.
    pub tags: Holders,
    pub cost: u32,
}

/// A memory being filled. It is all that a policy sees, and it has no answer key.
#[derive(Clone)]
pub struct Selection<'a> {
    pub discussion: &'a Discussion,
    pub draws: &'a Draws,
    pub labels: &'a [Label],
    pub options: usize,
    prices: Prices<'a>,
    memory: Memory,
}

#[derive(Clone, Copy)]
pub struct Prices<'a> {
    pub basis: Basis,
    pub text_tokens: &'a [u32],
}

impl Prices<'_> {
    fn of(self, fact: usize, tags: Holders) -> u32 {
        self.basis.line_cost(self.text_tokens[fact], tags.count())
    }

    fn line(self, fact: usize, tags: Holders) -> Line {
        Line { fact, tags, cost: self.of(fact, tags) }
    }
}

impl Selection<'_> {
    /// Keeps all of these claims if they fit, and otherwise none. Says whether it added them.
    pub fn offer(&mut self, positions: &[usize]) -> bool {
        self.offer_with(positions, &[])
    }

    /// The same for claims that may go in only with some others. If they do not fit, those others lose no turn.
    pub fn offer_with(&mut self, positions: &[usize], companions: &[usize]) -> bool {
        if positions.iter().any(|&position| self.memory.fates[position] != Fate::Excluded) {
            return false;
        }
        let all = || positions.iter().chain(companions).copied();
        let cost = all().map(|position| self.cost(position)).sum();
        let memory = &mut self.memory;
        let room = memory.budget.unwrap_or(u32::MAX) - memory.used;
        if cost > room {
            for &position in positions {
                memory.fates[position] = Fate::NoRoom { cost, room, paired: positions.len() + companions.len() > 1 };
            }
            return false;
        }
        for position in all() {
            memory.kept.push(self.discussion.claims[position]);
            memory.fates[position] = Fate::Kept;
        }
        memory.used += cost;
        true
    }

    pub fn cost(&self, position: usize) -> u32 {
        let claim = self.discussion.claims[position];
        self.prices.of(claim.fact, claim.contributors)
    }

    pub fn is_kept(&self, position: usize) -> bool {
        self.memory.fates[position] == Fate::Kept
    }

    /// Keeps the last statements that fit, as a framework's window does: a repeat takes room, and none is skipped.
    /// A claim before the window is priced with all that was said after it.
    pub fn keep_window(&mut self) {
        let Discussion { claims, statements } = self.discussion;
        let memory = &mut self.memory;
        let room = memory.budget.unwrap_or(u32::MAX);
        let mut cost = 0;
        let mut speakers = vec![Holders::NOBODY; claims.len()];
        let mut start = statements.len();
        for said in statements.iter().rev() {
            cost += self.prices.of(claims[said.claim].fact, Holders::only(said.agent));
            if cost <= room {
                start -= 1;
                speakers[said.claim] = speakers[said.claim].with(said.agent);
            } else if memory.fates[said.claim] == Fate::Excluded {
                memory.fates[said.claim] = Fate::NoRoom { cost, room, paired: false };
            }
        }
        for said in &statements[start..] {
            if memory.fates[said.claim] != Fate::Kept {
                memory.fates[said.claim] = Fate::Kept;
                let claim = Claim { contributors: speakers[said.claim], ..claims[said.claim] };
                memory.used += self.prices.of(claim.fact, claim.contributors);
                memory.kept.push(claim);
            }
        }
    }

    /// Puts what is kept in a seeded order.
    pub fn shuffle(&mut self) {
        let order = self.draws.order(Stream::Lines, self.memory.kept.len());
        self.memory.kept = order.into_iter().map(|line| self.memory.kept[line]).collect();
    }

    /// Offers every claim from the lowest rank up, ties by first appearance.
    pub fn offer_by(&mut self, rank: impl Fn(&Claim) -> u32) {
        for position in ascending(self.discussion.claims.iter().map(rank)) {
            self.offer(&[position]);
        }
    }

    /// Offers the wanted claims by first appearance.
    pub fn offer_where(&mut self, wanted: impl Fn(&Claim) -> bool) {
        for (position, claim) in self.discussion.claims.iter().enumerate() {
            if wanted(claim) {
                self.offer(&[position]);
            }
        }
    }
}

impl Memory {
    /// `select` is a policy's, and a control has no budget.
    pub fn select(
        select: fn(&mut Selection),
        discussion: &Discussion,
        draws: &Draws,
        labels: &[Label],
        options: usize,
        prices: Prices,
        budget: Option<u32>,
    ) -> Self {
        let memory = Memory {
            kept: Vec::with_capacity(discussion.claims.len()),
            budget,
            used: 0,
            fates: vec![Fate::Excluded; discussion.claims.len()],
        };
        let mut selection = Selection { discussion, draws, labels, options, prices, memory };
        select(&mut selection);
        selection.memory
    }

    pub fn fate(&self, fact: usize, holders: Holders, discussion: &Discussion) -> Fate {
        match discussion.claims.iter().position(|claim| claim.fact == fact) {
            Some(position) => self.fates[position],
            None if holders == Holders::NOBODY => Fate::NotHeld,
            None => Fate::NotSaid,
        }
    }

    /// One line for each kept claim.
    pub fn lines(&self, mode: TagMode, draws: &Draws, prices: Prices) -> Vec<Line> {
        let lines = self.kept.iter().map(|claim| prices.line(claim.fact, claim.contributors));
        retagged(lines.collect(), mode, draws)
    }
}

/// One line for each statement, repeats included.
pub fn transcript(discussion: &Discussion, mode: TagMode, draws: &Draws, prices: Prices) -> Vec<Line> {
    let statements = discussion.statements.iter();
    let lines = statements.map(|said| prices.line(discussion.claims[said.claim].fact, Holders::only(said.agent)));
    retagged(lines.collect(), mode, draws)
}

/// Lines that have their speakers' tags, as the decider sees them. Their costs stay the same.
fn retagged(mut lines: Vec<Line>, mode: TagMode, draws: &Draws) -> Vec<Line> {
    if mode != TagMode::Shown {
        let shown = shown_tags(lines.iter().map(|line| line.tags).collect(), mode, draws);
        for (line, tags) in lines.iter_mut().zip(shown) {
            line.tags = tags;
        }
    }
    lines
}

/// The tags that the decider sees on lines that these agents said.
pub fn shown_tags(speakers: Vec<Holders>, mode: TagMode, draws: &Draws) -> Vec<Holders> {
    match mode {
        TagMode::Shown => speakers,
        TagMode::Hidden => vec![Holders::NOBODY; speakers.len()],
        TagMode::Shuffled => draws.order(Stream::Tags, speakers.len()).into_iter().map(|line| speakers[line]).collect(),
    }
}
