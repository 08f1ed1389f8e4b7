//! The languages of the interface.

/// A language of the interface.
#[derive(Debug)]
pub struct Language {
    pub code: &'static str,
    /// Its name in itself.
    pub name: &'static str,
    /// Which of a message's plural forms a count takes.
    pub(crate) plural_form: fn(u64) -> usize,
    pub(crate) thousands: &'static str,
    pub(crate) decimal: &'static str,
}

/// The first is built in. Each other has its files under `public/`.
pub const LANGUAGES: &[Language] = &[
    Language { code: "en", name: "English", plural_form: one_or_other, thousands: ",", decimal: "." },
    Language { code: "ru", name: "Русский", plural_form: one_few_or_many, thousands: "\u{a0}", decimal: "," },
];

impl Language {
    /// The language of a tag such as "ru" or "ru-RU".
    pub fn of(tag: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| tag.split('-').next() == Some(language.code))
    }
}

fn one_or_other(count: u64) -> usize {
    usize::from(count != 1)
}

fn one_few_or_many(count: u64) -> usize {
    match (count % 10, count % 100) {
        (_, 11..=14) => 2,
        (1, _) => 0,
        (2..=4, _) => 1,
        _ => 2,
    }
}
