//! Whether a line plainly picks one option.
//!
//! A plain line is a few known words of choosing, one name, and then nothing that could take the choice back. There are
//! endless ways to reject an option and few to pick one, so only the second are listed. Any other line is asked again.

use super::names::{spaced_words, stemmed};

/// The words that may stand before the name.
const OPENINGS: &str = "i we d ll would will should shall let s us am are m re my our the final overall so therefore \
    thus definitely clearly strongly choose chose choosing pick select selected recommend recommended prefer preferred \
    go going proceed with for vote opt hire use best right correct winner answer choice decision recommendation option \
    is team group committee adopt candidate supplier vendor based on evidence facts \
    boxed text textbf я мы бы мой наш за выбираю выбираем выбрать выбрал рекомендую рекомендуем голосую выбор вариант \
    лучший это";
/// The words that may complete a sentence which the name begins, and those of them that make it a choice.
const LINKS: &str = "is it s the a my our clear clearly overall option supplier candidate one fit here should be это";
const VERBS: &str = "is s should wins chosen selected preferred recommended это лучше лучший";
const PRAISE: &str = "best better right strongest choice pick winner wins chosen selected preferred recommended \
    лучше лучший выбор";
/// What follows one of these is the reason.
const REASONS: [&str; 17] = [
    "because",
    "since",
    "as it",
    "as its",
    "as they",
    "due to",
    "owing to",
    "thanks to",
    "based on",
    "for its",
    "given its",
    "reason",
    "reasoning",
    "потому что",
    "так как",
    "поскольку",
    "благодаря",
];
/// A rival that follows one of these is passed over.
const CONTRASTS: [&str; 8] = ["over", "rather than", "instead of", "not", "and not", "не", "а не", "вместо"];
/// A rival that comes before one of these is found wanting.
const FAULTS: [&str; 4] = ["is too", "was too", "is worse", "слишком"];
/// With one of these, a remark may take the choice back.
const DOUBTS: &str = "or maybe perhaps possibly probably but however although though actually instead wait if unless \
    otherwise tie tied equal equally both either neither no not t never none cannot too worst last out avoid against \
    reject rejected eliminated excluded ruled disqualified unsuitable unsafe loses insufficient unclear undecided \
    или либо возможно но однако если нет не ни ничья слишком отклонить отклонен исключен хуже";
/// A rival that follows one of these, in a reason, may be the real choice.
const TURNS: &str = "or but however actually instead wait otherwise unless so choose pick prefer или либо но однако";
/// With one of these, a sentence only compares.
const COMPARISONS: &str = "than over unlike versus vs compared beats outperforms not чем не отличие";
/// A name is never shortened to fewer letters.
const LEAST_LETTERS: usize = 4;

/// Whether the name may be followed by a remark, as in "Mill Yard (the lowest rent)".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remarks {
    Allowed,
    Refused,
}

struct Word {
    text: String,
    /// Without a Russian ending.
    stem: String,
    /// A comma, a stop, a dash or a bracket stands before it.
    follows_mark: bool,
}

/// The words of each option's name.
struct Names(Vec<Vec<Word>>);

/// A name in a line.
#[derive(Clone, Copy)]
struct Mention {
    option: usize,
    length: usize,
}

pub(super) fn pick(line: &str, options: &[String], remarks: Remarks) -> Option<usize> {
    if let Some(option) = options.iter().position(|option| option.trim() == line.trim()) {
        return Some(option);
    }
    let names = Names::of(options);
    let words = words(line);
    for start in 0..words.len() {
        if let Some(Mention { option, length }) = names.at(&words[start..])
            && leaves_it_chosen(&words[start + length..], option, &names, remarks)
        {
            return Some(option);
        }
        let is_list_mark = start == 0 && is_number_or_letter(&words[0]) && names.at(&words).is_none();
        let may_open = is_among(OPENINGS, &words[start]) || (is_list_mark && words.get(1)?.follows_mark);
        if !may_open {
            return None;
        }
    }
    None
}

/// Whether a sentence arrives at another option, as "The right one is Mill Yard" does.
pub(super) fn ends_on_rival(sentence: &str, option: usize, options: &[String]) -> bool {
    let names = Names::of(options);
    let words = words(sentence);
    let is_last_rival = |start: usize| {
        names.at(&words[start..]).is_some_and(|name| name.option != option && start + name.length == words.len())
    };
    (0..words.len()).any(is_last_rival) && !words.iter().any(|word| is_among(COMPARISONS, word))
}

/// Whether the words after an option's name leave it as the choice.
fn leaves_it_chosen(rest: &[Word], option: usize, names: &Names, remarks: Remarks) -> bool {
    let is_rival_at = |position: usize| names.at(&rest[position..]).is_some_and(|other| other.option != option);
    if rest.is_empty() {
        return true;
    }
    if after_any(&REASONS, rest).is_some() {
        let turn = rest.iter().position(|word| is_among(TURNS, word)).unwrap_or(rest.len());
        return !(turn..rest.len()).any(is_rival_at);
    }
    if let Some(after) = after_rivals(rest, option, names).or_else(|| after_praise(rest)) {
        return leaves_it_chosen(after, option, names, remarks);
    }
    if !rest[0].follows_mark || remarks == Remarks::Refused {
        return false;
    }
    match (0..rest.len()).find(|&position| is_rival_at(position)) {
        None => !rest.iter().any(|word| is_among(DOUBTS, word)),
        Some(0) => names.at(rest).is_some_and(|rival| is_only_a_fault(&rest[rival.length..], names)),
        Some(_) => false,
    }
}

