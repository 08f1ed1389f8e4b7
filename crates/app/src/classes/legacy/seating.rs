//! How the first release seated a class and dealt its facts. Printed links depend on it.

use std::{ops::RangeInclusive, sync::Arc};

use engine::{
    Holders, Layout, Template,
    draws::{Draws, Stream},
};

pub(crate) const GROUP_SIZES: RangeInclusive<usize> = 3..=6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassDesign {
    pub template: Arc<Template>,
    pub layout: Layout,
    pub students: usize,
    /// The number of roles that a group should have.
    pub size: usize,
    /// How many groups get every fact.
    pub controls: usize,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FirstSeating {
    pub groups: Vec<FirstGroup>,
    /// One for each number of roles that occurs.
    pub deals: Vec<Deal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FirstGroup {
    /// By seat, each student's position in the class list. Seats past the last role double up on the first roles.
    pub students: Vec<usize>,
    /// A position in [`FirstSeating::deals`].
    pub deal: usize,
    pub is_control: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub roles: usize,
    pub holders: Vec<Holders>,
}

impl ClassDesign {
    pub fn seating(&self) -> FirstSeating {
        let count = (self.students / self.size).max(self.students.div_ceil(*GROUP_SIZES.end()));
        let shuffled = Draws::new(&self.template, self.seed).order(Stream::Students, self.students);
        // At least one group must play the real exercise.
        let first_control = count.saturating_sub(self.controls).max(1);
        let mut seating = FirstSeating { groups: Vec::new(), deals: Vec::new() };
        for number in 0..count {
            let students: Vec<usize> = shuffled.iter().copied().skip(number).step_by(count).collect();
            let roles = students.len().min(self.size);
            if seating.deals.last().is_none_or(|deal| deal.roles != roles) {
                seating.deals.push(self.deal(roles));
            }
            seating.groups.push(FirstGroup {
                students,
                deal: seating.deals.len() - 1,
                is_control: number >= first_control,
            });
        }
        seating
    }

    fn deal(&self, roles: usize) -> Deal {
        let mut template = Template::clone(&self.template);
        let before = self.layout.holders(&template, &Draws::new(&template, self.seed));
        let mut turn = 0;
        for (fact, held) in template.facts.iter_mut().zip(before) {
            // A shared fact stays shared, and any other goes to at least one role but never to all.
            let mut holders = Holders::NOBODY;
            if held.count() == template.agents {
                holders = Holders::everyone(roles);
            } else if held.count() > 0 && roles == template.agents {
                holders = held;
            } else {
                for _ in 0..held.count().clamp(1, roles - 1) {
                    holders = holders.with(turn % roles);
                    turn += 1;
                }
            }
            fact.holders = Some(holders);
        }
        template.agents = roles;
        let draws = Draws::new(&template, self.seed);
        let holders = match &self.layout {
            Layout::Pattern(pattern) => pattern.deal(&template, &draws),
            Layout::Own(_) => template.facts.iter().filter_map(|fact| fact.holders).collect(),
        };
        Deal { roles, holders }
    }
}
