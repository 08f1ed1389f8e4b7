//! What a check finds: the matcher's work, which is slow, and then the corrections laid over it.

use std::sync::Arc;

use engine::{Case, Holders, Pace, Template, choices};
use llm::{ReplyLookup, Step, judge::Judging, thinking, together};
use matcher::{FactMatcher, Match, quotable_sentences};

use super::{
    check::Check,
    log::{Log, MAX_CHARACTERS, Message},
    marks::{Mark, Omission, letters},
};
use crate::{shared::text::number::grouped, t};

choices! {
    /// From the least sure up.
    #[derive(PartialOrd, Ord)]
    Standing in "standing" {
        NotFound = "not-found",
        Rejected = "rejected",
        Possible = "possible",
        Stated = "stated",
    }
}

/// The matches in a check's texts, before any correction.
#[derive(Debug)]
pub struct MatchedTexts {
    pub template: Arc<Template>,
    pub log: Log,
    /// Without its thinking.
    pub memory: Arc<str>,
    pub had_thinking: bool,
    /// For each message, and then for the memory.
    passages: Vec<Passage>,
}

#[derive(Debug)]
struct Passage {
    letters: String,
    matches: Vec<Match>,
    omission: Option<Omission>,
}

/// One text's bearing on one fact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// A position in the log, or none for the memory.
    pub message: Option<usize>,
    pub quote: String,
    pub standing: Standing,
    /// The correction that decided it.
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FactTrace {
    pub holders: Holders,
    /// In the order spoken.
    pub said: Vec<Mention>,
    pub kept: Option<Mention>,
}

#[derive(Debug)]
pub struct Findings {
    pub matched: Arc<MatchedTexts>,
    pub case: Case,
    /// One for each fact.
    pub traces: Vec<FactTrace>,
    /// For each message of the log, whether the user has left it in.
    pub is_counted: Vec<bool>,
    /// The corrections whose words or fact are no longer there. They apply again if those come back.
    pub idle_marks: usize,
}

pub struct ModelMatches {
    /// One for each fact that the model finds in a text.
    pub marks: Vec<Mark>,
    /// Once every reply is in, how many could not be read.
    pub unreadable: Step<usize>,
}

impl MatchedTexts {
    pub async fn of(check: &Check, pace: &dyn Pace) -> Result<Self, String> {
        if check.memory.chars().count() > MAX_CHARACTERS {
            return Err(t!("check.memory-too-long", limit = grouped(MAX_CHARACTERS)));
        }
        let log = check.log()?;
        pace.yield_now(0.0).await;
        let matcher = FactMatcher::new(&check.template);
        let memory: Arc<str> = thinking::without_thought(&check.memory).into();
        let mut passages = Vec::new();
        let said = log.messages.iter().map(|message| (message.text.as_str(), Some(Omission::of(message))));
        for (text, omission) in said.chain([(&*memory, None)]) {
            let done = passages.len() as f64 / (log.messages.len() + 1) as f64;
            let matches = match omission {
                Some(_) => matcher.hear(text, pace, done).await,
                None => matcher.hear_memory(text, pace, done).await,
            };
            passages.push(Passage { letters: letters(text), matches, omission });
        }
        Ok(Self { template: check.template.clone(), log, had_thinking: memory != check.memory, memory, passages })
    }

    pub fn has_memory(&self) -> bool {
        self.had_thinking || !self.memory.trim().is_empty()
    }

    /// None for the memory.
    pub fn speaker(&self, message: Option<usize>) -> Option<&str> {
        Some(&self.log.messages.get(message?)?.speaker)
    }

    /// Each speaker once, in order of appearance.
    pub fn speakers(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.log
            .messages
            .iter()
            .map(|message| message.speaker.as_str())
            .filter(|speaker| seen.insert(*speaker))
            .collect()
    }

    /// The user's ruling on some words of a message, or of the memory.
    pub fn mark(&self, fact: usize, message: Option<usize>, quote: &str, states_it: bool) -> Mark {
        Mark::new(&self.template, fact, self.speaker(message), quote, states_it)
    }
}

impl FactTrace {
    pub fn said_standing(&self) -> Standing {
        best(&self.said)
    }

    pub fn kept_standing(&self) -> Standing {
        best(self.kept.as_slice())
    }

    pub fn needs_review(&self) -> bool {
        [self.said_standing(), self.kept_standing()].contains(&Standing::Possible)
    }

    fn set(&mut self, mention: Mention) {
        if mention.message.is_none() {
            self.kept = Some(mention);
            return;
        }
        match self.said.binary_search_by_key(&mention.message, |earlier| earlier.message) {
            Ok(position) => self.said[position] = mention,
            Err(position) => self.said.insert(position, mention),
        }
    }

    fn get(&self, message: Option<usize>) -> Option<&Mention> {
        self.said.iter().chain(&self.kept).find(|mention| mention.message == message)
    }
}

