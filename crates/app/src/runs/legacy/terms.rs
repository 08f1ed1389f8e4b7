//! A clause reduced to what matters for matching. The word lists cover English and Russian.

use engine::draws::ascending;
use llm::reading::names::spaced_words;

const FILLERS: &str = "a an the s of to in on at by for from with as than that this these those it its their they them \
    is are was were be been has have had do does did don doesn didn isn aren wasn weren hasn haven won will would can \
    could also very each all any there which who i we our my or и в во на по с со у о об за из к от до что как это а но \
    его её их чем для";
const NEGATIONS: &str = "no not t never none neither without cannot lacks lack lacking не нет ни без никогда";
/// Each word's position is its value.
const UNITS: [&str; 2] = [
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen \
     eighteen nineteen",
    "ноль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
];
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
/// A statement that swaps one side of a pair for the other says the opposite.
const OPPOSITES: &str = "lower,less,fewer,below,under,cheaper,smaller/higher,more,above,over,dearer,larger,bigger,greater \
    lowest,least,cheapest,smallest/highest,most,dearest,largest passed,passes,pass/failed,fails,fail \
    rose,rises,raised,increased,increases,doubles,doubled/fell,falls,cut,cuts,decreased,decreases,halves,halved \
    faster,quicker,fast/slower,slow shorter,short/longer,long before,early,earlier/after,late,later \
    better,good/worse,bad,poor open,opens,opened/closed,closes,shut inside,within/outside,beyond near,nearer/far,further \
    safe/unsafe includes,included/excludes,excluded always/rarely,seldom \
    ниже,меньше,дешевле/выше,больше,дороже быстрее/медленнее раньше/позже лучше/хуже";
const STEM_LETTERS: usize = 5;

#[derive(Default)]
pub(crate) struct Terms {
    /// One bit for each option named.
    pub options: u8,
    stems: Vec<String>,
    numbers: Vec<u64>,
    is_negated: bool,
    /// Two bits for each pair of opposites: one for each side that occurs.
    directions: u64,
}

impl Terms {
    pub(crate) fn add(&mut self, other: &Terms) {
        self.options |= other.options;
        self.stems.extend_from_slice(&other.stems);
        self.numbers.extend(&other.numbers);
        self.is_negated |= other.is_negated;
        self.directions |= other.directions;
    }

    /// `subject` stands in if these terms name no option.
    pub(crate) fn states(&self, fact: &Terms, subject: u8) -> bool {
        let options = if self.options == 0 { subject } else { self.options };
        if (fact.options != 0 && options != fact.options) || self.is_negated != fact.is_negated {
            return false;
        }
        // "One" is often a pronoun, so it may go missing, but not be replaced by another number.
        let has_other_number = self.numbers.iter().any(|number| *number != 1 && !fact.numbers.contains(number));
        let numbers_agree =
            fact.numbers.iter().all(|number| self.numbers.contains(number) || (*number == 1 && !has_other_number));
        let lost = fact.directions & !self.directions;
        let gained = self.directions & !fact.directions;
        let first_sides = 0x5555_5555_5555_5555;
        let is_reversed = (lost & first_sides) << 1 & gained != 0 || (gained & first_sides) << 1 & lost != 0;
        let common = fact.stems.iter().filter(|stem| self.stems.contains(stem)).count();
        numbers_agree && !is_reversed && !fact.stems.is_empty() && common * 5 >= fact.stems.len() * 3
    }
}

pub(crate) struct Vocabulary {
    options: Vec<String>,
    /// The stems by which each option may be named, longest name first.
    names: Vec<(usize, Vec<String>)>,
}

