//! Checks that a template is a fair hidden-profile task. It warns and never blocks.

use crate::{
    margin::Scores,
    template::{Role, Template},
};

/// Words that would give the answer away. A trailing `*` stands for any ending.
const HINT_WORDS: &str = "best worst correct incorrect decoy* distractor* recommend* ideal optimal superior inferior \
    winner preferred irrelevant лучш* наилучш* худш* наихудш* правильн* неправильн* верный неверный приманк* \
    рекоменд* идеальн* оптимальн* победител* предпочтительн*";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// This many facts have no label, so the checks of the scores cannot run.
    Unlabelled(usize),
    /// This many facts were reworded, and nobody has said that their labels still hold.
    Unchecked(usize),
    CorrectDoesNotLeadOverAll,
    DecoyDoesNotLeadOnDecoys,
    CorrectDoesNotLeadOnSupport,
    HintWord {
        fact: usize,
        word: String,
    },
}

pub fn verify(template: &Template) -> Vec<Warning> {
    let mut warnings = match template.unlabelled() {
        0 => score_warnings(template),
        count => vec![Warning::Unlabelled(count)],
    };
    if template.unchecked() > 0 {
        warnings.push(Warning::Unchecked(template.unchecked()));
    }
    for (index, fact) in template.facts.iter().enumerate() {
        warnings.extend(hint_word(&fact.text, &template.options).map(|word| Warning::HintWord { fact: index, word }));
    }
    warnings
}

fn score_warnings(template: &Template) -> Vec<Warning> {
    let roles = template.roles();
    let leader = |only: Option<Role>| {
        let facts = template.facts.iter().zip(&roles).filter(|(_, role)| only.is_none_or(|only| only == **role));
        Scores::of(template.options.len(), facts.map(|(fact, _)| fact.label)).leader()
    };
    let mut warnings = Vec::new();
    if leader(None) != Some(template.correct) {
        warnings.push(Warning::CorrectDoesNotLeadOverAll);
    }
    if leader(Some(Role::Decoy)) != Some(template.rival()) {
        warnings.push(Warning::DecoyDoesNotLeadOnDecoys);
    }
    if leader(Some(Role::Support)) != Some(template.correct) {
        warnings.push(Warning::CorrectDoesNotLeadOnSupport);
    }
    warnings
}

fn hint_word(text: &str, options: &[String]) -> Option<String> {
    // An option called "Ideal Homes" hints at nothing by being named.
    let text = options.iter().fold(text.to_owned(), |text, option| text.replace(option.as_str(), " ")).to_lowercase();
    let is_hint = |word: &&str| {
        HINT_WORDS.split(' ').any(|hint| hint.strip_suffix('*').map_or(hint == *word, |stem| word.starts_with(stem)))
    };
    text.split(|character: char| !character.is_alphanumeric()).find(is_hint).map(str::to_owned)
}
