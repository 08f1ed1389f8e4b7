//! A throwaway copy of a class, filled with simulated students, so that a teacher can see every slide beforehand.
//!
//! A student picks the option with the best score among the facts that they know. In the discussion each holder of a
//! fact says it by chance, and the group picks by what was said. The chances are our own, and predict nothing.

use std::collections::BTreeSet;

use engine::{
    Scores, Template,
    draws::{Draws, Stream, below},
};
use rand::rngs::Xoshiro256PlusPlus;

use super::Class;
use crate::classes::{
    groups::{GroupCondition, SeatId},
    header::ClassHeader,
    results::{HandQuestion, IncomingReport, StudentReport, hand_rows},
    settings::Way,
};

/// In a hundred, how often a student says a fact of theirs.
const CHANCE: usize = 25;
const CHANCE_WITH_REMEDY: usize = 60;

impl Class {
    /// It has another id and no broker, so nothing that is tried on it can reach the real class.
    pub fn rehearsal(&self, round: usize) -> Self {
        let header = ClassHeader { id: !self.header.id, channel: None, ..self.header.clone() };
        let mut class = Self { is_stored: true, is_rehearsal: true, ..Self::without_results(header) };
        class.clock.round = round;
        for played in 0..=round {
            class.simulate(played);
            if class.header.settings.way == Way::Hands {
                class.keep_only_hands(played);
            }
        }
        class
    }

    fn simulate(&mut self, round: usize) {
        let seating = self.header.seating.clone();
        let own = &seating.rounds[round];
        let template = &own.exercise.template;
        let numbers = &mut Draws::new(template, seating.seed).numbers(Stream::Disclosure);
        for (group, &setup) in own.setups.iter().enumerate() {
            let sheets = own.sheets(setup);
            let sheet = |seat: usize| sheets[seat % setup.hands].iter().copied();
            let chance = if setup.condition == GroupCondition::Remedy { CHANCE_WITH_REMEDY } else { CHANCE };
            let seats = seating.taken(group);
            let said: BTreeSet<usize> =
                seats.iter().flat_map(|&seat| sheet(seat)).filter(|_| below(numbers, 100) < chance).collect();
            let decision = favourite(template, &said, numbers);
            for seat in seats {
                let first_vote = favourite(template, &sheet(seat).collect(), numbers);
                let second_vote = favourite(template, &sheet(seat).chain(said.clone()).collect(), numbers);
                let ticked = sheet(seat).enumerate().filter(|(_, fact)| said.contains(fact));
                let report = StudentReport {
                    round,
                    group,
                    seat,
                    choices: [first_vote, decision, second_vote].map(Some).into(),
                    mentioned: Some(ticked.map(|(position, _)| position).collect()),
                    ..StudentReport::default()
                };
                let source = format!("{:?}", SeatId { group, seat });
                self.receive(IncomingReport { source, report, revision: None }, 0.0);
            }
        }
    }

    /// A show of hands says nothing of groups or of facts, so its rehearsal must not either.
    fn keep_only_hands(&mut self, round: usize) {
        let tally = self.tally(round);
        let options = self.header.seating.rounds[round].exercise.template.options.len();
        let counts = |question: HandQuestion| (0..options).map(|option| tally.chose(question, option)[0]).collect();
        let rows = hand_rows(&self.header.seating, round);
        self.round_results[round].hands = rows.iter().map(|row| (row.question, counts(row.question))).collect();
        self.round_results[round].reports.clear();
    }
}

fn favourite(template: &Template, facts: &BTreeSet<usize>, numbers: &mut Xoshiro256PlusPlus) -> usize {
    let best = Scores::of(template.options.len(), facts.iter().map(|&fact| template.facts[fact].label)).best();
    best[below(numbers, best.len())]
}
