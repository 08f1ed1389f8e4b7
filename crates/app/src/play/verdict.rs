//! What the simulated decider picks, and why. Each remark is a claim that a property test checks.

use engine::{Case, Role, memory::Fate, signed};

use super::{board_result::BoardResult, own_decision};
use crate::{shared::text::list, t};

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The likeliest options: several in a tie.
    pub picks: Vec<usize>,
    pub outcome: Rightness,
    /// False for a decision of one's own whose facts tie. Its pick is then neither right nor wrong.
    pub has_answer: bool,
    pub margin: i32,
    /// The weight of the kept facts on each side of the margin.
    pub support: i32,
    pub decoys: i32,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rightness {
    Right,
    /// Also a tie among wrong options.
    Wrong,
    /// The correct option ties with another.
    Tie,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// No kept fact counts for or against any option.
    NoEvidence,
    /// The kept facts put an option in front that the margin does not measure.
    ThirdInFront { option: usize, score: i32, correct_score: i32 },
    /// The kept facts leave these options level at the top.
    Level(Vec<usize>),
    /// Counted once each the kept facts favour these options, and their tags change the pick.
    TagsTip(Vec<usize>),
    /// The user has set the weight of a fact to zero.
    FactsWeighNothing,
    /// Even all of the facts do not put the correct option in front.
    AllFactsMislead,
}

impl Verdict {
    /// None without a memory of labelled facts.
    pub fn of(board_result: &BoardResult) -> Option<Self> {
        let judgement = board_result.judgement.as_ref()?;
        let case = &board_result.case;
        let scores = judgement.scores;
        let correct = case.template.correct;
        let picks = judgement.leanings.best();
        let outcome = match picks.as_slice() {
            [only] if *only == correct => Rightness::Right,
            several if several.contains(&correct) => Rightness::Tie,
            _ => Rightness::Wrong,
        };
        let kept = || (0..case.roles.len()).filter(|&fact| board_result.fates[fact] == Fate::Kept);
        let [support, decoys] = sides(case, kept());
        let best = scores.best();

        let mut remarks = Vec::new();
        if kept().all(|fact| case.labels[fact].evidence().is_none()) {
            remarks.push(Remark::NoEvidence);
        } else if board_result.scenario.settings.weights.evidence == 0 {
            remarks.push(Remark::FactsWeighNothing);
        } else if picks != best {
            remarks.push(Remark::TagsTip(best));
        } else {
            match scores.leader() {
                None => remarks.push(Remark::Level(best)),
                Some(option) if option == correct || option == case.rival => {}
                Some(option) => {
                    let each = scores.each();
                    remarks.push(Remark::ThirdInFront { option, score: each[option], correct_score: each[correct] });
                }
            }
        }

        if case.scores(&mut (0..case.roles.len())).is_some_and(|whole| whole.leader() != Some(correct)) {
            remarks.push(Remark::AllFactsMislead);
        }
        let has_answer =
            !own_decision::follows_facts(&case.template) || own_decision::favourite(&case.template).is_some();
        Some(Self { picks, outcome, has_answer, margin: judgement.margin, support, decoys, remarks })
    }

    pub fn mark(&self) -> String {
        match self.outcome {
            _ if !self.has_answer => t!("decision.no-answer"),
            Rightness::Right => t!("decision.right"),
            Rightness::Wrong => t!("decision.wrong"),
            Rightness::Tie => t!("decision.toss-up"),
        }
    }

    /// "Canal St", or who ties.
    pub fn who(&self, names: &[String]) -> String {
        let picks: Vec<String> = self.picks.iter().map(|&option| names[option].clone()).collect();
        match picks.as_slice() {
            [only] => only.clone(),
            all if all.len() == names.len() => t!("decision.all-tie"),
            several => t!("decision.tie", options = list(several)),
        }
    }
}

/// An option takes the colour and the sign of the facts that point to it.
pub fn role_of(option: usize, case: &Case) -> Role {
    match option {
        _ if option == case.template.correct => Role::Support,
        _ if option == case.rival => Role::Decoy,
        _ => Role::Other,
    }
}

impl Remark {
    pub fn sentence(&self, board_result: &BoardResult) -> String {
        let names = &board_result.names;
        let case = &board_result.case;
        let correct = &names[case.template.correct];
        let listed = |options: &[usize]| list(&options.iter().map(|&option| names[option].clone()).collect::<Vec<_>>());
        match self {
            Remark::NoEvidence => t!("remark.no-evidence"),
            Remark::ThirdInFront { option, score, correct_score } => t!(
                "remark.third",
                leader = names[*option],
                score = signed(*score),
                correct = correct,
                other = signed(*correct_score)
            ),
            Remark::Level(options) => t!("remark.level", options = listed(options)),
            Remark::TagsTip(options) if options.len() > 1 => t!("remark.tags-break-tie", options = listed(options)),
            Remark::TagsTip(options) => t!("remark.tags-overrule", option = listed(options)),
            Remark::FactsWeighNothing => t!("remark.no-weight"),
            Remark::AllFactsMislead => t!("remark.all-mislead", correct = correct),
        }
    }
}

/// The weight of the support among these facts, and of the decoys.
pub fn sides(case: &Case, facts: impl Iterator<Item = usize>) -> [i32; 2] {
    let mut sides = [0, 0];
    for effect in facts.map(|fact| case.effect(fact)) {
        sides[usize::from(effect < 0)] += effect.abs();
    }
    sides
}
