//! What is known of the small model's answer for one board.

use super::{Recording, question};
use crate::{
    app::outlook::Outlook,
    engine::memory::TagMode,
    llm::scoring::{Answer, Question, Scores, Unscored},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Opinion {
    None,
    Recorded {
        answer: Answer,
        /// The board shows tags, and the recording hid them.
        without_tags: bool,
    },
    Reading,
    Live {
        answer: Answer,
        unread: Vec<String>,
    },
    Refused(Unscored),
}

impl Opinion {
    pub fn given(question: &Question, scores: &Result<Scores, Unscored>) -> Self {
        match scores {
            Ok(Scores { probabilities, unread, .. }) => question
                .answer(probabilities)
                .map_or(Self::None, |answer| Self::Live { answer, unread: unread.clone() }),
            Err(why) => Self::Refused(why.clone()),
        }
    }

    /// `exact` is the board's own question.
    pub fn recorded(recording: &Recording, exact: &Question, outlook: &Outlook) -> Self {
        let found = |question: &Question, without_tags: bool| {
            recording.answer(question).map(|answer| Self::Recorded { answer, without_tags })
        };
        found(exact, false).or_else(|| found(&question(outlook, TagMode::Hidden)?, true)).unwrap_or(Self::None)
    }

    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Recorded { answer, .. } | Self::Live { answer, .. } => Some(answer),
            Self::None | Self::Reading | Self::Refused(_) => None,
        }
    }
}