/// What follows "rather than Ash Lane or Dock Road".
fn after_rivals<'a>(words: &'a [Word], option: usize, names: &Names) -> Option<&'a [Word]> {
    let after_rival = |words: &'a [Word]| {
        let words = after_any(&["the"], words).unwrap_or(words);
        let rival = names.at(words).filter(|rival| rival.option != option)?;
        Some(&words[rival.length..])
    };
    let mut rest = after_rival(after_any(&CONTRASTS, words)?)?;
    while let Some(after) = after_any(&["and", "or", "и", "или"], rest).and_then(after_rival) {
        rest = after;
    }
    Some(rest)
}

/// What follows "is a better fit".
fn after_praise(words: &[Word]) -> Option<&[Word]> {
    let length = words.iter().take_while(|word| is_among(LINKS, word) || is_among(PRAISE, word)).count();
    let (clause, rest) = words.split_at(length);
    // "No clear winner" does not praise the option "No".
    let is_about_the_name = clause.first().is_some_and(|word| word.follows_mark || is_among(VERBS, word));
    (is_about_the_name && clause.iter().any(|word| is_among(PRAISE, word))).then_some(rest)
}

/// Whether the words after a rival's name are no more than "is too slow".
fn is_only_a_fault(words: &[Word], names: &Names) -> bool {
    let Some(fault) = after_any(&FAULTS, words) else { return false };
    let goes_on = |position: usize| {
        let word = &fault[position];
        word.follows_mark || word.text == "to" || is_among(DOUBTS, word) || names.at(&fault[position..]).is_some()
    };
    !(0..fault.len()).any(goes_on)
}

/// What follows whichever of some phrases the words begin with.
fn after_any<'a>(phrases: &[&str], words: &'a [Word]) -> Option<&'a [Word]> {
    phrases.iter().find_map(|phrase| {
        let (start, rest) = words.split_at_checked(phrase.split(' ').count())?;
        start.iter().map(|word| word.text.as_str()).eq(phrase.split(' ')).then_some(rest)
    })
}

fn is_among(list: &str, word: &Word) -> bool {
    list.split(' ').any(|known| known == word.text)
}

fn is_number_or_letter(word: &Word) -> bool {
    word.text.len() == 1 || word.text.bytes().all(|byte| byte.is_ascii_digit())
}

fn words(line: &str) -> Vec<Word> {
    // These signs hedge or reject as surely as the words do.
    let spelled = line.replace(['?', '/'], " or ").replace(['❌', '✗', '✘', '👎'], " not ").replace("~~", " not ");
    let spelled = spelled.replace(" - ", ",").replace('ё', "е");
    let mut words = Vec::new();
    let mut previous = "";
    for piece in spelled.split([',', ';', ':', '.', '!', '(', ')', '—', '–', '|', '\n']) {
        // The point in "GPT-4.5" ends no name.
        let is_digit = |character: char| character.is_ascii_digit();
        let is_marked = !(previous.ends_with(is_digit) && piece.starts_with(is_digit));
        previous = piece;
        for (position, text) in spaced_words(piece).split_whitespace().enumerate() {
            let stem = if text.is_ascii() { text.to_owned() } else { stemmed(text) };
            words.push(Word { text: text.to_owned(), stem, follows_mark: position == 0 && is_marked });
        }
    }
    words
}

impl Names {
    fn of(options: &[String]) -> Self {
        let name = |option: &String| {
            let mut words = words(option);
            // "The Canal Line" goes by "Canal Line", and "Option B" by "B".
            if words.len() > 1 && is_among("the option вариант", &words[0]) {
                words.remove(0);
            }
            words
        };
        Self(options.iter().map(name).collect())
    }

    /// The option whose name, or whose first words, the line begins with. A name as it is written outranks a stem.
    fn at(&self, line: &[Word]) -> Option<Mention> {
        self.only_one(line, |word| &word.text)
            .into_iter()
            .chain(self.only_one(line, |word| &word.stem))
            .rev()
            .max_by_key(|mention| mention.length)
    }

    fn only_one(&self, line: &[Word], form: fn(&Word) -> &String) -> Option<Mention> {
        let shared = |name: &Vec<Word>| name.iter().zip(line).take_while(|(own, said)| form(own) == form(said)).count();
        let length = self.0.iter().map(shared).max().filter(|&length| length > 0)?;
        let fitting: Vec<usize> = (0..self.0.len()).filter(|&option| shared(&self.0[option]) == length).collect();
        let whole: Vec<usize> = fitting.iter().copied().filter(|&option| self.0[option].len() == length).collect();
        let letters: usize = line[..length].iter().map(|word| word.text.chars().count()).sum();
        // "A: the biomedical firm" goes by its letter.
        let ends_at_mark = |option: usize| self.0[option][length].follows_mark;
        match (whole.as_slice(), fitting.as_slice()) {
            (&[option], _) => Some(Mention { option, length }),
            ([], &[option]) if letters >= LEAST_LETTERS || ends_at_mark(option) => Some(Mention { option, length }),
            _ => None,
        }
    }
}
