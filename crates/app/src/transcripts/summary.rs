//! A check's findings in words and in a table.

use engine::{Choice, Holders, Stage, choices, signed};

use super::{
    findings::{FactTrace, Findings, Standing},
    log::Aside,
};
use crate::{
    shared::{
        report::{Cell, Table, figures::points, funnel::pick},
        text::{Named, list, number::grouped},
    },
    t,
};

impl Findings {
    pub fn sharing(&self, fact: usize) -> Sharing {
        match self.traces[fact].holders.count() {
            0 => Sharing::Nobody,
            1 => Sharing::Private,
            count if count == self.case.template.agents => Sharing::Shared,
            _ => Sharing::Several,
        }
    }

    /// The stages that there is a text for.
    fn stages(&self) -> impl Iterator<Item = Stage> {
        let has_talk = self.messages().next().is_some();
        let has_memory = self.matched.has_memory();
        Stage::ALL.iter().copied().filter(move |stage| match stage {
            Stage::Held => true,
            Stage::Said => has_talk,
            Stage::Kept => has_memory,
        })
    }

    fn facts_at(&self, stage: Stage, wanted: Standing) -> Vec<usize> {
        let standing = |trace: &FactTrace| match stage {
            Stage::Held if trace.holders == Holders::NOBODY => Standing::NotFound,
            Stage::Held => Standing::Stated,
            Stage::Said => trace.said_standing(),
            Stage::Kept => trace.kept_standing(),
        };
        (0..self.traces.len()).filter(|&fact| standing(&self.traces[fact]) == wanted).collect()
    }

    /// Over the facts that are stated. None if any fact lacks a label, since stages must be comparable.
    pub fn margin(&self, stage: Stage) -> Option<i32> {
        let scores = self.case.scores(&mut self.facts_at(stage, Standing::Stated).into_iter());
        scores
            .filter(|_| self.case.unlabelled == 0 && self.stages().any(|own| own == stage))
            .map(|scores| self.case.margin(&scores))
    }

    fn count(&self, stage: Stage, sharing: Sharing) -> usize {
        self.facts_at(stage, Standing::Stated).into_iter().filter(|&fact| self.sharing(fact) == sharing).count()
    }

    /// What was read, and what was passed over.
    pub fn what_was_read(&self) -> String {
        let log = &self.matched.log;
        let count = self.messages().count();
        let part = |&aside: &Aside| {
            (log.count(aside) > 0).then(|| format!("{} ({})", aside.name(), grouped(log.count(aside))))
        };
        let by_user = Some(log.messages.len() - count).filter(|&count| count > 0);
        let by_user = by_user.map(|count| t!("check.left-by-user", count = grouped(count)));
        let in_memory = self.matched.had_thinking.then(|| t!("check.memory-thinking"));
        let parts: Vec<String> = Aside::ALL.iter().filter_map(part).chain(by_user).chain(in_memory).collect();
        let read = t!("check.read", count = grouped(count));
        if parts.is_empty() { read } else { [read, t!("check.left-out", parts = list(&parts))].join(" ") }
    }

    /// Where the evidence was lost, then the figures behind that, then what could change it.
    pub fn verdict(&self) -> Vec<String> {
        let stages: Vec<Stage> = self.stages().collect();
        if stages.len() == 1 {
            return Vec::new();
        }
        let margins: Option<Vec<i32>> = stages.iter().map(|&stage| self.margin(stage)).collect();
        let levels: Vec<i32> = stages.iter().map(|&stage| self.level(stage)).collect();
        let is_unsaid = |trace: &&FactTrace| {
            trace.kept_standing() == Standing::Stated && trace.said_standing() == Standing::NotFound
        };
        let unsaid = if stages.len() == Stage::ALL.len() { self.traces.iter().filter(is_unsaid).count() } else { 0 };
        let mut headline = self.headline(&stages, &levels, unsaid);
        if stages[1..].iter().all(|&stage| self.facts_at(stage, Standing::Stated).is_empty()) {
            headline = t!("check.nothing-found");
        } else if self.extremes(&stages).iter().any(|levels| self.headline(&stages, levels, unsaid) != headline) {
            headline = t!("check.cannot-tell");
        }
        let step = |(stage, &level): (&Stage, &i32)| {
            let level = if margins.is_some() { signed(level) } else { level.to_string() };
            format!("{} {level}", stage.name().to_lowercase())
        };
        let steps = stages.iter().zip(&levels).map(step).collect::<Vec<_>>().join(", ");
        let answer = &self.case.template.options[self.case.template.correct];
        let figures = if margins.is_some() {
            t!("check.margins", answer = answer, steps = steps)
        } else {
            t!("check.counts", steps = steps)
        };
        let open = self.traces.iter().filter(|trace| trace.needs_review()).count();
        let mut sentences = vec![headline, figures];
        let unchecked = self.case.template.unchecked();
        if margins.is_some() && unchecked > 0 {
            sentences.push(t!("decision.unchecked", count = unchecked));
        }
        if unsaid > 0 {
            sentences.push(t!("check.unsaid", count = unsaid));
        }
        if open > 0 {
            sentences.push(t!("check.to-review", count = open));
        }
        sentences
    }

