//! What a memory line costs, and how much a memory may spend.
//!
//! Frozen: links rely on these exact counts. Scripts are told apart by fixed ranges, not by Unicode tables, which
//! change between compilers.

use crate::{choices, holders::Holders};

choices! {
    /// How facts are priced when the budget is set.
    Basis in "basis" {
        Full = "full",
        Held = "held",
        Facts = "facts",
    }
}

impl Basis {
    pub fn line_cost(self, text_tokens: u32, tags: usize) -> u32 {
        match self {
            Basis::Facts => 1,
            Basis::Full | Basis::Held => text_tokens + 1 + 2 * tags as u32,
        }
    }

    /// `percent` of the cost of all facts, rounded down.
    pub fn budget(self, percent: u8, text_tokens: &[u32], holders: &[Holders], agents: usize) -> u32 {
        let mut total = 0;
        for (fact, &tokens) in text_tokens.iter().enumerate() {
            total += self.line_cost(tokens, if self == Basis::Held { holders[fact].count() } else { agents });
        }
        total * u32::from(percent) / 100
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Space,
    Latin,
    Cyrillic,
    Digits,
    Punctuation,
    Other,
}

/// An estimate of the text's length in `cl100k_base` tokens.
pub fn estimate(text: &str) -> u32 {
    let mut total = 0;
    let mut script = Script::Space;
    let mut length = 0;
    for character in text.chars().chain([' ']) {
        let next = script_of(character);
        if next != script {
            total += run_tokens(script, length);
            script = next;
            length = 0;
        }
        length += 1;
    }
    total
}

fn run_tokens(script: Script, length: u32) -> u32 {
    match script {
        Script::Space => 0,
        Script::Latin => length.div_ceil(10),
        Script::Cyrillic => length.div_ceil(2),
        Script::Digits => length.div_ceil(3),
        Script::Punctuation => 1,
        Script::Other => length,
    }
}

fn script_of(character: char) -> Script {
    match character {
        '\0'..=' ' | '\u{a0}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{3000}' => Script::Space,
        'a'..='z' | 'A'..='Z' | '\u{c0}'..='\u{24f}' | '\u{300}'..='\u{36f}' => Script::Latin,
        '\u{400}'..='\u{52f}' => Script::Cyrillic,
        '0'..='9' => Script::Digits,
        '!'..='\u{bf}' | '\u{2010}'..='\u{206f}' => Script::Punctuation,
        _ => Script::Other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_words_digits_and_punctuation() {
        assert_eq!(estimate(""), 0);
        assert_eq!(estimate("Mill Yard has the lowest rent."), 7);
        assert_eq!(estimate("ultrasound diagnostics"), 1 + 2);
        assert_eq!(estimate("1234567 km?!"), 3 + 1 + 1);
        assert_eq!(estimate("аренда 倉庫"), 3 + 2);
    }

    #[test]
    fn prices_by_basis() {
        let tokens = [10, 10];
        let holders = [Holders::only(0), Holders::everyone(4)];
        assert_eq!(Basis::Full.budget(60, &tokens, &holders, 4), 22);
        assert_eq!(Basis::Held.budget(60, &tokens, &holders, 4), 19);
        assert_eq!(Basis::Facts.budget(60, &[10; 12], &[Holders::NOBODY; 12], 4), 7);
    }
}
