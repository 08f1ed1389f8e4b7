//! The story of a template: a deal that leads the team astray, a fix, and a deal that breaks the fix.
//!
//! It is searched for, and each sentence rests on something that the search saw.

use engine::{
    Case, Holders, Judgement, Layout, Meeting, Pattern, Place, Policy, Role, Scenario, Settings, choices, memory::Fate,
};
use llm::shorten::excerpt;

use super::{
    board_result::BoardResult,
    names::{option_names, place_name},
};
use crate::{shared::text::list, t};

/// Tried in this order. At the usual 60%, First mention has room for enough support, and the team seldom goes wrong.
const BUDGETS: [u8; 8] = [45, 50, 55, 60, 40, 35, 30, 25];
/// A memory this small makes a poor story, so these come last.
const TIGHT_BUDGETS: [u8; 4] = [20, 15, 10, 5];
const SEEDS: std::ops::Range<u32> = 17..25;
/// Shared decoys that come up first, and private ones that pass for rare.
const TRAPS: [(Pattern, Policy); 2] = [(Pattern::Psp, Policy::FIRST), (Pattern::Spp, Policy::RAREST)];
const LONGEST_QUOTE: usize = 70;

choices! {
    Beat in "story" {
        GoesWrong = "wrong",
        Fixed = "fixed",
        Broken = "broken",
        Rescue = "rescue",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub beat: Beat,
    pub scenario: Scenario,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    /// It ends early if the facts allow no fix, or nothing that breaks it.
    pub scenes: Vec<Scene>,
    /// The fact for the right answer that the first scene loses, and the fix keeps.
    pub lost: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NoStory {
    /// A label is missing or unchecked.
    Unsure,
    /// All the facts leave these options level.
    Tie(Vec<usize>),
    /// All the facts favour another option than the template's answer.
    WrongKey,
    NoDeal,
}

/// What a scenario's team keeps and picks.
struct Ending {
    holders: Vec<Holders>,
    fates: Vec<Fate>,
    judgement: Judgement,
}

impl Story {
    pub fn of(case: &Case) -> Result<Self, NoStory> {
        let whole = case.scores(&mut (0..case.labels.len())).filter(|_| case.template.unchecked() == 0);
        match whole.ok_or(NoStory::Unsure)?.best() {
            level if level.len() > 1 => Err(NoStory::Tie(level)),
            best if best != [case.template.correct] => Err(NoStory::WrongKey),
            _ => longest(case, &BUDGETS).or_else(|| longest(case, &TIGHT_BUDGETS)).ok_or(NoStory::NoDeal),
        }
    }

    /// The board that a template opens on.
    pub fn start(case: &Case) -> Scenario {
        Self::of(case).map_or_else(|_| Scenario::new(case.template.clone()), |story| story.scenes[0].scenario.clone())
    }

    /// Where a board stands in the story. The rescue starts on the broken board, so only the last press tells them apart.
    pub fn beat_of(&self, scenario: &Scenario, pressed: Option<Beat>) -> Option<Beat> {
        let mut same = self.scenes.iter().filter(|scene| scene.scenario == *scenario).map(|scene| scene.beat);
        let exact = same.clone().find(|&beat| Some(beat) == pressed).or_else(|| same.next());
        let rescue = self.scenes.iter().find(|scene| scene.beat == Beat::Rescue);
        let is_dragged = matches!(pressed, Some(Beat::Broken | Beat::Rescue))
            && rescue.is_some_and(|rescue| rescue.scenario.settings == scenario.settings);
        exact.or(is_dragged.then_some(Beat::Rescue))
    }

    /// Off the story, the next scene is its first.
    pub fn after(&self, beat: Option<Beat>) -> Option<&Scene> {
        let position = self.scenes.iter().position(|scene| Some(scene.beat) == beat);
        self.scenes.get(position.map_or(0, |position| position + 1))
    }

    pub fn sentence(&self, beat: Beat, board_result: &BoardResult) -> String {
        let template = &board_result.case.template;
        let correct = &board_result.names[template.correct];
        let decoy = &board_result.names[board_result.case.rival];
        let fact = excerpt(template.facts[self.lost].text.trim().trim_end_matches('.'), LONGEST_QUOTE);
        let name = |place: Place| place_name(place, template);
        let team = if template.names.is_empty() {
            t!("story.agents", count = template.agents)
        } else {
            list(&(0..template.agents).map(Place::Agent).map(name).collect::<Vec<_>>())
        };
        let is_rarest = board_result.scenario.settings.policy == Policy::RAREST;
        let pick = board_result.judgement.as_ref().and_then(|judgement| judgement.leanings.leader());
        match beat {
            Beat::GoesWrong if is_rarest => t!("story.too-common", team = team, correct = correct, fact = fact),
            Beat::GoesWrong => {
                let holder = name(board_result.holders[self.lost].places(template.agents)[0]);
                t!("story.crowded-out", team = team, correct = correct, fact = fact, holder = holder)
            }
            Beat::Fixed if is_rarest => t!("story.rarest-fixes", correct = correct, fact = fact),
            Beat::Fixed => t!("story.balance-fixes", correct = correct, fact = fact),
            Beat::Broken => t!("story.decoys-are-rare", correct = correct, decoy = decoy),
            Beat::Rescue if pick == Some(template.correct) => t!("story.saved", correct = correct),
            Beat::Rescue => t!("story.your-turn", correct = correct),
        }
    }
}

impl NoStory {
    pub fn sentence(&self, case: &Case) -> String {
        let names = option_names(&case.template);
        let correct = &names[case.template.correct];
        match self {
            Self::Unsure => t!("intro.text"),
            Self::Tie(level) => {
                let level: Vec<String> = level.iter().map(|&option| names[option].clone()).collect();
                t!("story.tie", options = list(&level))
            }
            Self::WrongKey => t!("remark.all-mislead", correct = correct),
            Self::NoDeal => t!("story.no-deal", correct = correct),
        }
    }
}

/// The first of the stories with the most scenes.
fn longest(case: &Case, budgets: &[u8]) -> Option<Story> {
    let mut best = None::<Story>;
    for (pattern, policy) in TRAPS {
        for (&budget, seed) in budgets.iter().flat_map(|budget| SEEDS.map(move |seed| (budget, seed))) {
            let settings = Settings { policy, budget, seed, ..Settings::default() };
            let trap = Scenario { template: case.template.clone(), layout: Layout::Pattern(pattern), settings };
            let Some(story) = starting_from(case, trap) else { continue };
            if story.scenes.iter().any(|scene| scene.beat == Beat::Rescue) {
                return Some(story);
            }
            if best.as_ref().is_none_or(|best| story.scenes.len() > best.scenes.len()) {
                best = Some(story);
            }
        }
    }
    best
}

fn starting_from(case: &Case, trap: Scenario) -> Option<Story> {
    let wrong = Ending::of(case, &trap).filter(|ending| ending.is_misled(case))?;
    let is_crowded = (0..wrong.fates.len()).any(|fact| wrong.keeps(fact) && wrong.holders[fact].count() > 1);
    if trap.settings.policy == Policy::FIRST && !is_crowded {
        return None;
    }
    let heaviest_lost = |is_wanted: &dyn Fn(usize) -> bool| {
        let lost = (0..wrong.fates.len()).filter(|&fact| case.roles[fact] == Role::Support && !wrong.keeps(fact));
        lost.filter(|&fact| is_wanted(fact)).rev().max_by_key(|&fact| case.effect(fact))
    };
    let mut story = Story {
        lost: heaviest_lost(&|_| true)?,
        scenes: vec![Scene { beat: Beat::GoesWrong, scenario: trap.clone() }],
    };

    for policy in [Policy::RAREST, Policy::BALANCED] {
        let fixed = Scenario { settings: Settings { policy, ..trap.settings }, ..trap.clone() };
        let right = Ending::of(case, &fixed).filter(|ending| ending.favours(case.template.correct));
        let Some(saved) = right.and_then(|right| heaviest_lost(&|fact| right.keeps(fact))) else { continue };
        story.lost = saved;
        let broken = Scenario { layout: Layout::Pattern(Pattern::Spp), ..fixed.clone() };
        story.scenes.push(Scene { beat: Beat::Fixed, scenario: fixed });
        // The rescue can be won, since drags lead back to the deal of the fix.
        if policy == Policy::RAREST && Ending::of(case, &broken).is_some_and(|ending| ending.favours(case.rival)) {
            story.scenes.extend([Beat::Broken, Beat::Rescue].map(|beat| Scene { beat, scenario: broken.clone() }));
        }
        break;
    }
    Some(story)
}

impl Ending {
    fn of(case: &Case, scenario: &Scenario) -> Option<Self> {
        let draws = scenario.draws();
        let holders = scenario.layout.holders(&case.template, &draws);
        let meeting = Meeting::hold(case, &draws, &holders, scenario.settings.disclosure);
        let memory = meeting.remember(&scenario.settings).ok()?;
        let judgement = meeting.judge(&memory, &scenario.settings)?;
        Some(Self { fates: meeting.fates(&memory), judgement, holders })
    }

    fn keeps(&self, fact: usize) -> bool {
        self.fates[fact] == Fate::Kept
    }

    /// Both the kept facts and the pick, so that a story never turns on tags alone.
    fn favours(&self, option: usize) -> bool {
        self.judgement.scores.lead(option) > 0 && self.judgement.leanings.lead(option) > 0
    }

    fn is_misled(&self, case: &Case) -> bool {
        let correct = case.template.correct;
        self.judgement.scores.lead(correct) < 0 && self.judgement.leanings.lead(correct) < 0
    }
}
