//! One memory in two forms, a list and a paragraph, each weighed from its own words.

use engine::{Holders, memory::Line};
use matcher::FactMatcher;

use crate::play::{BoardResult, seesaw::Seesaw};

#[derive(Clone, Debug, PartialEq)]
pub struct TwoForms {
    pub list: Vec<String>,
    pub paragraph: String,
    /// The list's, and then the paragraph's. Neither form has tags.
    pub seesaws: [Seesaw; 2],
}

impl TwoForms {
    pub fn of(board_result: &BoardResult) -> Self {
        let case = &board_result.case;
        let kept: Vec<usize> = board_result.lines().iter().map(|line| line.fact).collect();
        let list: Vec<String> = kept.iter().map(|&fact| case.template.facts[fact].text.clone()).collect();
        let paragraph = list.join(" ");
        let matched = FactMatcher::new(&case.template).stated_in(&paragraph);
        let weigh = |facts: Vec<usize>| {
            let lines: Vec<Line> =
                facts.into_iter().map(|fact| Line { fact, tags: Holders::NOBODY, cost: 0 }).collect();
            Seesaw::of_lines(case, &lines, board_result.scenario.settings.weights)
        };
        Self { list, paragraph, seesaws: [kept, matched].map(weigh) }
    }
}
