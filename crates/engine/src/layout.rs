//! Who holds each fact.

use crate::{
    choice::Choice,
    choices,
    draws::{Draws, Stream},
    holders::Holders,
    label::Stance,
    template::{AGENTS, Role, Template},
};

choices! {
    Spread in "spread" {
        Private = "private",
        Shared = "shared",
    }
}

/// The groups of facts that a standard layout spreads, in the order of its three letters.
pub const GROUPS: [Role; 3] = [Role::Support, Role::Decoy, Role::Irrelevant];

/// A layout that any template can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Psp,
    Pss,
    Ppp,
    Pps,
    Ssp,
    Sss,
    Spp,
    Sps,
    /// The holders that the template's author gave.
    Given,
    /// Stands for [`Self::KeyFact`] with each agent in turn.
    Rotate,
    /// The template's usual layout, in which this agent alone holds the heaviest support fact.
    KeyFact(u8),
}

const KEY_FACT_IDS: [&str; *AGENTS.end()] = ["key1", "key2", "key3", "key4", "key5", "key6", "key7", "key8"];

impl Choice for Pattern {
    const ALL: &'static [Self] = &[
        Self::Psp,
        Self::Pss,
        Self::Ppp,
        Self::Pps,
        Self::Ssp,
        Self::Sss,
        Self::Spp,
        Self::Sps,
        Self::Given,
        Self::Rotate,
    ];
    const FAMILY: &'static str = "layout";

    fn id(self) -> &'static str {
        match self {
            Self::Psp => "psp",
            Self::Pss => "pss",
            Self::Ppp => "ppp",
            Self::Pps => "pps",
            Self::Ssp => "ssp",
            Self::Sss => "sss",
            Self::Spp => "spp",
            Self::Sps => "sps",
            Self::Given => "given",
            Self::Rotate => "rotate",
            Self::KeyFact(agent) => KEY_FACT_IDS[usize::from(agent)],
        }
    }

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().chain(Self::rotation(*AGENTS.end())).find(|pattern| pattern.id() == id)
    }
}

impl Pattern {
    pub fn standard() -> &'static [Pattern] {
        &Self::ALL[..8]
    }

    pub fn standard_and_given() -> &'static [Pattern] {
        &Self::ALL[..9]
    }

    pub fn rotation(agents: usize) -> impl Iterator<Item = Self> {
        (0..agents as u8).map(Self::KeyFact)
    }

    /// Its author's holders if it has any, and otherwise the classic hidden profile.
    pub fn usual(template: &Template) -> Self {
        if template.has_holders() { Self::Given } else { Self::Psp }
    }

    pub fn with_spreads(spreads: [Spread; 3]) -> Self {
        Self::standard().iter().copied().find(|pattern| pattern.spreads() == Some(spreads)).unwrap_or(Self::Psp)
    }

    /// How each of [`GROUPS`] is spread.
    pub fn spreads(self) -> Option<[Spread; 3]> {
        let letters = self.id().as_bytes();
        let spread = |group: usize| if letters[group] == b'p' { Spread::Private } else { Spread::Shared };
        Self::standard().contains(&self).then(|| [0, 1, 2].map(spread))
    }

    /// Each fact's holders.
    pub fn deal(self, template: &Template, draws: &Draws) -> Vec<Holders> {
        match self {
            Self::Rotate => with_key_fact(template, draws, 0),
            Self::KeyFact(agent) => with_key_fact(template, draws, agent.into()),
            _ => self.deal_groups(template, draws),
        }
    }

    /// Private facts go to each agent in turn, group after group, so that loads stay even.
    fn deal_groups(self, template: &Template, draws: &Draws) -> Vec<Holders> {
        let everyone = Holders::everyone(template.agents);
        let mut holders: Vec<Holders> = template.facts.iter().map(|fact| fact.holders.unwrap_or(everyone)).collect();
        let Some(spreads) = self.spreads() else { return holders };

        let seats = draws.order(Stream::DealAgents, template.agents);
        let mut dealt = 0;
        for (group, spread) in dealing_order(template, draws).into_iter().zip(spreads) {
            for fact in group {
                match spread {
                    Spread::Shared => holders[fact] = everyone,
                    Spread::Private => {
                        holders[fact] = Holders::only(seats[dealt % seats.len()]);
                        dealt += 1;
                    }
                }
            }
        }
        holders
    }
}

fn with_key_fact(template: &Template, draws: &Draws, agent: usize) -> Vec<Holders> {
    let mut holders = Pattern::usual(template).deal_groups(template, draws);
    if let Some(fact) = template.key_fact() {
        holders[fact] = Holders::only(agent % template.agents);
    }
    holders
}

/// Each group's facts, shuffled. In support, facts for the correct option alternate with those against the decoy.
fn dealing_order(template: &Template, draws: &Draws) -> [Vec<usize>; 3] {
    let roles = template.roles();
    let mut for_correct = Vec::new();
    let mut against_decoy = Vec::new();
    let mut decoys = Vec::new();
    let mut irrelevant = Vec::new();
    for fact in draws.order(Stream::DealFacts, roles.len()) {
        match roles[fact] {
            Role::Support if template.facts[fact].label.stance == Some(Stance::For) => for_correct.push(fact),
            Role::Support => against_decoy.push(fact),
            Role::Decoy => decoys.push(fact),
            Role::Irrelevant => irrelevant.push(fact),
            Role::Other | Role::Background | Role::Unlabelled => {}
        }
    }
    let mut support = Vec::new();
    for turn in 0..for_correct.len().max(against_decoy.len()) {
        support.extend(for_correct.get(turn));
        support.extend(against_decoy.get(turn));
    }
    [support, decoys, irrelevant]
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Pattern(Pattern),
    /// Each fact's holders, in fact order.
    Own(Vec<Holders>),
}

impl Layout {
    pub fn holders(&self, template: &Template, draws: &Draws) -> Vec<Holders> {
        match self {
            Layout::Pattern(pattern) => pattern.deal(template, draws),
            Layout::Own(holders) => holders.clone(),
        }
    }

    /// The standard layout that deals exactly these holders, if there is one.
    pub fn recognised(holders: Vec<Holders>, template: &Template, draws: &Draws) -> Self {
        let standard = Pattern::standard().iter().find(|pattern| pattern.deal(template, draws) == holders);
        standard.map_or(Layout::Own(holders), |&pattern| Layout::Pattern(pattern))
    }
}

/// How the facts of one role are spread, if they are all spread alike.
pub fn spread_of(role: Role, roles: &[Role], holders: &[Holders], agents: usize) -> Option<Spread> {
    let of_role = roles.iter().zip(holders).filter(|(other, _)| **other == role);
    let mut counts = of_role.map(|(_, holders)| holders.count());
    let first = counts.next()?;
    if counts.any(|count| count != first) {
        return None;
    }
    if first == 1 { Some(Spread::Private) } else { (first == agents).then_some(Spread::Shared) }
}