fn best(mentions: &[Mention]) -> Standing {
    let standings = mentions.iter().map(|mention| mention.standing);
    standings.filter(|&standing| standing != Standing::Rejected).max().unwrap_or(Standing::NotFound)
}

impl Findings {
    /// `check` gives the corrections and the layout. Its texts may be newer than those that were matched.
    pub fn of(matched: Arc<MatchedTexts>, check: &Check) -> Self {
        let messages = &matched.log.messages;
        let template = &matched.template;
        let is_left_in = |(message, passage): (&Message, &Passage)| {
            let omissions = [Omission::Speaker(message.speaker.clone())].into_iter().chain(passage.omission.clone());
            omissions.into_iter().all(|omission| !check.omissions.contains(&omission))
        };
        let is_counted: Vec<bool> = messages.iter().zip(&matched.passages).map(is_left_in).collect();
        let passages = || {
            let counted =
                matched.passages.iter().enumerate().filter(|(position, _)| is_counted.get(*position) != Some(&false));
            counted.map(|(position, passage)| ((position < messages.len()).then_some(position), passage))
        };
        let holders = Check { template: template.clone(), ..check.clone() }.holders();
        let mut traces: Vec<FactTrace> =
            holders.into_iter().map(|holders| FactTrace { holders, ..FactTrace::default() }).collect();
        for (message, passage) in passages() {
            for found @ Match { fact, quote, .. } in &passage.matches {
                let standing = if found.is_confident() { Standing::Stated } else { Standing::Possible };
                traces[*fact].set(Mention { message, quote: quote.clone(), standing, mark: None });
            }
        }

        // The user's word comes last, and so outranks a model's. Of the user's, a yes outranks a no on other words.
        let mut marks: Vec<&Mark> = check.marks.iter().collect();
        marks.sort_by_key(|mark| (mark.model.is_none(), mark.states_it));
        let mut idle_marks = 0;
        for mark in marks {
            let fact = mark.fact_in(template);
            let is_in = mark.finder();
            let found = passages().filter(|(message, passage)| is_in(matched.speaker(*message), &passage.letters));
            let places: Vec<_> = found.filter_map(|(message, _)| Some((fact?, message))).collect();
            if places.is_empty() && mark.model.is_none() {
                idle_marks += 1;
            }
            for (fact, message) in places {
                let is_known = || traces[fact].get(message).is_some_and(|mention| mention.standing == Standing::Stated);
                let standing = if mark.states_it { Standing::Stated } else { Standing::Rejected };
                if mark.model.is_none() || !is_known() {
                    traces[fact].set(Mention {
                        message,
                        quote: mark.quote.clone(),
                        standing,
                        mark: Some(mark.clone()),
                    });
                }
            }
        }
        Self { case: Case::new(template.clone()), matched, traces, is_counted, idle_marks }
    }

    /// The messages that count, with their positions in the log.
    pub fn messages(&self) -> impl Iterator<Item = (usize, &Message)> {
        self.matched.log.messages.iter().enumerate().filter(|(position, _)| self.is_counted[*position])
    }

    /// Each message that counts and then the memory, if there is one.
    pub fn texts(&self) -> impl Iterator<Item = (Option<usize>, &str)> {
        let memory = self.matched.has_memory().then_some((None, &*self.matched.memory));
        self.messages().map(|(position, message)| (Some(position), message.text.as_str())).chain(memory)
    }

    /// The sentences, of the discussion or of the memory, that have every word of a search.
    pub fn search(&self, in_memory: bool, search: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
        let words: Vec<String> = search.split_whitespace().map(str::to_lowercase).collect();
        let texts = self.texts().filter(move |(message, _)| message.is_none() == in_memory);
        let all = texts
            .flat_map(|(message, text)| quotable_sentences(text).into_iter().map(move |sentence| (message, sentence)));
        all.filter(move |(message, sentence)| {
            let text = [self.matched.speaker(*message).unwrap_or_default(), " ", sentence].concat().to_lowercase();
            sentence.contains(char::is_alphanumeric) && words.iter().all(|word| text.contains(word))
        })
    }

    /// What a model finds in each text, as far as its replies go.
    pub fn by_model(&self, lookup: &mut ReplyLookup, model: &str) -> ModelMatches {
        let mut marks = Vec::new();
        let mut steps = Vec::new();
        for (message, text) in self.texts() {
            let step = Judging::of(&self.matched.template, text).ruling_if_any(lookup);
            let mark = |found: &Match| Mark {
                model: Some(model.to_owned()),
                ..self.matched.mark(found.fact, message, &found.quote, true)
            };
            if let Ok(Some(ruling)) = &step {
                marks.extend(ruling.matches.iter().map(mark));
            }
            steps.push(step);
        }
        let unreadable = together(steps).map(|read| read.iter().filter(|ruling| ruling.is_none()).count());
        ModelMatches { marks, unreadable }
    }
}
