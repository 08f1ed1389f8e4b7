//! The margin over every way of making each fact private or shared.

use crate::{
    draws::{Draws, Stream, below},
    holders::Holders,
    layout::Pattern,
    pace::Pace,
    trial::{Case, Meeting, Settings},
};

/// Up to this many facts every layout is tried; past it, a seeded sample.
const MAX_EXHAUSTIVE_FACTS: usize = 14;
const SAMPLE_SIZE: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landscape {
    /// One for each margin that occurs, from the lowest up.
    pub bars: Vec<MarginBar>,
    pub layouts: usize,
    pub is_sample: bool,
    /// The number of layouts in which the correct option is not the simulated decider's only pick.
    pub without_lead: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarginBar {
    pub margin: i32,
    pub layouts: usize,
    /// The layout with this margin in which the correct option does worst against all the others.
    pub example: Vec<Holders>,
    example_lead: i32,
}

impl MarginBar {
    /// A bar that no layout has been counted in.
    pub fn unseen(margin: i32, example: Vec<Holders>) -> Self {
        Self { margin, layouts: 0, example, example_lead: i32::MAX }
    }
}

impl Landscape {
    /// None without labels, or for a policy that needs a model.
    pub async fn survey(case: &Case, settings: Settings, pace: &dyn Pace) -> Option<Self> {
        let template = &case.template;
        let draws = Draws::new(template, settings.seed);
        let owners = private_owners(case, &draws);
        let is_sample = owners.len() > MAX_EXHAUSTIVE_FACTS;
        let layouts = if is_sample { SAMPLE_SIZE } else { 1 << owners.len() };

        let mut landscape = Self { bars: Vec::new(), layouts, is_sample, without_lead: 0 };
        let mut coins = draws.numbers(Stream::Landscape);
        let mut holders = owners.clone();
        for layout in 0..layouts {
            for (fact, held) in holders.iter_mut().enumerate() {
                let is_shared = if is_sample { below(&mut coins, 2) == 1 } else { layout >> fact & 1 == 1 };
                *held = if is_shared { Holders::everyone(template.agents) } else { owners[fact] };
            }
            let meeting = Meeting::hold(case, &draws, &holders, settings.disclosure);
            let memory = meeting.remember(&settings).ok()?;
            let margin = case.margin(&meeting.scores(&memory)?);
            landscape.count(margin, meeting.leanings(&memory, &settings)?.lead(template.correct), &holders);
            if layout % 32 == 0 {
                pace.yield_now(layout as f64 / layouts as f64).await;
            }
        }
        Some(landscape)
    }

    fn count(&mut self, margin: i32, lead: i32, holders: &[Holders]) {
        if lead <= 0 {
            self.without_lead += 1;
        }
        let position = self.bars.partition_point(|bar| bar.margin < margin);
        if self.bars.get(position).is_none_or(|bar| bar.margin != margin) {
            self.bars.insert(position, MarginBar::unseen(margin, Vec::new()));
        }
        let bar = &mut self.bars[position];
        bar.layouts += 1;
        if lead < bar.example_lead {
            bar.example = holders.to_vec();
            bar.example_lead = lead;
        }
    }
}

/// Who holds each fact when it is private: its owner in the all-private layout, or else the next agent in turn.
fn private_owners(case: &Case, draws: &Draws) -> Vec<Holders> {
    let dealt = Pattern::Ppp.deal(&case.template, draws).into_iter().enumerate();
    dealt
        .map(|(fact, held)| if held.count() == 1 { held } else { Holders::only(fact % case.template.agents) })
        .collect()
}
