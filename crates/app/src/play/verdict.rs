//! What the simulated decider picks, and why. Each remark is a claim that a property test checks.

use engine::{Role, memory::Fate, signed};

use super::board_result::BoardResult;
use crate::{shared::text::list, t};

/// Chances this close differ only by rounding.
const SAME_CHANCE: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The likeliest options: several in a tie.
    pub picks: Vec<usize>,
    pub outcome: Rightness,
    pub margin: i32,
    /// The kept facts on each side of the margin.
    pub support: usize,
    pub decoys: usize,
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
    ThirdInFront {
        option: usize,
        score: i32,
        correct_score: i32,
    },
    /// The kept facts leave these options level at the top.
    Level(Vec<usize>),
    /// Counted once each the kept facts favour these options, and their tags change the pick.
    TagsTip(Vec<usize>),
    /// The user has set the weight of a fact to zero.
    FactsWeighNothing,
    /// Even all of the facts do not put the correct option in front.
    AllFactsMislead,
    SupportLost {
        lost: usize,
        of: usize,
    },
    DecoysLost {
        lost: usize,
        of: usize,
    },
    /// The margin is that of all the facts.
    SameBalance,
}

impl Verdict {
    /// None without a memory of labelled facts.
    pub fn of(board_result: &BoardResult) -> Option<Self> {
        let judgement = board_result.judgement.as_ref()?;
        let case = &board_result.case;
        let chances = &judgement.probabilities;
        let scores = judgement.scores;
        let correct = case.template.correct;
        let highest = chances.iter().copied().fold(0.0, f64::max);
        let picks: Vec<usize> = (0..chances.len()).filter(|&option| highest - chances[option] < SAME_CHANCE).collect();
        let outcome = match picks.as_slice() {
            [only] if *only == correct => Rightness::Right,
            several if several.contains(&correct) => Rightness::Tie,
            _ => Rightness::Wrong,
        };
        let all = |role: Role| case.count(role);
        let kept = |role: Role| {
            case.roles
                .iter()
                .zip(&board_result.fates)
                .filter(|(other, fate)| (**other, **fate) == (role, Fate::Kept))
                .count()
        };
        let support = kept(Role::Support);
        let decoys = kept(Role::Decoy);
        let best = scores.best();

        let mut remarks = Vec::new();
        if support + decoys + kept(Role::Other) == 0 {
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

        if let Some(whole) = case.scores(&mut (0..case.roles.len())) {
            remarks.push(if whole.leader() != Some(correct) {
                Remark::AllFactsMislead
            } else {
                match judgement.margin - case.full_margin() {
                    ..0 => Remark::SupportLost { lost: all(Role::Support) - support, of: all(Role::Support) },
                    0 => Remark::SameBalance,
                    1.. => Remark::DecoysLost { lost: all(Role::Decoy) - decoys, of: all(Role::Decoy) },
                }
            });
        }
        Some(Self { picks, outcome, margin: judgement.margin, support, decoys, remarks })
    }
}

impl Remark {
    pub fn sentence(&self, board_result: &BoardResult) -> String {
        let names = &board_result.names;
        let case = &board_result.case;
        let correct = &names[case.template.correct];
        let decoy = &names[case.rival];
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
            Remark::SupportLost { lost, of } => loss(*lost, *of, correct),
            Remark::DecoysLost { lost, of } => loss(*lost, *of, decoy),
            Remark::SameBalance => t!("remark.same-balance"),
        }
    }
}

fn loss(lost: usize, of: usize, option: &str) -> String {
    if lost == of {
        t!("remark.lost-all", option = option)
    } else {
        t!("remark.lost", lost = lost, of = of, option = option)
    }
}
