//! Where a block, a column or a holder goes. The words of a heading only suggest a place, which the teacher sees and confirms.

use llm::{
    reading::names::{spaced_words, stemmed},
    shorten::excerpt,
};

use crate::{
    shared::choosing::{Answer, Menu},
    t,
};

const EVERYONE: &str = "public shared common everyone everybody all общая общие общее всем все всех";
const ROLE: &str = "private unique only role личная личные частная частные только роль";
const FACTS: &str = "information info facts sheet knowledge информация сведения факты";
/// The other words of such headings, which are no part of a role's name.
const FILLER: &str = "for to of the by what your has known knows group members participants roles для что известно знает знают участников";
const OPTION: &str = "candidate option suspect applicant кандидат вариант подозреваемый подозреваемая";
const OPTIONS: &str = "candidates options suspects finalists кандидаты варианты подозреваемые";
/// "Instructor only" has the form of a role's heading. These words withhold a suggestion, and never give a text a place.
const TEACHER: &str = "teacher teachers teaching instructor instructors facilitator facilitators tutor lecturer \
    professor moderator debrief преподаватель преподавателей учитель ведущий разбор";
const ANSWER: &str = "answer answers solution correct ответ правильный верный";
const NOTE: &str = "note nb ta заметка примечание";
/// What an author calls the parts of a hidden profile.
const PLOT: &str = "decoy trap clincher distractor herring ловушка приманка";
const CLASS: &str = "students groups most студенты группы большинство";
const LONGEST_NAME_WORDS: usize = 4;
const LONGEST_LABEL: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// It goes nowhere.
    Teacher,
    Title,
    Story,
    /// A list of the options' names.
    Options,
    Everyone,
    Role(String),
    /// Its heading is an option, and its facts are about that.
    Option,
    /// More for whoever gets the block above.
    Above,
    /// A column, by the name that it has in our own tables.
    Column(String),
}

/// A block, a column or a holder, as the teacher is shown it.
pub(super) struct Part {
    pub id: String,
    pub label: String,
    pub lines: Vec<String>,
    pub place: Place,
    /// Its menu, apart from the roles of other parts.
    pub offered: Vec<Place>,
}

impl Place {
    /// What a heading's words say, if anything. A role that it does not name has an empty name.
    pub(super) fn marked_by(heading: &str) -> Option<Self> {
        let words = words(heading);
        let has = |known: &str| words.iter().any(|word| is(word, known));
        let name = own_words(&words);
        // Russian says whose it is by a case ending: «Информация мастера».
        let is_genitive = matches!(words[..], [first, _] if is(first, FACTS) && !first.is_ascii());
        let is_for_someone = is_genitive || (has(FACTS) && (has("for для") || heading.contains(['\'', '’'])));
        match words[..] {
            _ if sounds_like_teachers(heading) => Some(Self::Teacher),
            [only] | ["The", only] if is(only, OPTIONS) => Some(Self::Options),
            [first, second, ..] if is(first, OPTION) && !second.starts_with(char::is_lowercase) => Some(Self::Option),
            _ if !name.is_empty() && name.iter().all(|word| is(word, EVERYONE)) => Some(Self::Everyone),
            _ if name.len() > LONGEST_NAME_WORDS || has(EVERYONE) => None,
            _ if name.is_empty() => has(ROLE).then(|| Self::Role(String::new())),
            _ => (has(ROLE) || is_for_someone).then(|| Self::role(heading)),
        }
    }

    /// The role that a heading names: "Role 2: Chef", "Chef only" and "Chef's information" are all the chef.
    pub(super) fn role(heading: &str) -> Self {
        let words = words(heading);
        let name = match own_words(&words) {
            [number, name @ ..] if is_number(number) && !name.is_empty() => name,
            [number] if is_number(number) || number.chars().count() == 1 => &words,
            [] => &words,
            name => name,
        };
        Self::Role(name.join(" ").trim_end_matches("'s").trim_end_matches("’s").to_owned())
    }

    pub(super) fn chosen(id: &str, answer: &Answer) -> Option<Self> {
        let chosen = answer.menus.get(id)?;
        let plain = [Self::Teacher, Self::Title, Self::Story, Self::Options, Self::Everyone, Self::Option, Self::Above];
        match chosen.split_once(':') {
            Some(("role", name)) => Some(Self::Role(name.to_owned())),
            Some((_, name)) => Some(Self::Column(name.to_owned())),
            None => plain.into_iter().find(|place| place.id() == *chosen),
        }
    }