    /// What a fact adds to a stage's level, which is its margin, or without labels its number of facts.
    fn worth(&self, fact: usize) -> i32 {
        if self.case.unlabelled == 0 { self.case.effect(fact) } else { 1 }
    }

    fn level(&self, stage: Stage) -> i32 {
        self.facts_at(stage, Standing::Stated).into_iter().map(|fact| self.worth(fact)).sum()
    }

    /// The stages' levels in every way that the possible matches could push each of them to an extreme.
    fn extremes(&self, stages: &[Stage]) -> Vec<Vec<i32>> {
        let mut extremes = vec![Vec::new()];
        for &stage in stages {
            let possible = self.facts_at(stage, Standing::Possible);
            let end = |side: fn(i32, i32) -> i32| {
                self.level(stage) + possible.iter().map(|&fact| side(self.worth(fact), 0)).sum::<i32>()
            };
            let ends = [end(i32::min), end(i32::max)];
            extremes = extremes.iter().flat_map(|levels| ends.map(|end| [levels, &[end][..]].concat())).collect();
        }
        extremes
    }

    fn headline(&self, stages: &[Stage], levels: &[i32], unsaid: usize) -> String {
        let losses: Vec<i32> = levels.windows(2).map(|pair| pair[0] - pair[1]).collect();
        // A loss that a later stage makes good is no loss.
        let is_lost = levels.last() < levels.first();
        match losses[..] {
            [in_talk, in_memory] if is_lost && in_talk == in_memory => t!("check.lost-in-both"),
            [in_talk, in_memory] if is_lost && in_talk < in_memory => t!("check.lost-in-memory"),
            _ if is_lost && stages.contains(&Stage::Said) => t!("check.lost-in-talk"),
            _ if is_lost => t!("check.lost-somewhere"),
            _ if unsaid > 0 && losses[0] > 0 => t!("check.made-good"),
            _ if self.case.unlabelled > 0 => t!("check.nothing-lost"),
            _ if levels[0] <= 0 => t!("check.never-favoured"),
            _ => t!("check.balance-kept"),
        }
    }

    pub fn table(&self) -> Table {
        let mut header = vec![t!("funnel.stage"), t!("funnel.facts"), Sharing::Private.name(), Sharing::Shared.name()];
        let is_labelled = self.case.unlabelled == 0;
        if is_labelled {
            header.extend([t!("decision.margin"), t!("funnel.favours")]);
        }
        let mut table = Table::new(t!("funnel.title"), header);
        for stage in self.stages() {
            let stated = self.facts_at(stage, Standing::Stated);
            let possible = self.facts_at(stage, Standing::Possible).len();
            let more = if possible > 0 { t!("own.possibly", count = possible) } else { String::new() };
            let mut row = vec![Cell::new(stage.name()), Cell::detailed(stated.len().to_string(), more)];
            row.extend(
                [Sharing::Private, Sharing::Shared].map(|sharing| Cell::new(self.count(stage, sharing).to_string())),
            );
            if is_labelled {
                let scores = self.case.scores(&mut stated.into_iter());
                let favoured = scores.map(|scores| pick(&scores.best(), &self.case.template.options));
                row.extend(
                    [self.margin(stage).map(signed), favoured]
                        .map(|text| Cell::new(text.unwrap_or_else(|| points(None)))),
                );
            }
            table.rows.push(row);
        }
        table
    }
}

choices! {
    /// How widely a fact was held.
    Sharing in "sharing" {
        Private = "private",
        Several = "several",
        Shared = "shared",
        Nobody = "nobody",
    }
}
