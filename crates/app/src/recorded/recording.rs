//! Which boards and trials are recorded, and their answers, which a visitor sees with no download.

use std::{collections::HashMap, sync::Arc};

use engine::{Case, Layout, Pattern, Policy, Scenario, Settings, memory::TagMode};
use llm::{
    CallKey,
    decider_input::DeciderInput,
    scoring::{
        LetterScores,
        prompt::{ScoredAnswer, ScoringPrompt},
    },
};
use study::Design;

use crate::{
    lesson::{PUZZLES, QUIET_DISCLOSURE, STEPS, Task},
    models::call_result,
    play::{BoardResult, Story},
    templates::builtin,
};

pub const MODEL: &str = "flan-t5-base";
/// An ordinary run file.
pub const RUN_PATH: &str = "recorded/run.jsonl";
/// The answers for [`boards`]: a line for each, with its call's key and its letters' thousandths.
pub const BOARDS_PATH: &str = "recorded/boards.txt";
const BOARDS: &str = include_str!("../../../../public/recorded/boards.txt");
const POLICIES: [Policy; 6] = [
    Policy::RAREST,
    Policy::FIRST,
    Policy::BALANCED_MODEL,
    Policy::BALANCED,
    Policy::BALANCED_SHUFFLED,
    Policy::EVERYTHING,
];
const BUDGET: u8 = 60;
const SEED: u32 = 17;

pub fn design() -> Design {
    Design {
        policies: POLICIES.into(),
        budgets: vec![BUDGET.into()],
        tags: vec![TagMode::Hidden],
        seeds: vec![SEED],
        ..Design::default()
    }
}

/// The boards of the opening story and of the lesson, as they are shown.
pub fn boards() -> Vec<Scenario> {
    let lessons = &Arc::new(builtin::default());
    let stories = [Arc::new(builtin::opening()), lessons.clone()].map(|template| Story::of(&Case::new(template)));
    let mut boards: Vec<Scenario> =
        stories.into_iter().flatten().flat_map(|story| story.scenes).map(|scene| scene.scenario).collect();
    boards.extend(PUZZLES.iter().map(|puzzle| puzzle.start.on(lessons)));
    for step in &STEPS {
        let start = step.start.on(lessons);
        let usual = start.settings;
        let acts = [
            Settings { policy: Policy::RAREST, ..usual },
            Settings { tags: TagMode::Hidden, ..usual },
            Settings { disclosure: QUIET_DISCLOSURE, ..usual },
        ];
        match step.task {
            Task::Choose => {}
            Task::Predict { then, .. } => boards.push(then.on(lessons)),
            Task::Act { is_done, .. } => {
                let done = acts.into_iter().filter(|settings| is_done(settings, i32::MAX));
                boards.extend(done.map(|settings| Scenario { settings, ..start.clone() }));
            }
        }
        boards.push(start);
    }
    boards
}

/// The question for a board that has a memory, under any tag mode.
pub fn question(board_result: &BoardResult, tags: TagMode) -> Option<ScoringPrompt> {
    let meeting = board_result.meeting();
    let settings = Settings { tags, ..board_result.scenario.settings };
    let mut decider_input = board_result.decider_input.clone().ok()?;
    if let DeciderInput::Lines { memory, lines, .. } = &mut decider_input {
        *lines = meeting.lines(memory, &settings);
    }
    Some(decider_input.scoring_prompt(&meeting, &settings))
}

/// Answers by their prompt, so that none can show against another memory or another wording.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording(HashMap<CallKey, Vec<f64>>);

impl Recording {
    pub fn of_boards() -> Self {
        let board = |line: &str| {
            let (key, shares) = line.split_once(' ')?;
            let shares = shares.split(' ').map(|share| Some(f64::from(share.parse::<u32>().ok()?) / 1000.0));
            Some((CallKey::from_str_radix(key, 16).ok()?, shares.collect::<Option<_>>()?))
        };
        Self(BOARDS.lines().filter_map(board).collect())
    }

    pub fn board_line(key: CallKey, scores: &LetterScores) -> String {
        let shares = scores.probabilities.iter().map(|share| format!(" {}", (share * 1000.0).round() as u32));
        format!("{key:016x}{}\n", shares.collect::<String>())
    }

    /// Adds the answers in the file at [`RUN_PATH`].
    pub fn add_run(&mut self, file: &str) {
        for entry in file.lines().skip(1).filter_map(call_result::read_result) {
            let scores = entry.result.ok().and_then(|reply| LetterScores::of_reply(&reply));
            if let Some(scores) = scores {
                self.0.insert(entry.key, scores.probabilities);
            }
        }
    }

    pub fn answer(&self, question: &ScoringPrompt) -> Option<ScoredAnswer> {
        question.answer(self.0.get(&question.call.key)?)
    }

    pub fn keys(&self) -> impl Iterator<Item = CallKey> {
        self.0.keys().copied()
    }
}

/// Whether the run is worth fetching for this board.
pub fn is_in_run(Scenario { template, layout, settings }: &Scenario) -> bool {
    let is_standard = matches!(layout, Layout::Pattern(pattern) if Pattern::standard().contains(pattern));
    let has_budget = settings.budget == BUDGET || !settings.policy.has_budget;
    is_standard
        && has_budget
        && settings.seed == SEED
        && POLICIES.contains(&settings.policy)
        && builtin::language(&template.id) == Some("en")
}
