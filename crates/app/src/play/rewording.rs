//! A reworded fact may no longer say what its label says, so the label is unchecked until someone answers for it.

use std::{collections::BTreeMap, sync::Arc};

use engine::{Choice, Label, Stance, Template, mentions, mentions_apart};

use super::names::option_names;
use crate::t;

/// In a shorter word, one letter often changes the meaning: "now" and "not".
const SHORTEST_MISTYPED_WORD: usize = 4;
const MOST_TYPOS: usize = 2;

/// The words that each fact had when its label was last sure, by the fact's id. Without them, typing letter by letter
/// would pass for a run of typos. They are in no link or file, since the user may have meant to remove them.
#[derive(Clone, Debug, Default)]
pub(super) struct LabelledWords(BTreeMap<u32, String>);

impl LabelledWords {
    /// Marks the label of a fact whose text has just changed from the one in `before`.
    pub(super) fn follow_text(&mut self, id: u32, fact: usize, before: &Template, after: &mut Arc<Template>) {
        let Some(old) = before.facts.get(fact).filter(|old| old.label.is_known()) else { return };
        if !old.label.is_unchecked {
            self.0.entry(id).or_insert_with(|| old.text.clone());
        }
        if let Some(words) = self.0.get(&id) {
            let new = &mut Arc::make_mut(after).facts[fact];
            new.label.is_unchecked = !differs_by_typos(words, &new.text);
        }
    }

    /// Keeps only the words that a question is still open about.
    pub(super) fn forget_settled(&mut self, ids: &[u32], template: &Template) {
        let is_open =
            |id: &u32| ids.iter().zip(&template.facts).any(|(own, fact)| own == id && fact.label.is_unchecked);
        self.0.retain(|id, _| is_open(id));
    }
}

/// Whether only capitals, spaces, punctuation and a slip or two of the finger differ.
pub fn differs_by_typos(old: &str, new: &str) -> bool {
    let (old, new) = (words(old), words(new));
    let changed: Vec<_> = old.iter().zip(&new).filter(|(old, new)| old != new).collect();
    old.len() == new.len() && changed.len() <= MOST_TYPOS && changed.iter().all(|(old, new)| is_slip(old, new))
}

fn words(text: &str) -> Vec<String> {
    let bare = text.split_whitespace().map(|word| word.trim_end_matches(['.', ',', ';', ':', '!']));
    bare.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The first letter must stay, or "lowest" could become "slowest". A number never slips.
fn is_slip(old: &str, new: &str) -> bool {
    let is_plain = |word: &str| word.chars().all(|letter| letter.is_alphabetic() || "'’".contains(letter));
    let is_long = old.chars().count().max(new.chars().count()) >= SHORTEST_MISTYPED_WORD;
    let has_same_letters = strsim::levenshtein(old, new) == 2;
    let starts_alike = old.chars().next() == new.chars().next();
    is_plain(old)
        && is_plain(new)
        && starts_alike
        && strsim::osa_distance(old, new) == 1
        && (is_long || has_same_letters)
}

/// "Still for Hallum?"
pub fn question(label: Label, names: &[String]) -> String {
    match label.evidence() {
        Some((option, Stance::For)) => t!("reworded.for", option = names[option]),
        Some((option, Stance::Against)) => t!("reworded.against", option = names[option]),
        None if label.is_background() => t!("reworded.background"),
        None => t!("reworded.irrelevant"),
    }
}

/// The options that a fact may now be about: those that it names, or else the one in its label, or else any.
pub fn subjects(template: &Template, fact: usize) -> Vec<usize> {
    let fact = &template.facts[fact];
    let names = option_names(template);
    let all = 0..names.len();
    let named: Vec<usize> = all.clone().filter(|&option| !mentions(&fact.text, &names[option]).is_empty()).collect();
    match fact.label.option {
        _ if !named.is_empty() => named,
        Some(option) => vec![option],
        None => all.collect(),
    }
}

/// The answers to [`question`] other than yes.
pub fn other_answers(template: &Template, fact: usize) -> Vec<Label> {
    let own = template.facts[fact].label;
    let sides = |option: usize| Stance::ALL.iter().map(move |&stance| Label::relevant(option, stance));
    let answers = subjects(template, fact).into_iter().flat_map(sides).chain([Label::irrelevant()]);
    answers.filter(|answer| answer.evidence() != own.evidence() || answer.is_relevant() != own.is_relevant()).collect()
}

/// How many facts still use an option's earlier name.
pub fn facts_naming(template: &Template, earlier: &str) -> usize {
    template.facts.iter().filter(|fact| !mentions_apart(&fact.text, earlier, &template.options).is_empty()).count()
}
