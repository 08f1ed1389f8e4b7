//! Whether the small model can read a text. It would answer one in another language all the same, from noise.

use engine::Template;
use whatlang::Lang;

/// A line with two of these is English. The detector mistakes about one English line in 500 for French.
const ENGLISH_WORDS: &str = "a an the of to in on at by for from with as than that this it its their is are was were \
    has have and or not but will can up down out over after once when";
/// Fewer words say nothing of their language.
const LEAST_WORDS: usize = 4;

pub fn is_in_english(template: &Template) -> bool {
    let facts = template.facts.iter().map(|fact| &fact.text);
    let lines: Vec<&str> =
        [&template.task].into_iter().chain(&template.options).chain(facts).map(String::as_str).collect();
    is_english(&lines.join("\n"))
}

/// Each line is judged as well as the whole, since one fact may be in another language than the rest.
pub fn is_english(text: &str) -> bool {
    let is_readable = |line: &str| is_in_latin_script(line) && (has_english_words(line) || !is_surely_foreign(line));
    text.lines().all(is_readable) && !is_surely_foreign(text)
}

fn has_english_words(line: &str) -> bool {
    let words: Vec<String> = line.split_whitespace().map(str::to_lowercase).collect();
    ENGLISH_WORDS.split(' ').filter(|known| words.iter().any(|word| word == known)).count() >= 2
}

/// A stray letter such as μ does not count.
fn is_in_latin_script(line: &str) -> bool {
    let letters = || line.chars().filter(|letter| letter.is_alphabetic());
    let is_latin = |letter: &char| matches!(letter, 'A'..='\u{24f}' | '\u{1e00}'..='\u{1eff}');
    2 * letters().filter(is_latin).count() >= letters().count()
}

/// The guess is set against English alone, since being unsure between Spanish and Portuguese is no doubt of that.
fn is_surely_foreign(text: &str) -> bool {
    // Names come from any language.
    let words: Vec<&str> = text.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).collect();
    let text = words.join(" ");
    let Some(guess) = whatlang::detect_lang(&text).filter(|&guess| guess != Lang::Eng) else { return false };
    let duel = whatlang::Detector::with_allowlist(vec![guess, Lang::Eng]).detect(&text);
    words.len() >= LEAST_WORDS && duel.is_some_and(|winner| winner.lang() != Lang::Eng && winner.is_reliable())
}
