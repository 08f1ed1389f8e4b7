//! Deciding with a model on this machine, which gives each option a probability.

pub mod labels;
pub mod language;
pub mod prompt;

use engine::{fixed, parse_decimal};
use futures::future::LocalBoxFuture;

use crate::{
    call::Reply,
    failure::{Cause, Failure},
};
use language::is_english;
use prompt::options_in;

const UNREAD: &str = "unread:";

pub trait Scorer {
    fn score<'a>(&'a self, prompt: &'a str, options: usize) -> LocalBoxFuture<'a, Result<LetterScores, Unscored>>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LetterScores {
    /// In the prompt's order.
    pub probabilities: Vec<f64>,
    pub tokens: u32,
    /// The pieces of the prompt that the model has no token for.
    pub unread: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unscored {
    /// The prompt has so many tokens.
    TooLong(usize),
    NotEnglish,
    /// The prompt asks for text.
    CannotWrite,
    Stopped,
}

pub async fn score(scorer: &dyn Scorer, prompt: &str) -> Result<LetterScores, Unscored> {
    let options = options_in(prompt).ok_or(Unscored::CannotWrite)?;
    if !is_english(prompt) {
        return Err(Unscored::NotEnglish);
    }
    scorer.score(prompt, options).await
}

impl LetterScores {
    /// A line for each letter, so that a run stores it like any other reply.
    pub fn to_reply(&self) -> Reply {
        let line = |(position, &share): (usize, &f64)| format!("{} {}", prompt::letter(position), fixed(share, 4));
        let mut lines: Vec<String> = self.probabilities.iter().enumerate().map(line).collect();
        if !self.unread.is_empty() {
            lines.push([UNREAD, &self.unread.join(" ")].join(" "));
        }
        Reply { text: lines.join("\n"), tokens_in: self.tokens, ..Reply::default() }
    }

    /// None if the reply is not such lines, or they do not add up to 1.
    pub fn of_reply(reply: &Reply) -> Option<Self> {
        let (letters, unread) = reply.text.split_once(UNREAD).unwrap_or((&reply.text, ""));
        let share = |(position, line): (usize, &str)| parse_decimal(line.strip_prefix(prompt::letter(position))?);
        let probabilities: Vec<f64> = letters.lines().take(26).enumerate().map(share).collect::<Option<_>>()?;
        let unread = unread.split_whitespace().map(str::to_owned).collect();
        let adds_up = (probabilities.iter().sum::<f64>() - 1.0).abs() < 0.01;
        adds_up.then_some(Self { probabilities, tokens: reply.tokens_in, unread })
    }
}

impl Unscored {
    pub fn cause(&self) -> Cause {
        match self {
            Self::TooLong(_) => Cause::TooLong,
            Self::NotEnglish => Cause::NotEnglish,
            Self::CannotWrite => Cause::CannotWrite,
            Self::Stopped => Cause::ScorerStopped,
        }
    }
}

/// Without the length, so that a run counts all long prompts under one cause.
impl From<Unscored> for Failure {
    fn from(unscored: Unscored) -> Self {
        unscored.cause().into()
    }
}
