//! What is known of the small model's answer for one board.

use engine::memory::TagMode;
use llm::scoring::{
    LetterScores, Unscored,
    prompt::{ScoredAnswer, ScoringPrompt},
};

use super::recording::{Recording, question};
use crate::play::BoardResult;

#[derive(Clone, Debug, PartialEq)]
pub enum Opinion {
    None,
    Recorded {
        answer: ScoredAnswer,
        /// The board shows tags, and the recording hid them.
        without_tags: bool,
    },
    Reading,
    Live {
        answer: ScoredAnswer,
        unread: Vec<String>,
    },
    Refused(Unscored),
}

impl Opinion {
    pub fn given(question: &ScoringPrompt, scores: &Result<LetterScores, Unscored>) -> Self {
        match scores {
            Ok(LetterScores { probabilities, unread, .. }) => question
                .answer(probabilities)
                .map_or(Self::None, |answer| Self::Live { answer, unread: unread.clone() }),
            Err(why) => Self::Refused(why.clone()),
        }
    }

    /// `exact` is the board's own question.
    pub fn recorded(recording: &Recording, exact: &ScoringPrompt, board_result: &BoardResult) -> Self {
        let found = |question: &ScoringPrompt, without_tags: bool| {
            recording.answer(question).map(|answer| Self::Recorded { answer, without_tags })
        };
        found(exact, false).or_else(|| found(&question(board_result, TagMode::Hidden)?, true)).unwrap_or(Self::None)
    }

    pub fn answer(&self) -> Option<&ScoredAnswer> {
        match self {
            Self::Recorded { answer, .. } | Self::Live { answer, .. } => Some(answer),
            Self::None | Self::Reading | Self::Refused(_) => None,
        }
    }
}