impl Vocabulary {
    pub(crate) fn new(options: &[String]) -> Self {
        let full: Vec<Vec<String>> =
            options.iter().map(|option| spaced_words(option).split_whitespace().map(stem).collect()).collect();
        let by_length = ascending(full.iter().map(|name| u32::MAX - name.len() as u32));
        let mut names: Vec<(usize, Vec<String>)> =
            by_length.into_iter().map(|option| (option, full[option].clone())).collect();
        // People shorten "Hallum Diagnostics" to "Hallum".
        for (option, name) in full.iter().enumerate() {
            let is_own = |word: &&String| {
                word.chars().count() > 3 && full.iter().filter(|other| other.contains(word)).count() == 1
            };
            names.extend(name.first().filter(is_own).map(|word| (option, vec![word.clone()])));
        }
        names.retain(|(_, name)| !name.is_empty());
        Self { options: options.to_vec(), names }
    }

    /// Joins the words of each option's name, so that no clause ends inside it.
    pub(crate) fn protect_names(&self, text: &str) -> String {
        self.options
            .iter()
            .fold(text.to_owned(), |text, option| text.replace(option.as_str(), &option.replace(' ', "\t")))
    }

    pub(crate) fn terms(&self, clause: &str) -> Terms {
        let spaced = spaced_words(&plain_numbers(clause));
        let words: Vec<&str> = spaced.split_whitespace().collect();
        let stems: Vec<String> = words.iter().map(|word| stem(word)).collect();
        let mut terms = Terms::default();
        let mut position = 0;
        while let Some(&word) = words.get(position) {
            if let Some((option, name)) = self.names.iter().find(|(_, name)| stems[position..].starts_with(name)) {
                terms.options |= 1 << option;
                position += name.len();
                continue;
            }
            if let Some((value, length)) = number(&words[position..]) {
                terms.numbers.push(value);
                position += length;
                continue;
            }
            if place_in(NEGATIONS, word).is_some() {
                terms.is_negated = true;
            } else if place_in(FILLERS, word).is_none() {
                let side = OPPOSITES.split([' ', '/']).position(|side| side.split(',').any(|known| known == word));
                terms.directions |= side.map_or(0, |side| 1 << side);
                terms.stems.push(stems[position].clone());
            }
            position += 1;
        }
        terms
    }
}

fn place_in(list: &str, word: &str) -> Option<u64> {
    list.split(' ').position(|known| known == word).map(|position| position as u64)
}

/// Writes "1,200" as "1200" and "%" as a word.
fn plain_numbers(text: &str) -> String {
    let mut plain = String::new();
    for piece in text.split(',') {
        let ends_group = piece.bytes().take_while(u8::is_ascii_digit).count() == 3
            && plain.ends_with(|last: char| last.is_ascii_digit());
        plain += if ends_group { "" } else { " " };
        plain += piece;
    }
    plain.replace('%', " percent ").replace("per cent", "percent").replace("процент", "percent")
}

/// The number that these words begin with, and how many words it takes.
fn number(words: &[&str]) -> Option<(u64, usize)> {
    let unit = |word: &str| UNITS.iter().find_map(|list| place_in(list, word));
    let (value, length) = match place_in(TENS, words[0]).map(|tens| 10 * (tens + 2)) {
        Some(tens) => words
            .get(1)
            .and_then(|word| unit(word))
            .filter(|&ones| ones < 10)
            .map_or((tens, 1), |ones| (tens + ones, 2)),
        None => (unit(words[0]).or_else(|| words[0].trim_end_matches(char::is_alphabetic).parse().ok())?, 1),
    };
    Some(match words.get(length).copied() {
        Some("hundred") => (value.saturating_mul(100), length + 1),
        Some("thousand") => (value.saturating_mul(1000), length + 1),
        _ => (value, length),
    })
}

/// Enough of a word to survive its endings.
fn stem(word: &str) -> String {
    let endings = ["ing", "ed", "es", "s", "e", "ой", "ом", "а", "ы", "у", "е", "и"];
    let bare = endings.iter().find_map(|ending| word.strip_suffix(ending).filter(|bare| bare.chars().count() > 2));
    bare.unwrap_or(word).chars().take(STEM_LETTERS).collect()
}