    fn id(&self) -> String {
        match self {
            Self::Teacher => "teacher".to_owned(),
            Self::Title => "title".to_owned(),
            Self::Story => "story".to_owned(),
            Self::Options => "options".to_owned(),
            Self::Everyone => "everyone".to_owned(),
            Self::Option => "option".to_owned(),
            Self::Above => "above".to_owned(),
            Self::Role(name) => ["role:", name].concat(),
            Self::Column(name) => ["column:", name].concat(),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Teacher => t!("place.teacher"),
            Self::Title => t!("place.title"),
            Self::Story => t!("place.story"),
            Self::Options => t!("place.options"),
            Self::Everyone => t!("place.everyone"),
            Self::Option => t!("place.option"),
            Self::Above => t!("place.above"),
            Self::Role(name) => t!("place.role", name = excerpt(name, 40)),
            Self::Column(name) => match name.as_str() {
                "fact" => t!("place.facts"),
                "option" => t!("place.about"),
                "stance" => t!("exercise.lean"),
                "holders" => t!("place.holders"),
                _ => t!("place.field", name = name),
            },
        }
    }
}

/// Every menu also offers the roles that the other parts have.
pub(super) fn menus(parts: &[Part]) -> Vec<Menu> {
    let roles: Vec<Place> =
        parts.iter().map(|part| part.place.clone()).filter(|place| matches!(place, Place::Role(_))).collect();
    let menu = |part: &Part| {
        let mut options = Vec::new();
        for place in [&[Place::Teacher][..], &part.offered, &roles, std::slice::from_ref(&part.place)].concat() {
            let option = (place.id(), place.name());
            if !options.contains(&option) {
                options.push(option);
            }
        }
        let label = excerpt(&part.label, LONGEST_LABEL);
        Menu { id: part.id.clone(), label, about: part.lines.clone(), options, chosen: part.place.id() }
    };
    parts.iter().map(menu).collect()
}

/// The option that a heading names. "Candidate A" is all the name that it has.
pub(super) fn option_name(heading: &str) -> String {
    match &words(heading)[..] {
        [first, number, name @ ..] if is(first, OPTION) && is_number(number) && !name.is_empty() => name.join(" "),
        [first, name @ ..] if is(first, OPTION) && name.concat().chars().count() > 1 => name.join(" "),
        _ => heading.trim_end_matches(':').to_owned(),
    }
}

/// "Detective" of "Detective 2", and "Site" of "Site B: Hilltop".
pub(super) fn series(heading: &str) -> Option<&str> {
    match words(heading)[..] {
        [name, number, ..] if is_number(number) || (number.chars().count() == 1 && number != number.to_lowercase()) => {
            Some(name)
        }
        _ => None,
    }
}

/// What makes it a role's heading: "only" in "Chef only".
pub(super) fn role_marks(heading: &str) -> Vec<String> {
    words(heading).into_iter().filter(|word| is(word, ROLE) || is(word, FACTS)).map(str::to_lowercase).collect()
}

pub(super) fn sounds_like_teachers(text: &str) -> bool {
    has_any_form(text, TEACHER) || speaks_of_answer(text)
}

pub(super) fn speaks_of_answer(text: &str) -> bool {
    has_any_form(text, ANSWER)
}

fn has_any_form(text: &str, known: &str) -> bool {
    let known = stemmed(known);
    spaced_words(&stemmed(text)).split_whitespace().any(|word| is(word, &known))
}

pub(super) fn speaks_of_plot(text: &str) -> bool {
    has_any_form(text, PLOT)
}

/// Such as "Students who pool their facts will pick Boris."
pub(super) fn speaks_of_class(text: &str) -> bool {
    words(text).first().is_some_and(|first| is(first, CLASS))
}

/// Such as "Answer: Boris" and "Note to self: most choose Anna", at the start of any sentence.
pub(super) fn has_teachers_label(line: &str) -> bool {
    let mut labels = line.split(". ").filter_map(|sentence| Some(sentence.split_once(':')?.0));
    labels.any(|label| {
        words(label).len() <= LONGEST_NAME_WORDS && (sounds_like_teachers(label) || has_any_form(label, NOTE))
    })
}

fn words(heading: &str) -> Vec<&str> {
    let words = heading.split_whitespace().map(|word| word.trim_matches([':', '.', '(', ')', '[', ']', '–', '—', '-']));
    words.filter(|word| !word.is_empty()).collect()
}

/// Without the words at either end that any such heading may have.
fn own_words<'a>(words: &'a [&'a str]) -> &'a [&'a str] {
    let is_own = |word: &&str| ![ROLE, FACTS, FILLER].iter().any(|known| is(word, known));
    let ends = words.iter().position(is_own).zip(words.iter().rposition(is_own));
    ends.map_or(&[], |(start, end)| &words[start..=end])
}

fn is_number(word: &str) -> bool {
    word.chars().all(|mark| mark.is_ascii_digit())
}

fn is(word: &str, known: &str) -> bool {
    let word = word.to_lowercase();
    known.split_whitespace().any(|known| known == word)
}
